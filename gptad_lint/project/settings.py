"""Read one folder's settings."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from gptad_lint.core.errors import LintError, one_of
from gptad_lint.core.files import absolute, display, read_text
from gptad_lint.core.profile import PROBABILITY
from gptad_lint.core.rules import RULES
from gptad_lint.core.text import STRAIGHT
from gptad_lint.project import profiles, toml
from gptad_lint.project.patterns import Patterns
from gptad_lint.project.toml import Key, Name, Record

FILES = (".gptad-lint.toml", "pyproject.toml")
DIALECTS = ("american", "british")


class StoredChoices(Record, frozen=True):
    profile: Name | None = None
    threshold: float | None = None
    disable: tuple[str, ...] = ()
    enable: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    word_files: tuple[Name, ...] = ()
    terms: dict[str, Any] = {}
    dialect: Name | None = None
    code: bool | None = None


class StoredOverride(StoredChoices, frozen=True):
    paths: tuple[str, ...] = ()


class Stored(StoredChoices, frozen=True):
    extend: Name | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    overrides: tuple[StoredOverride, ...] = ()


class Choices(NamedTuple):
    """The settings that can differ from path to path."""

    profile: Path | None = None
    threshold: float | None = None
    disabled: frozenset[str] = frozenset()
    enabled: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    word_files: tuple[Path, ...] = ()
    terms: tuple[tuple[str, str], ...] = ()  # what to avoid, and what to write. Of two for one key, the later counts.
    dialect: str | None = None
    code: bool | None = None

    def then(self, later: "Choices") -> "Choices":
        """A later profile brings its own threshold."""
        return Choices(
            profile=later.profile or self.profile,
            threshold=self.threshold if later.threshold is None and not later.profile else later.threshold,
            disabled=(self.disabled | later.disabled) - later.enabled,
            words=self.words | later.words if later.words else self.words,
            word_files=self.word_files + later.word_files,
            terms=self.terms + later.terms,
            dialect=later.dialect or self.dialect,
            code=self.code if later.code is None else later.code,
        )


class Settings(NamedTuple):
    folder: Path | None = None
    tables: tuple[Key, ...] = ()  # where they stand: those that are extended, and then their own
    include: tuple[Patterns, ...] = ()
    exclude: tuple[Patterns, ...] = ()
    choices: Choices = Choices()
    overrides: tuple[tuple[Patterns, Choices], ...] = ()

    def is_named_by_exclude(self, path: Path) -> bool:
        matches = (patterns.match(path) for patterns in reversed(self.exclude))
        return next((match for match in matches if match is not None), False)

    def excludes(self, path: Path) -> bool:
        is_included = not self.include or any(patterns.match(path) for patterns in self.include)
        return not is_included or self.is_named_by_exclude(path)

    def excludes_folder(self, folder: Path) -> bool:
        """Whether a file of any name in it would be."""
        return self.is_named_by_exclude(folder / "\0")

    @property
    def may_want_code(self) -> bool:
        return bool(self.choices.code) or any(override.code for _, override in self.overrides)

    def choices_for(self, path: Path) -> Choices:
        choices = self.choices
        for paths, override in self.overrides:
            if paths.match(path):
                choices = choices.then(override)
        return choices


def patterns(key: Key, lines: tuple[str, ...], folder: Path) -> tuple[Patterns, ...]:
    with key.blamed():
        return (Patterns(folder, lines),) if lines else ()


def rules(key: Key, names: tuple[str, ...]) -> frozenset[str]:
    with key.blamed():
        return frozenset(one_of(name, RULES) for name in names)


def plain(words: str) -> str:
    return " ".join(words.translate(STRAIGHT).split())


def choices(table: Key, stored: StoredChoices) -> Choices:
    folder, threshold = table.file.parent, stored.threshold
    word_files = tuple(folder / name for name in stored.word_files)
    with (table / "profile").blamed():
        profile = profiles.find(stored.profile, folder) if stored.profile else None
    with (table / "dialect").blamed():
        dialect = stored.dialect and one_of(stored.dialect, DIALECTS)
    with (table / "word-files").blamed():
        listed = [line.partition("#")[0] for file in word_files for line in read_text(file).splitlines()]
    terms = [(plain(old), plain((table / "terms" / old).convert(new, str))) for old, new in stored.terms.items()]
    if not all(old and new for old, new in terms):
        raise (table / "terms").fault("neither side may be empty")
    return Choices(
        profile=profile,
        threshold=None if threshold is None else profiles.number(table / "threshold", threshold, PROBABILITY),
        disabled=rules(table / "disable", stored.disable),
        enabled=rules(table / "enable", stored.enable),
        words=frozenset(plain(word).lower() for word in (*stored.words, *listed)) - {""},
        word_files=word_files,
        terms=tuple(terms),
        dialect=dialect,
        code=stored.code,
    )


def parse(table: Key, values: Any, folder: Path, seen: tuple[Path, ...]) -> Settings:
    stored, base = table.convert(values, Stored), Settings()
    if stored.extend:
        with (table / "extend").blamed():
            if (file := absolute(table.file.parent / stored.extend)).resolve() in seen:
                raise LintError("the settings extend each other in a circle")
            base = read(file, file.parent, seen)
    overrides = list(base.overrides)
    for number, override in enumerate(stored.overrides, 1):
        key = table / f"overrides[{number}]"
        if not override.paths:
            raise (key / "paths").fault("is missing")
        overrides.append((patterns(key / "paths", override.paths, folder)[0], choices(key, override)))
    include = base.include + patterns(table / "include", stored.include, folder)
    exclude = base.exclude + patterns(table / "exclude", stored.exclude, folder)
    chosen = base.choices.then(choices(table, stored))
    return Settings(folder, (*base.tables, table), include, exclude, chosen, tuple(overrides))


def find(file: Path, folder: Path, seen: tuple[Path, ...] = ()) -> Settings | None:
    """The settings in a file, whose patterns hold from `folder` down."""
    values, seen = toml.read(file), (*seen, file.resolve())
    if file.name != FILES[1] and list(values) != ["tool"]:
        return parse(Key(file), values, folder, seen)
    key = Key(file, "tool")
    for name, table in key.convert(values.get("tool", {}), dict).items():
        if name.lower().replace("_", "-") == "gptad-lint":
            return parse(key / name, table, folder, seen)
    return None if file.name == FILES[1] else Settings(folder, (key / "gptad-lint",))


def read(file: Path, folder: Path, seen: tuple[Path, ...] = ()) -> Settings:
    if not (found := find(file, folder, seen)):
        raise LintError(f"{display(file)} has no [tool.gptad-lint]")
    return found


def settings_in(folder: Path) -> Settings | None:
    own, shared = (folder / name for name in FILES)
    if os.path.isfile(own):
        return find(own, folder)
    # A fault in a pyproject.toml that does not mention us is none of our business.
    if os.path.isfile(shared) and b"gptad" in shared.read_bytes().replace(b"\0", b"").lower():
        return find(shared, folder)
    return None
