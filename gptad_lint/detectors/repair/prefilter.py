"""Stage 3: pick the edits that are worth GPT-2's time."""

from collections.abc import Sequence

import numpy as np

from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.ensemble import Ensemble, sigmoid
from gptad_lint.detectors.repair.feature_table import FeatureTable

MOST_EDITS = 8  # in one sentence, which bounds GPT-2's work on a garbled one


def probabilities(prefilter: Ensemble, features: FeatureTable) -> np.ndarray:
    return sigmoid(prefilter.logits(features))


def passing(edits: Sequence[Edit], probabilities: np.ndarray, least: float) -> np.ndarray:
    """The indexes of one sentence's edits that go on.

    The repair of a phrase rule always does: GPT-2 knows set phrases that the tagger has hardly met.
    """
    ranked = np.where([edit.is_listed for edit in edits], np.inf, probabilities)
    best = np.argsort(-ranked, kind="stable")[:MOST_EDITS]
    return np.sort(best[ranked[best] >= least])
