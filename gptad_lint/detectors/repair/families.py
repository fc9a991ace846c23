"""What differs between wrong words and mechanics, once the tagger has spoken."""

import math
from collections.abc import Callable
from typing import NamedTuple

from gptad_lint.core.candidates import Scope
from gptad_lint.core.rules import ErrorFamily
from gptad_lint.detectors.repair import features, mechanics_features
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.feature_table import FeatureTable
from gptad_lint.detectors.repair.kinds.base import Context
from gptad_lint.detectors.repair.tagger import TagProbabilities


class Stages(NamedTuple):
    feature_names: tuple[str, ...]
    edit_features: Callable[[Context, Scope, list[Edit], TagProbabilities], FeatureTable]
    least_probability: float  # that an edit is the right one, by the prefilter, for GPT-2 to read it
    most_raised: float  # no confidence is more than so many times the best forecast in the sentence
    sure_probability: float  # from which the prefilter's word is enough
    lead: int | None  # tokens that GPT-2 must read before a sentence's first edit, where not all


STAGES: dict[ErrorFamily, Stages] = {
    # GPT-2 would raise one finding in 300 further. It is needed to choose among repairs.
    # The tagger has read the whole sentence, so a lead of 8 does as well as all of it. One of 5 does worse.
    "words": Stages(features.NAMES, features.edit_features, 0.02, 4, math.inf, 8),
    # GPT-2 adds less to what the tagger knows of these, so it seldom raises a faint one to a threshold, and it
    # would reject one sure one in 100. It needs the whole sentence, whose first word can call for a comma.
    "mechanics": Stages(mechanics_features.NAMES, mechanics_features.edit_features, 0.04, 5, 0.8, None),
}
