"""Read and write profiles."""

import json
import math
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gptad_lint.core.errors import LintError, hint, one_of
from gptad_lint.core.files import PACKAGE
from gptad_lint.core.profile import LEVELS, OBJECTIVES, PROBABILITY, Bounds, ModelName, Profile, Tunable
from gptad_lint.core.rules import FIXABLE
from gptad_lint.project import toml
from gptad_lint.project.toml import Key, Name, Record

FORMAT = 1
SHIPPED = PACKAGE / "rules" if (PACKAGE / "rules").is_dir() else PACKAGE.parent / "rules"  # in a wheel, or a checkout


class Fix(Record, frozen=True):
    threshold: float | None = None


class Tuning(Record, frozen=True):
    sentence: dict[str, Any] = {}
    token: dict[str, Any] = {}


class Stored(Record, frozen=True):
    """The keys under `sentence` and `token` are the detector's own."""

    format: Any = FORMAT
    extends: Name | None = None
    detector: Name | None = None
    model: Name | None = None
    revision: Name | None = None
    encoder: Name | None = None
    tuned_on: tuple[str, ...] = ()
    sentence: dict[str, Any] = {}
    token: dict[str, Any] = {}
    fix: Fix = Fix()
    tuning: Tuning = Tuning()


def shipped_names() -> list[str]:
    return sorted(file.stem for file in SHIPPED.glob("*.toml"))


def find(name: str, folder: Path) -> Path:
    """The file that a shipped name, or a path from `folder`, means."""
    if name.lower() in shipped_names():
        return SHIPPED / f"{name.lower()}.toml"
    if not (path := folder / os.path.expanduser(name)).is_file():
        raise LintError(f'there is no profile or file "{name}"; {hint(name, shipped_names())}')
    return path


def number(key: Key, value: object, bounds: Bounds) -> float:
    low, high = bounds
    found = key.convert(value, int if isinstance(low, int) else float)
    if not low <= found <= high:
        limits = "" if math.isinf(low) else f" of {low:g} or more" if math.isinf(high) else f" from {low:g} to {high:g}"
        raise key.fault(f"must be a {'whole ' * isinstance(low, int)}number{limits}")
    return found


def bounds_at(table: Key, name: str, parameters: Mapping[str, Bounds], *others: str) -> Bounds:
    if name not in parameters:
        raise (table / name).fault(f"unknown key; {hint(name, [*others, *parameters])}")
    return parameters[name]


def with_level(profile: Profile, level: str, stored: Stored, top: Key, parameters: Mapping[str, Bounds]) -> Profile:
    thresholds, grid = dict(profile.levels.get(level, {})), dict(profile.grids.get(level, {}))
    objective, tuning = profile.objectives.get(level, "f05"), top / "tuning" / level
    for name, value in getattr(stored, level).items():
        thresholds[name] = number(top / level / name, value, bounds_at(top / level, name, parameters))
    for name, value in getattr(stored.tuning, level).items():
        key = tuning / name
        if name == "objective":
            given = key.convert(value, str)
            with key.blamed():
                objective = one_of(given, OBJECTIVES)
        else:
            bounds = bounds_at(tuning, name, parameters, "objective")
            grid[name] = [number(key, each, bounds) for each in key.convert(value, list)]
    return profile._replace(
        levels={**profile.levels, level: thresholds},
        grids={**profile.grids, level: grid},
        objectives={**profile.objectives, level: objective},
    )


class Profiles:
    def __init__(self, detectors: Mapping[str, Tunable]) -> None:
        self.detectors = detectors

    def for_detector(self, detector: str) -> Profile:
        return self.read(SHIPPED / f"{self.detectors[detector].PROFILE}.toml")

    def with_detector(self, profile: Profile, detector: str | None) -> Profile:
        """Thresholds mean nothing to another detector, so it brings its own."""
        if not detector or detector == profile.detector:
            return profile
        return self.for_detector(detector)._replace(model=profile.model)

    def starting_point(self, stored: Stored, top: Key, seen: tuple[Path, ...]) -> Profile:
        """What the file leaves unsaid comes from the profile it extends, or else from its detector's."""
        with (top / "detector").blamed():
            detector = stored.detector and one_of(stored.detector, self.detectors)
        if stored.extends:
            with (top / "extends").blamed():
                if (parent := find(stored.extends, top.file.parent)).resolve() in seen:
                    raise LintError("the profiles extend each other in a circle")
            return self.with_detector(self.read(parent, seen), detector)
        if not detector:
            raise (top / "detector").fault('is missing; name one, or a profile in "extends"')
        return Profile(detector) if top.file.parent == SHIPPED else self.for_detector(detector)

    def read(self, file: Path, seen: tuple[Path, ...] = ()) -> Profile:
        top, values = Key(file), toml.read(file)
        if values.get("format", FORMAT) != FORMAT:
            raise (top / "format").fault(f"this release reads format {FORMAT} only; upgrade gptad-lint")
        stored = top.convert(values, Stored)
        profile = self.starting_point(stored, top, (*seen, file.resolve()))
        for level in LEVELS:
            profile = with_level(profile, level, stored, top, self.detectors[profile.detector].PARAMETERS)
        if stored.fix.threshold is not None:
            profile = profile._replace(fix_threshold=number(top / "fix.threshold", stored.fix.threshold, PROBABILITY))
        model = ModelName.parse(stored.model, file.parent) if stored.model else profile.model
        model = model._replace(revision=stored.revision or model.revision)
        encoder = ModelName.parse(stored.encoder, file.parent) if stored.encoder else profile.encoder
        return profile._replace(model=model, encoder=encoder, tuned_on=profile.tuned_on + stored.tuned_on)

    def choose(self, file: Path | None, detector: str | None, model: str | None) -> Profile:
        """The profile in `file`, or the default, with what the caller says on top."""
        profile = self.with_detector(self.read(file or SHIPPED / "default.toml"), detector)
        return profile._replace(model=ModelName.parse(model, Path.cwd())) if model else profile

    def dumps(self, profile: Profile, comment: str) -> str:
        def value(item: object) -> str:
            return json.dumps(item, ensure_ascii=False)

        lines = [f"# {line}" for line in comment.splitlines()]
        lines += f"format = {FORMAT}", f"detector = {value(profile.detector)}", f"model = {value(profile.model.name)}"
        if profile.model.revision:
            lines.append(f"revision = {value(profile.model.revision)}")
        if profile.encoder:
            lines.append(f"encoder = {value(profile.encoder.name)}")
        lines.append(f"tuned-on = {value(profile.tuned_on)}  # lets --eval warn of figures on these same corpora")
        for level in LEVELS:
            lines += ["", f"[{level}]", *(f"{key} = {each!r}" for key, each in profile.thresholds(level).items())]
        if set(FIXABLE).intersection(self.detectors[profile.detector].RULES):
            lines += ["", "[fix]", f"threshold = {profile.fix_threshold!r}"]
        for level in LEVELS:
            lines += ["", f"[tuning.{level}]", f"objective = {value(profile.objectives[level])}"]
            lines += [f"{key} = {value(numbers)}" for key, numbers in profile.grids[level].items()]
        return "\n".join(lines) + "\n"
