"""Detections on sentences: from the cache where it has them, and otherwise from the detector, loaded only then."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from gptad_lint.core.candidates import Detection, Sentence
from gptad_lint.core.errors import LintError
from gptad_lint.core.files import digest
from gptad_lint.core.profile import LEVELS, Profile
from gptad_lint.detectors import DETECTORS
from gptad_lint.lint.cache import Cache
from gptad_lint.lint.pipelines import Pipelines
from gptad_lint.model import files

if TYPE_CHECKING:
    from concurrent.futures import Executor

BATCHES_AT_ONCE = 2  # so that no core idles while the last part of one is finished
Pending = Callable[[], dict[Sentence, Detection]]  # waits for a batch, and stores its detections


def with_threshold(profile: Profile, threshold: float | None) -> Profile:
    if threshold is None:
        return profile
    if not DETECTORS[profile.detector].FAMILY.gives_confidence:
        raise LintError(f"the {profile.detector} detector gives no confidence, so set its thresholds in a profile")
    return profile._replace(levels={level: profile.thresholds(level) | {"threshold": threshold} for level in LEVELS})


class CachedDetector:
    """For one profile, in one call."""

    def __init__(self, profile: Profile, pipelines: Pipelines, store: Cache, is_idle: bool) -> None:
        """`is_idle` says that every rule of a detector is switched off, so that no model is needed."""
        self.is_idle = is_idle
        self.profile, self.pipelines, self.store = profile, pipelines, store
        self.detector, self.scored = DETECTORS[profile.detector], 0
        self.callers: Executor | None = None
        self.device = pipelines.request.device.replace("auto", "cpu")
        model = files.identity(profile.model, pipelines.listener)
        self.base_key = digest(
            pipelines.detector_version, pipelines.numeric_path, model, profile.encoder, profile.detector, profile.levels
        )

    def key(self, *parts: object) -> bytes:
        return digest(self.base_key, self.is_idle, *parts)

    @property
    def batch_size(self) -> int:
        """How many sentences to score at a time. An interrupted run loses only the batches that are under way."""
        return 768 if self.device == "cpu" else 8192

    def cached(self, sentence: Sentence) -> Detection | None:
        return Detection() if self.is_idle else self.store.get(self.key(*sentence), Detection)

    def submit(self, sentences: Sequence[Sentence]) -> Pending:
        """The work starts at once, unless only one thread may run."""
        from concurrent.futures import ThreadPoolExecutor

        pipeline, (self.device, _) = self.pipelines.get(self.profile, len(sentences))
        wait: Callable[[], list[Detection]] = partial(pipeline.detect, sentences, self.detector, self.profile)
        if self.pipelines.request.threads != 1:
            self.callers = self.callers or ThreadPoolExecutor(BATCHES_AT_ONCE, "gptad-lint")
            wait = self.callers.submit(wait).result

        def receive() -> dict[Sentence, Detection]:
            detections = dict(zip(sentences, wait(), strict=True))
            self.store.put({self.key(*sentence): detection for sentence, detection in detections.items()})
            self.scored += len(sentences)
            return detections

        return receive

    def close(self) -> None:
        if self.callers:
            self.callers.shutdown(wait=False, cancel_futures=True)
