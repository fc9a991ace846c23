"""Section 3.4: a token's probability, against its probability of standing in this position and not another."""

from typing import TYPE_CHECKING

from gptad_lint.core.profile import Bounds, Thresholds
from gptad_lint.detectors import paper
from gptad_lint.detectors.protocol import Scores

if TYPE_CHECKING:
    from gptad_lint.detectors.measured import Measured

FAMILY, RULES, PROFILE = paper.FAMILY, paper.RULES, "position"
PARAMETERS = {"threshold": Bounds()}
SIGN = 1
WHY = "The model would rather see {word} elsewhere in the sentence (position value {value:.0f})."


def tokens(measured: "Measured", thresholds: Thresholds) -> Scores:
    values = measured.columns["position"]  # equation 9
    return Scores(values, values > thresholds["threshold"])


def sentences(measured: "Measured", thresholds: Thresholds) -> Scores:
    values, high = tokens(measured, thresholds)
    alpha = measured.penalised_mean(values, high, thresholds["threshold"])  # equations 10 and 11
    return Scores(measured.most(values), alpha >= thresholds["threshold"])
