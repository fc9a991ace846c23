"""Section 3.4, with no replacement: the mean value is held to a threshold that Youden's index picks."""

from gptad_lint.detectors import Thresholds
from gptad_lint.detectors.measured import Measured, Scores
from gptad_lint.detectors.paper.position import SIGN, WHY, tokens

__all__ = ["SIGN", "WHY", "sentences", "tokens"]


def sentences(measured: Measured, thresholds: Thresholds) -> Scores:
    alpha = measured.mean(tokens(measured, thresholds).values)
    return Scores(alpha, alpha > thresholds["threshold"])
