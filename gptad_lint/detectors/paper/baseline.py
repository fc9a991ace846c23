"""Section 3.1: a token is an anomaly when its probability is low."""

import numpy as np

from gptad_lint.detectors import Thresholds
from gptad_lint.detectors.measured import Measured, Scores

SIGN = -1
WHY = "The model gives {word} a probability of {value:.1e} here."


def tokens(measured: Measured, thresholds: Thresholds) -> Scores:
    p = np.exp(measured.columns["log_p"])
    return Scores(p, p < thresholds["threshold"])


def by_alpha(measured: Measured, scores: Scores) -> Scores:
    alpha = measured.mean(np.where(scores.flags, -measured.lengths, np.exp(measured.columns["log_p"])))  # equation 3
    return Scores(measured.each(np.minimum, scores.values), alpha < 0)


def sentences(measured: Measured, thresholds: Thresholds) -> Scores:
    return by_alpha(measured, tokens(measured, thresholds))
