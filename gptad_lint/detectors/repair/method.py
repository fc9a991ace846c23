"""A word is flagged when its confidence reaches the threshold, and a sentence when any of its words' does."""

import numpy as np

from gptad_lint.detectors import Thresholds
from gptad_lint.detectors.measured import Measured, Scores

SIGN = 1
WHY = "Something looks wrong at {word}."


def tokens(measured: Measured, thresholds: Thresholds) -> Scores:
    scores = measured.columns["score"]
    return Scores(scores, scores >= thresholds["threshold"])


def sentences(measured: Measured, thresholds: Thresholds) -> Scores:
    scores = measured.each(np.maximum, measured.columns["score"])
    return Scores(scores, scores >= thresholds["threshold"])
