"""Section 3.3: as the baseline, but a token is excused when it is like one of the k most probable."""

from typing import TYPE_CHECKING

from gptad_lint.core.profile import PROBABILITY, Bounds, Thresholds
from gptad_lint.detectors import paper
from gptad_lint.detectors.paper import baseline
from gptad_lint.detectors.protocol import Scores
from gptad_lint.model.protocol import MOST_FAVOURITES

if TYPE_CHECKING:
    from gptad_lint.detectors.measured import Measured

FAMILY, RULES, PROFILE = paper.FAMILY, paper.RULES, "cosine"
PARAMETERS = {"threshold": PROBABILITY, "loss": Bounds(-1.0, 1.0), "k": Bounds(1, MOST_FAVOURITES)}
SIGN = -1
WHY = "The model gives {word} a probability of {value:.1e} here, and expects nothing like it."


def tokens(measured: "Measured", thresholds: Thresholds) -> Scores:
    p = measured.columns["p"].copy()
    p[(measured.columns["losses"][:, : int(thresholds["k"])] < thresholds["loss"]).any(1)] = 1
    return Scores(p, p < thresholds["threshold"])


def sentences(measured: "Measured", thresholds: Thresholds) -> Scores:
    return baseline.by_alpha(measured, tokens(measured, thresholds))
