"""Verdicts on sentences: from the cache where it has them, and otherwise from the detector, loaded only then."""

from collections.abc import Sequence
from functools import cached_property

from gptad_lint.core.candidates import Sentence, Verdict
from gptad_lint.core.files import digest
from gptad_lint.core.profile import Profile
from gptad_lint.detectors import DETECTORS
from gptad_lint.detectors.protocol import Reader
from gptad_lint.lint.cache import Cache
from gptad_lint.lint.readers import Readers
from gptad_lint.model import files, machine
from gptad_lint.model.protocol import Hardware


class Judge:
    """For one profile, in one call."""

    def __init__(self, profile: Profile, readers: Readers, store: Cache) -> None:
        self.profile, self.readers, self.store = profile, readers, store
        self.detector, self.scored = DETECTORS[profile.detector], 0
        model, request = files.identity(profile.model, readers.listener), readers.request
        self.base_key = digest(readers.judging_version, model, profile.detector, profile.levels)
        self.hardware_key = digest(self.base_key, machine.fingerprint(), request.device, request.precision)
        self.hardware = store.get(self.hardware_key, Hardware) or self.load()[1]

    def load(self) -> tuple[Reader, Hardware]:
        reader, hardware = self.readers.get(self.profile)
        self.store.put({self.hardware_key: hardware})
        return reader, hardware

    @cached_property
    def reader(self) -> Reader:
        reader, self.hardware = self.load()  # what was remembered may no longer hold
        return reader

    def key(self, *parts: object) -> bytes:
        return digest(self.base_key, self.hardware.device.partition(":")[0], self.hardware.precision, *parts)

    @property
    def appetite(self) -> int:
        """How many sentences to score at a time. An interrupted run loses no more than this."""
        return 768 if self.hardware.device == "cpu" else 8192

    def recall(self, sentence: Sentence) -> Verdict | None:
        return self.store.get(self.key(*sentence), Verdict)

    def score(self, sentences: Sequence[Sentence]) -> dict[Sentence, Verdict]:
        verdicts = dict(zip(sentences, self.reader.judge(sentences, self.detector, self.profile), strict=True))
        self.store.put({self.key(*sentence): verdict for sentence, verdict in verdicts.items()})
        self.scored += len(sentences)
        return verdicts
