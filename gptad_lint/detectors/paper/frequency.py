"""Section 3.2: a token's probability, divided by its frequency in the Brown corpus."""

import numpy as np

from gptad_lint.detectors import Thresholds
from gptad_lint.detectors.measured import Measured, Scores

SIGN = -1
WHY = "The model finds {word} {value:.1e} times as probable here as in ordinary English."


def tokens(measured: Measured, thresholds: Thresholds) -> Scores:
    ratio = np.exp(measured.columns["log_p"] - measured.columns["log_frequency"])  # equation 5
    return Scores(ratio, ratio < thresholds["threshold"])


def sentences(measured: Measured, thresholds: Thresholds) -> Scores:
    ratio, low = tokens(measured, thresholds)
    alpha = measured.mean(np.where(low, -thresholds["threshold"] * measured.lengths, ratio))  # equations 6 and 7
    return Scores(measured.each(np.minimum, ratio), alpha < 0)
