"""What the screen thinks of a sentence, small enough to keep for all that it judges."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from gptad_lint.detectors.repair.tags import FAINTEST, NAMES

STEPS, ZERO = 12, 140  # a chance is kept as its logit, in one byte


class Opinions(NamedTuple):
    """Of many units in a row."""

    wrong: np.ndarray  # (units, 2)
    counts: np.ndarray  # how many tags each unit has below
    tags: np.ndarray
    chances: np.ndarray  # (tags, 2)

    @classmethod
    def of(cls, chances: Tensor) -> "Opinions":
        kept = chances[:, :, 1:].amax(1) >= FAINTEST
        units, tags = kept.nonzero(as_tuple=True)
        wrong, own = (
            (each.logit(1e-7) * STEPS + ZERO).round().clamp(0, 255).to(torch.uint8)
            for each in (chances[:, :, 1:].sum(2), chances[units, :, tags + 1])
        )
        return cls(*(each.numpy() for each in (wrong, kept.sum(1).byte(), (tags + 1).short(), own)))

    def sentences(self, lengths: list[int]) -> list["Opinions"]:
        ends = np.cumsum(lengths)[:-1]
        tag_ends = self.counts.cumsum(dtype=int)[ends - 1]
        columns = (np.split(each, at) for each, at in zip(self, (ends, ends, tag_ends, tag_ends), strict=True))
        return list(map(Opinions, *columns))

    def dense(self) -> np.ndarray:
        """(units, 2, tags), as the screen gives it, but for chances too faint to matter."""
        wrong, chances = (1 / (1 + np.exp((ZERO - each.astype(np.float32)) / STEPS)) for each in self[::3])
        found = np.zeros((len(wrong), 2, len(NAMES)), np.float32)
        found[:, :, 0] = 1 - wrong
        found[np.repeat(np.arange(len(wrong)), self.counts), :, self.tags] = chances
        return found
