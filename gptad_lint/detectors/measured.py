"""What a model says of some sentences, before any threshold; and the two protocols that detectors meet."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from gptad_lint.detectors import Thresholds, Verdict
from gptad_lint.profiles import Profile


class Measured(NamedTuple):
    """Arrays with one row a token. Sentence i has rows `firsts[i]` to `firsts[i + 1]`, and at least one."""

    firsts: np.ndarray
    columns: dict[str, np.ndarray]  # "span" holds each token's offsets in its sentence

    @classmethod
    def of(cls, sentences: Sequence[dict[str, np.ndarray]]) -> "Measured":
        firsts = np.cumsum([0, *(len(each["span"]) for each in sentences)])
        return cls(firsts, {name: np.concatenate([each[name] for each in sentences]) for name in sentences[0]})

    @property
    def lengths(self) -> np.ndarray:
        """For each token, the length of its sentence."""
        return np.repeat(np.diff(self.firsts), np.diff(self.firsts))

    def each(self, reduce: np.ufunc, values: np.ndarray) -> np.ndarray:
        return reduce.reduceat(values, self.firsts[:-1])

    def mean(self, values: np.ndarray) -> np.ndarray:
        return self.each(np.add, values) / np.diff(self.firsts)


class Scores(NamedTuple):
    values: np.ndarray  # in the threshold's unit
    flags: np.ndarray


class Method(Protocol):
    """A module that holds measurements against thresholds."""

    SIGN: int  # 1 where high values are suspect, -1 where low ones are
    WHY: str  # a format string that explains a token's value

    def tokens(self, measured: Measured, thresholds: Thresholds) -> Scores: ...

    def sentences(self, measured: Measured, thresholds: Thresholds) -> Scores: ...


class Detector(Protocol):
    """Runs the model. The paper's six methods share one."""

    def measure(self, texts: Sequence[str]) -> list[dict[str, np.ndarray]]: ...

    def judge(self, sentences: Sequence[tuple[str, str]], profile: Profile) -> list[Verdict]:
        """A verdict on each text and scope."""
        ...
