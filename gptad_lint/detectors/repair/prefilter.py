"""Stage 3: pick the edits that are worth GPT-2's time."""

import numpy as np

from gptad_lint.detectors.repair.ensemble import Ensemble, sigmoid
from gptad_lint.detectors.repair.feature_table import FeatureTable

LEAST_PROBABILITY = 0.02  # that an edit is the right one. This lets about one correct sentence in four through.
MOST_EDITS = 8  # in one sentence, which bounds GPT-2's work on a garbled one


def probabilities(prefilter: Ensemble, features: FeatureTable) -> np.ndarray:
    return sigmoid(prefilter.logits(features))


def passing(prefilter: Ensemble, features: FeatureTable) -> np.ndarray:
    """The indexes of one sentence's edits that go on.

    The repair of a phrase rule always does: GPT-2 knows set phrases that the tagger has hardly met.
    """
    logits = np.where(features.column("known.listed"), np.inf, prefilter.logits(features))
    best = np.argsort(-logits, kind="stable")[:MOST_EDITS]
    return np.sort(best[sigmoid(logits[best]) >= LEAST_PROBABILITY])
