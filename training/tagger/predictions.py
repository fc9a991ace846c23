"""The tagger's probabilities in a form that is small enough to store for every labelled sentence."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from gptad_lint.detectors.repair.ensemble import sigmoid
from gptad_lint.detectors.repair.kinds import TagSet
from gptad_lint.detectors.repair.tagger import FAINTEST, TagProbabilities
from gptad_lint.model.protocol import TAGGER_HEADS

# A probability is kept as its logit, in one byte, which spans all that the edit features tell apart.
STEPS_PER_UNIT, ZERO = 12, 140
KEEP_INDEX = 0  # as `TagSet.for_training` orders them


def as_bytes(probabilities: Tensor) -> np.ndarray:
    return (probabilities.logit(1e-7) * STEPS_PER_UNIT + ZERO).round().clamp(0, 255).to(torch.uint8).numpy()


def as_probabilities(stored: np.ndarray) -> np.ndarray:
    return sigmoid((stored.astype(np.float32) - ZERO) / STEPS_PER_UNIT)


class Predictions(NamedTuple):
    """Of many units in a row. Tags that are fainter than `FAINTEST` in both heads are left out."""

    any_error: np.ndarray  # (units, heads, families)
    counts: np.ndarray  # how many of the following each unit has
    tags: np.ndarray
    probabilities: np.ndarray  # (tags, heads)

    @classmethod
    def of(cls, table: Tensor, in_families: Tensor) -> "Predictions":
        """`table` is (units, heads, tags), and `in_families` is (families, tags)."""
        kept = table.amax(1) >= FAINTEST
        kept[:, KEEP_INDEX] = False
        units, tags = kept.nonzero(as_tuple=True)
        return cls(
            any_error=as_bytes(table @ in_families.T.float()),
            counts=kept.sum(1).byte().numpy(),
            tags=tags.short().numpy(),
            probabilities=as_bytes(table[units, :, tags]),
        )

    def split(self, lengths: list[int]) -> list["Predictions"]:
        unit_ends = np.cumsum(lengths)[:-1]
        tag_ends = self.counts.cumsum(dtype=int)[unit_ends - 1]
        by_unit = np.split(self.any_error, unit_ends), np.split(self.counts, unit_ends)
        by_tag = np.split(self.tags, tag_ends), np.split(self.probabilities, tag_ends)
        return list(map(Predictions, *by_unit, *by_tag))

    def restored(self, tags: TagSet) -> TagProbabilities:
        table = np.zeros((len(self.counts), len(TAGGER_HEADS), len(tags.names)), np.float32)
        table[np.repeat(np.arange(len(table)), self.counts), :, self.tags] = as_probabilities(self.probabilities)
        return TagProbabilities(table, as_probabilities(self.any_error), tags)
