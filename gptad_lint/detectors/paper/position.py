"""Section 3.4: a token's probability, against its probability of standing in this position and not another."""

import numpy as np

from gptad_lint.detectors import Thresholds
from gptad_lint.detectors.measured import Measured, Scores

SIGN = 1
WHY = "The model would rather see {word} elsewhere in the sentence (position value {value:.0f})."


def tokens(measured: Measured, thresholds: Thresholds) -> Scores:
    values = measured.columns["position"]  # equation 9
    return Scores(values, values > thresholds["threshold"])


def sentences(measured: Measured, thresholds: Thresholds) -> Scores:
    values, high = tokens(measured, thresholds)
    alpha = measured.mean(np.where(high, measured.lengths * thresholds["threshold"], values))  # equations 10 and 11
    return Scores(measured.each(np.maximum, values), alpha >= thresholds["threshold"])
