"""Verdicts on sentences: from the cache where it has them, and otherwise from the detector, loaded only then."""

import importlib.util
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from gptad_lint.detectors import Suspect, Verdict
from gptad_lint.model import files, machine
from gptad_lint.model.machine import Hardware, Request
from gptad_lint.profiles import PACKAGE, Profile
from gptad_lint.project.cache import Cache, digest

if TYPE_CHECKING:
    from gptad_lint.detectors.measured import Detector

Job = tuple[str, str]  # a sentence's text and scope
LIBRARIES = ("torch", "tokenizers", "transformers", "markdown_it", "docutils", "rapidfuzz", "bs4")


def library_versions(names: Sequence[str]) -> list[str]:
    """Read from the names of installed folders, since importlib.metadata would double a cached run's time."""
    prefixes = tuple("beautifulsoup4" if name == "bs4" else name for name in names)
    folders = {
        Path(spec.origin).parents[1] for name in names if (spec := importlib.util.find_spec(name)) and spec.origin
    }
    return sorted(
        path.name for folder in folders for path in folder.glob("*.dist-info") if path.name.lower().startswith(prefixes)
    )


@cache
def installation() -> bytes:
    """Our code and weights, byte for byte: pre-commit can install two revisions that bear one version number."""
    ours = sorted([*PACKAGE.rglob("*.py"), *(PACKAGE / "data").iterdir()])
    return digest(library_versions(LIBRARIES), *(digest(file.read_bytes()) for file in ours if file.is_file()))


class Engine:
    def __init__(self, profile: Profile, request: Request, store: Cache) -> None:
        self.profile, self.request, self.store = profile, request, store
        self.scored = 0
        self.probe_key = digest(installation(), machine.fingerprint(), request[:2], profile.detector == "repair")
        remembered = store.get(self.probe_key)
        self.hardware = Hardware(*remembered) if remembered else self.probe()

    def probe(self) -> Hardware:
        from gptad_lint.detectors import loading

        hardware = loading.hardware_for(self.profile, self.request)
        self.store.put({self.probe_key: hardware})
        return hardware

    @cached_property
    def detector(self) -> "Detector":
        from gptad_lint.detectors import loading

        self.hardware = self.probe()  # what was remembered may no longer hold
        return loading.load(self.profile.detector == "repair", self.profile.model, self.hardware)

    @cached_property
    def settings_key(self) -> bytes:
        profile = self.profile
        return digest(installation(), files.identity(profile.model), profile.detector, profile.levels)

    def key(self, *parts: object) -> bytes:
        return digest(self.settings_key, self.hardware.device.partition(":")[0], self.hardware.precision, *parts)

    @property
    def appetite(self) -> int:
        """How many sentences to score at a time. An interrupted run loses no more than this."""
        return 768 if self.hardware.device == "cpu" else 8192

    def recall(self, job: Job) -> Verdict | None:
        stored = self.store.get(self.key(job))
        return stored and Verdict([Suspect(*each) for each in stored[0]], [tuple(each) for each in stored[1]])

    def score(self, jobs: Sequence[Job]) -> dict[Job, Verdict]:
        verdicts = dict(zip(jobs, self.detector.judge(jobs, self.profile), strict=True))
        self.store.put({self.key(job): verdict for job, verdict in verdicts.items()})
        self.scored += len(jobs)
        return verdicts
