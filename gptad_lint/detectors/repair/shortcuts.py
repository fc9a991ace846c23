"""Where GPT-2 need not read a sentence's edits, going by a forecast of their confidences.

For words, that is the forecaster's. For mechanics, it is the prefilter's probability.
"""

from collections.abc import Sequence

import numpy as np

from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.families import Stages
from gptad_lint.detectors.repair.kinds.spelling import Misspelling

FAINT = 0.1  # beside a sure edit, one under this is no reason to ask GPT-2


def ceiling(stages: Stages, edits: Sequence[Edit], forecasts: np.ndarray) -> float:
    """The highest confidence that these edits may get. Under a run's threshold, they can be dropped unread.

    Set phrases and non-words have no ceiling, since the tagger knows little of them.
    """
    if any(edit.is_listed or edit.tag == Misspelling.tag for edit in edits):
        return 1
    return min(1, stages.most_raised * float(forecasts.max()))


def are_settled(stages: Stages, probabilities: np.ndarray) -> bool:
    """Whether these are the edits' confidences as they stand."""
    is_sure = probabilities >= stages.sure_probability
    return bool(is_sure.any() and (is_sure | (probabilities < FAINT)).all())
