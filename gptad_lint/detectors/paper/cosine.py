"""Section 3.3: as the baseline, but a token is excused when it is like one of the k most probable."""

import numpy as np

from gptad_lint.detectors import Thresholds
from gptad_lint.detectors.measured import Measured, Scores
from gptad_lint.detectors.paper import baseline

SIGN = -1
WHY = "The model gives {word} a probability of {value:.1e} here, and expects nothing like it."


def tokens(measured: Measured, thresholds: Thresholds) -> Scores:
    excused = (measured.columns["losses"][:, : int(thresholds["k"])] < thresholds["loss"]).any(1)
    p = np.where(excused, 1.0, np.exp(measured.columns["log_p"]))
    return Scores(p, p < thresholds["threshold"])


def sentences(measured: Measured, thresholds: Thresholds) -> Scores:
    return baseline.by_alpha(measured, tokens(measured, thresholds))
