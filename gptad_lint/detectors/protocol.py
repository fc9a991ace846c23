"""What a detector is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from gptad_lint.core.profile import Profile, Thresholds, Tunable
from gptad_lint.model.protocol import Encoder, Needs

if TYPE_CHECKING:
    import numpy as np

    from gptad_lint.core.candidates import Detection, Sentence
    from gptad_lint.detectors.measured import Measured, Measurement


class Scores(NamedTuple):
    values: np.ndarray  # in the threshold's unit
    flags: np.ndarray


class Pipeline(Protocol):
    """The part of a detector that runs the model."""

    def measure(self, texts: Sequence[str]) -> list[Measurement]: ...

    def detect(self, sentences: Sequence[Sentence], detector: Detector, profile: Profile) -> list[Detection]: ...


class Family(NamedTuple):
    """What detectors share that differ only in how they hold measurements against thresholds."""

    needs: Needs
    load: Callable[[Any], Pipeline]  # from a model that meets those needs
    # Which of a detection's candidates become findings, given each one's score in its project.
    choose: Callable[[Detection, Sequence[float], Profile], Iterable[int]]
    slack: float = 0.0  # the most by which another machine's rounding raises a score; detections reach that far down
    gives_confidence: bool = False  # whether its threshold is the least chance of an error
    load_deep: Callable[[Any, Encoder], Pipeline] | None = None  # where it can take a second opinion


class Detector(Tunable, Protocol):
    """A module. It is imported on every run, so it leaves numpy to `Measured` and the model to its pipeline."""

    FAMILY: Family
    SIGN: int  # 1 where high values are suspect, -1 where low ones are
    WHY: str  # a format string that explains a token's value

    def tokens(self, measured: Measured, thresholds: Thresholds) -> Scores: ...

    def sentences(self, measured: Measured, thresholds: Thresholds) -> Scores: ...
