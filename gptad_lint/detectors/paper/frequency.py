"""Section 3.2: a token's probability, divided by its frequency in the Brown corpus."""

from typing import TYPE_CHECKING

from gptad_lint.core.profile import Bounds, Thresholds
from gptad_lint.detectors import paper
from gptad_lint.detectors.protocol import Scores

if TYPE_CHECKING:
    from gptad_lint.detectors.measured import Measured

FAMILY, RULES, PROFILE = paper.FAMILY, paper.RULES, "frequency"
PARAMETERS = {"threshold": Bounds(0.0)}
SIGN = -1
WHY = "The model finds {word} {value:.1e} times as probable here as in ordinary English."


def tokens(measured: "Measured", thresholds: Thresholds) -> Scores:
    ratio = measured.columns["p"] / measured.columns["frequency"]  # equation 5
    return Scores(ratio, ratio < thresholds["threshold"])


def sentences(measured: "Measured", thresholds: Thresholds) -> Scores:
    ratio, low = tokens(measured, thresholds)
    alpha = measured.penalised_mean(ratio, low, -thresholds["threshold"])  # equations 6 and 7
    return Scores(measured.least(ratio), alpha < 0)
