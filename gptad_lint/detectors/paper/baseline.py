"""Section 3.1: a token is an anomaly when its probability is low."""

from typing import TYPE_CHECKING

from gptad_lint.core.profile import PROBABILITY, Thresholds
from gptad_lint.detectors import paper
from gptad_lint.detectors.protocol import Scores

if TYPE_CHECKING:
    from gptad_lint.detectors.measured import Measured

FAMILY, RULES, PROFILE = paper.FAMILY, paper.RULES, "baseline"
PARAMETERS = {"threshold": PROBABILITY}
SIGN = -1
WHY = "The model gives {word} a probability of {value:.1e} here."


def tokens(measured: "Measured", thresholds: Thresholds) -> Scores:
    p = measured.columns["p"]
    return Scores(p, p < thresholds["threshold"])


def by_alpha(measured: "Measured", scores: Scores) -> Scores:
    alpha = measured.penalised_mean(measured.columns["p"], scores.flags, -1)  # equation 3
    return Scores(measured.least(scores.values), alpha < 0)


def sentences(measured: "Measured", thresholds: Thresholds) -> Scores:
    return by_alpha(measured, tokens(measured, thresholds))
