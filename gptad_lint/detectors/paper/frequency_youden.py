"""Section 3.2, with no replacement: the mean ratio is held to a threshold that Youden's index picks."""

from typing import TYPE_CHECKING

from gptad_lint.core.profile import Thresholds
from gptad_lint.detectors.paper.frequency import FAMILY, PARAMETERS, RULES, SIGN, WHY, tokens
from gptad_lint.detectors.protocol import Scores

if TYPE_CHECKING:
    from gptad_lint.detectors.measured import Measured

__all__ = ["FAMILY", "PARAMETERS", "PROFILE", "RULES", "SIGN", "WHY", "sentences", "tokens"]
PROFILE = "frequency-youden"


def sentences(measured: "Measured", thresholds: Thresholds) -> Scores:
    alpha = measured.mean(tokens(measured, thresholds).values)
    return Scores(alpha, alpha < thresholds["threshold"])
