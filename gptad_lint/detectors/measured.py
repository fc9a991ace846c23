"""What a model says of some sentences, before any threshold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

Measurement = dict[str, np.ndarray]  # columns with one row a token; "span" holds its offsets in its sentence


class Measured(NamedTuple):
    """Many sentences' columns, end to end. Sentence i has rows `firsts[i]` to `firsts[i + 1]`, and at least one."""

    firsts: np.ndarray
    columns: Measurement

    @classmethod
    def of(cls, sentences: Sequence[Measurement]) -> "Measured":
        firsts = np.cumsum([0, *(len(each["span"]) for each in sentences)])
        return cls(firsts, {name: np.concatenate([each[name] for each in sentences]) for name in sentences[0]})

    @property
    def lengths(self) -> np.ndarray:
        """For each token, the length of its sentence."""
        return np.repeat(np.diff(self.firsts), np.diff(self.firsts))

    def least(self, values: np.ndarray) -> np.ndarray:
        return np.minimum.reduceat(values, self.firsts[:-1])

    def most(self, values: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(values, self.firsts[:-1])

    def mean(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.firsts[:-1]) / np.diff(self.firsts)

    def penalised_mean(self, values: np.ndarray, flags: np.ndarray, penalty: float) -> np.ndarray:
        """The mean, once each flagged value is replaced by `penalty` times the length of its sentence."""
        return self.mean(np.where(flags, penalty * self.lengths, values))
