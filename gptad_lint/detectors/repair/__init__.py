"""An error is a place where a small edit makes the sentence much more probable.

The detector is a tagger, candidate generation, a prefilter, rescoring by GPT-2 and a reranker: see `single_pass.py`.
A word is flagged when its confidence reaches the threshold, and a sentence when any of its words' does.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gptad_lint.core import rules
from gptad_lint.core.files import MODEL_DATA
from gptad_lint.core.profile import PROBABILITY, Profile, Thresholds
from gptad_lint.detectors.protocol import Family, Pipeline, Scores
from gptad_lint.detectors.repair.choice import best_apart
from gptad_lint.model.protocol import Encoder, Gpt2, Needs

if TYPE_CHECKING:
    from gptad_lint.core.candidates import Detection
    from gptad_lint.detectors.measured import Measured

PROFILE = "default"
PARAMETERS = {"threshold": PROBABILITY}
RULES: tuple[str, ...] = tuple(rules.DETECTED | rules.CODE)
SIGN = 1
WHY = "Something looks wrong at {word}."


def load(model: Gpt2) -> Pipeline:
    from gptad_lint.detectors.repair.pipeline import RepairPipeline
    from gptad_lint.detectors.repair.single_pass import SinglePass

    return RepairPipeline(SinglePass(model, MODEL_DATA))


def load_deep(model: Gpt2, encoder: Encoder) -> Pipeline:
    from gptad_lint.detectors.repair.deep_pass import DeepPass
    from gptad_lint.detectors.repair.pipeline import RepairPipeline

    return RepairPipeline(DeepPass(model, encoder, MODEL_DATA))


def strongest(detection: "Detection", scores: Sequence[float], profile: Profile) -> Iterator[int]:
    """The repairs that reach the thresholds, less those that a better one nearby explains."""
    first, others = (profile.thresholds(level)["threshold"] for level in ("sentence", "token"))
    if max(scores, default=0) >= first:
        chosen = best_apart(detection.sentence, detection.candidates, scores, min(first, others), had_later_passes=True)
        yield from (index for rank, index in enumerate(chosen) if not rank or scores[index] >= others)


# Other devices and precisions move a score by less than the slack.
FAMILY = Family(Needs(pinned_gpt2=True), load, strongest, slack=0.07, gives_confidence=True, load_deep=load_deep)


def tokens(measured: "Measured", thresholds: Thresholds) -> Scores:
    scores = measured.columns["score"]
    return Scores(scores, scores >= thresholds["threshold"])


def sentences(measured: "Measured", thresholds: Thresholds) -> Scores:
    scores = measured.most(measured.columns["score"])
    return Scores(scores, scores >= thresholds["threshold"])
