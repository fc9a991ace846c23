"""The loaded models of a session, and what its cached results depend on."""

import importlib.util
import threading
from functools import cached_property
from pathlib import Path

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import DATA, PACKAGE, digest
from gptad_lint.core.profile import DEFAULT_MODEL, Profile
from gptad_lint.core.progress import Listener, Progress
from gptad_lint.detectors import DETECTORS
from gptad_lint.detectors.protocol import Reader
from gptad_lint.model import backends, files
from gptad_lint.model.protocol import Hardware, Request

# Each library's name as it is imported, and as it is installed.
JUDGING = {name: name for name in ("torch", "tokenizers", "transformers", "rapidfuzz")}
PARSING = {"markdown_it": "markdown_it", "docutils": "docutils", "bs4": "beautifulsoup4"}
TRIAL = "This sentense need the the whole model."


def versions(libraries: dict[str, str]) -> list[str]:
    """Read from the names of installed folders, since importlib.metadata would double a cached run's time."""
    specs = filter(None, map(importlib.util.find_spec, libraries))
    folders = {Path(spec.origin).parents[1] for spec in specs if spec.origin}
    names = (path.name for folder in folders for path in folder.glob("*.dist-info"))
    return sorted(name for name in names if name.lower().startswith(tuple(libraries.values())))


def contents(paths: list[Path]) -> list[bytes]:
    return [digest(path.read_bytes()) for path in sorted(paths) if path.is_file()]


def code(*packages: str) -> list[bytes]:
    return contents([path for package in packages for path in (PACKAGE / package).rglob("*.py")])


class Readers:
    def __init__(self, request: Request, listener: Listener) -> None:
        self.request, self.listener = request, listener
        self.loading = threading.Lock()
        self.loaded: dict[object, tuple[Reader, Hardware]] = {}

    @cached_property
    def judging_version(self) -> bytes:
        """Our code and weights, byte for byte: pre-commit can install two revisions that bear one version number."""
        return digest(versions(JUDGING), code("core", "detectors", "model"), contents([*DATA.iterdir()]))

    @cached_property
    def parsing_version(self) -> bytes:
        return digest(versions(PARSING), code("prose", "project", "lint"))

    def load(self, profile: Profile) -> tuple[Reader, Hardware]:
        family = DETECTORS[profile.detector].FAMILY
        if family.needs.pinned_gpt2 and not files.is_pinned_gpt2(profile.model):
            others = ", ".join(name for name, each in DETECTORS.items() if not each.FAMILY.needs.pinned_gpt2)
            raise LintError(
                f"the {profile.detector} detector was trained on {DEFAULT_MODEL.name} at its pinned revision, and "
                f"cannot use {profile.model.name}. These work with any model, through --detector: {others}"
            )
        folder, request = files.verified(profile.model, self.listener), self.request
        hardware = backends.choose_hardware(folder, request, family.needs.allows_int8)
        if request.device == "auto" and hardware.device != "cpu":
            try:
                reader = family.load(backends.load(folder, hardware, request.threads))
                reader.measure([TRIAL])
                return reader, hardware
            except Exception as error:  # a GPU can say that it is available, and then fail in any way
                reason = str(error.__cause__ or error).strip().partition("\n")[0]
                self.listener(Progress("notice", f"Using the CPU, since {hardware.device} failed: {reason}"))
                hardware = backends.choose_hardware(folder, request._replace(device="cpu"), family.needs.allows_int8)
        return family.load(backends.load(folder, hardware, request.threads)), hardware

    def get(self, profile: Profile) -> tuple[Reader, Hardware]:
        """Profiles that differ in thresholds alone share one reader, as do the detectors of one family."""
        with self.loading:
            key = DETECTORS[profile.detector].FAMILY, files.identity(profile.model, self.listener)
            if key not in self.loaded:
                self.loaded[key] = self.load(profile)
            return self.loaded[key]
