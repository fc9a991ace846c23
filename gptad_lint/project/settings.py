"""Read one folder's settings."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from gptad_lint.core.errors import one_of
from gptad_lint.core.rules import RULES
from gptad_lint.core.text import STRAIGHT
from gptad_lint.project import profiles, toml
from gptad_lint.project.patterns import Patterns
from gptad_lint.project.toml import Key, Name, Record

FILES = (".gptad-lint.toml", "pyproject.toml")


class StoredChoices(Record, frozen=True):
    profile: Name | None = None
    disable: tuple[str, ...] = ()
    enable: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    code: bool | None = None


class StoredOverride(StoredChoices, frozen=True):
    paths: tuple[str, ...] = ()


class Stored(StoredChoices, frozen=True):
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    overrides: tuple[StoredOverride, ...] = ()


class Choices(NamedTuple):
    """The settings that can differ from path to path."""

    profile: Path | None = None
    disabled: frozenset[str] = frozenset()
    enabled: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    code: bool | None = None

    def then(self, later: "Choices") -> "Choices":
        disabled = (self.disabled | later.disabled) - later.enabled
        code = self.code if later.code is None else later.code
        return Choices(later.profile or self.profile, disabled, words=self.words | later.words, code=code)


class Settings(NamedTuple):
    folder: Path | None = None
    include: Patterns | None = None
    exclude: Patterns | None = None
    choices: Choices = Choices()
    overrides: tuple[tuple[Patterns, Choices], ...] = ()

    def excludes(self, path: Path) -> bool:
        return bool((self.exclude and self.exclude.verdict(path)) or (self.include and not self.include.verdict(path)))

    def excludes_folder(self, folder: Path) -> bool:
        """Whether a file of any name in it would be."""
        return bool(self.exclude and self.exclude.verdict(folder / "\0"))

    @property
    def may_want_code(self) -> bool:
        return bool(self.choices.code) or any(override.code for _, override in self.overrides)

    def choices_for(self, path: Path) -> Choices:
        choices = self.choices
        for paths, override in self.overrides:
            if paths.verdict(path):
                choices = choices.then(override)
        return choices


def patterns(key: Key, lines: tuple[str, ...]) -> Patterns | None:
    with key.blamed():
        return Patterns(key.file.parent, lines) if lines else None


def rules(key: Key, names: tuple[str, ...]) -> frozenset[str]:
    with key.blamed():
        return frozenset(one_of(name, RULES) for name in names)


def choices(table: Key, stored: StoredChoices) -> Choices:
    with (table / "profile").blamed():
        profile = profiles.find(stored.profile, table.file.parent) if stored.profile else None
    words = frozenset(word.strip().lower().translate(STRAIGHT) for word in stored.words)
    return Choices(
        profile, rules(table / "disable", stored.disable), rules(table / "enable", stored.enable), words, stored.code
    )


def parse(table: Key, values: Any) -> Settings:
    stored, overrides = table.convert(values, Stored), []
    for number, override in enumerate(stored.overrides, 1):
        key = table / f"overrides[{number}]"
        if not (paths := patterns(key / "paths", override.paths)):
            raise (key / "paths").fault("is missing")
        overrides.append((paths, choices(key, override)))
    include, exclude = patterns(table / "include", stored.include), patterns(table / "exclude", stored.exclude)
    return Settings(table.file.parent, include, exclude, Choices().then(choices(table, stored)), tuple(overrides))


def under_tool(file: Path, values: dict[str, Any]) -> Settings | None:
    key = Key(file, "tool")
    for name, table in key.convert(values.get("tool", {}), dict).items():
        if name.lower().replace("_", "-") == "gptad-lint":
            return parse(key / name, table)
    return None


def settings_in(folder: Path) -> Settings | None:
    own, shared = (folder / name for name in FILES)
    if os.path.isfile(own):
        values = toml.read(own)
        return (under_tool(own, values) or Settings(folder)) if list(values) == ["tool"] else parse(Key(own), values)
    # A fault in a pyproject.toml that does not mention us is none of our business.
    if os.path.isfile(shared) and b"gptad" in shared.read_bytes().replace(b"\0", b"").lower():
        return under_tool(shared, toml.read(shared))
    return None
