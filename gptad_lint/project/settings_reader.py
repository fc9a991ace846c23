"""Read the files of settings."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

from gptad_lint.core.errors import LintError, one_of
from gptad_lint.core.files import absolute, display, read_text
from gptad_lint.core.profile import PROBABILITY
from gptad_lint.core.rules import SELECTORS, SEVERITIES, Severity, with_parts
from gptad_lint.core.text import plain
from gptad_lint.project import profiles, term_reader, toml
from gptad_lint.project.patterns import Patterns
from gptad_lint.project.settings import FILES, Choices, GivenFormat, Settings
from gptad_lint.project.toml import Key, Name, Record

DIALECTS = ("american", "british")
HEADING_CASES = ("sentence", "title", "any")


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
    warn_threshold: float | None = None
    severity: dict[str, Any] = {}
    heading_case: Name | None = None


class StoredOverride(StoredChoices, frozen=True):
    paths: tuple[str, ...] = ()


class Stored(StoredChoices, frozen=True):
    extend: Name | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    overrides: tuple[StoredOverride, ...] = ()
    formats: dict[str, Any] = {}


def patterns(key: Key, lines: tuple[str, ...], folder: Path) -> tuple[Patterns, ...]:
    with key.blamed():
        return (Patterns(folder, lines),) if lines else ()


def format_of(table: Key, pattern: str, suffix: Any, folder: Path) -> GivenFormat:
    key = table / pattern
    return GivenFormat(
        patterns(key, (pattern,), folder)[0], "." + key.convert(suffix, str).strip().lstrip(".").lower(), key
    )


def rules(key: Key, names: tuple[str, ...]) -> frozenset[str]:
    with key.blamed():
        return frozenset(one_of(name, SELECTORS) for name in names)


def severities(key: Key, table: dict[str, Any]) -> dict[str, Severity]:
    """A part of a rule wins over the whole, in any order. Unquoted, its dotted name makes a table."""
    flat = {
        f"{name}.{part}": each
        for name, value in table.items()
        if isinstance(value, dict)
        for part, each in value.items()
    }
    flat |= {name: value for name, value in table.items() if not isinstance(value, dict)}
    found: dict[str, Severity] = {}
    for name, value in sorted(flat.items(), key=lambda pair: "." in pair[0]):
        written = (key / name).convert(value, str)
        with (key / name).blamed():
            found |= dict.fromkeys(with_parts([one_of(name, SELECTORS)]), cast(Severity, one_of(written, SEVERITIES)))
    return found


def probability(key: Key, value: float | None) -> float | None:
    return None if value is None else profiles.number(key, value, PROBABILITY)


def word_set(words: Iterable[str]) -> frozenset[str]:
    return frozenset(plain(word).lower() for word in words) - {""}


class SettingsReader:
    """It reads a file once, however many settings name it."""

    def __init__(self) -> None:
        self.consulted: set[Path] = set()  # the files that settings have named, even those that are missing or broken
        self.word_files: dict[Path, frozenset[str]] = {}
        self.extended: dict[Path, Settings] = {}
        self.notices: set[str] = set()  # about settings that are valid, and may not do what was meant

    def words_in(self, file: Path) -> frozenset[str]:
        self.consulted.add(file)
        if file not in self.word_files:
            self.word_files[file] = word_set(line.partition("#")[0] for line in read_text(file).splitlines())
        return self.word_files[file]

    def choices(self, table: Key, stored: StoredChoices) -> Choices:
        folder = table.file.parent
        word_files = tuple(absolute(folder / name) for name in stored.word_files)
        if stored.profile:
            self.consulted.add(folder / stored.profile)
        with (table / "profile").blamed():
            profile = profiles.find(stored.profile, folder) if stored.profile else None
        with (table / "dialect").blamed():
            dialect = stored.dialect and one_of(stored.dialect, DIALECTS)
        with (table / "word-files").blamed():
            words = (word_set(stored.words), *map(self.words_in, word_files))
        with (table / "heading-case").blamed():
            heading_case = stored.heading_case and one_of(stored.heading_case, HEADING_CASES)
        terms = [term_reader.read_term(table / "terms", *each) for each in stored.terms.items()]
        self.notices.update(filter(None, (term_reader.notice_for(table / "terms", term) for term in terms)))
        disable, enable = rules(table / "disable", stored.disable), rules(table / "enable", stored.enable)
        return Choices(
            profile=profile,
            threshold=probability(table / "threshold", stored.threshold),
            disabled=with_parts(disable),
            enabled=with_parts(enable) - (disable - enable),  # a part of a rule wins over the whole
            words=tuple(filter(None, words)),
            word_files=word_files,
            terms=tuple(terms),
            dialect=dialect,
            code=stored.code,
            warn_threshold=probability(table / "warn-threshold", stored.warn_threshold),
            severities=severities(table / "severity", stored.severity),
            heading_case=heading_case,
        )

    def base(self, file: Path, seen: tuple[Path, ...]) -> Settings:
        self.consulted.add(file)
        if file.resolve() in seen:
            raise LintError("the settings extend each other in a circle")
        if file not in self.extended:
            self.extended[file] = self.read(file, file.parent, seen)
        return self.extended[file]

    def parse(self, table: Key, values: Any, folder: Path, seen: tuple[Path, ...]) -> Settings:
        stored = table.convert(values, Stored)
        with (table / "extend").blamed():
            base = self.base(absolute(table.file.parent / stored.extend), seen) if stored.extend else Settings()
        overrides = list(base.overrides)
        for number, override in enumerate(stored.overrides, 1):
            key = table / f"overrides[{number}]"
            if not override.paths:
                raise (key / "paths").fault("is missing")
            overrides.append((patterns(key / "paths", override.paths, folder)[0], self.choices(key, override)))
        include = base.include + patterns(table / "include", stored.include, folder)
        exclude = base.exclude + patterns(table / "exclude", stored.exclude, folder)
        chosen = base.choices.then(self.choices(table, stored))
        formats = base.formats + tuple(format_of(table / "formats", *each, folder) for each in stored.formats.items())
        return Settings(folder, (*base.tables, table), include, exclude, chosen, tuple(overrides), formats)

    def find(self, file: Path, folder: Path, seen: tuple[Path, ...] = ()) -> Settings | None:
        """The settings in a file, whose patterns hold from `folder` down."""
        values, seen = toml.read(file), (*seen, file.resolve())
        if file.name != FILES[1] and list(values) != ["tool"]:
            return self.parse(Key(file), values, folder, seen)
        key = Key(file, "tool")
        for name, table in key.convert(values.get("tool", {}), dict).items():
            if name.lower().replace("_", "-") == "gptad-lint":
                return self.parse(key / name, table, folder, seen)
        return None if file.name == FILES[1] else Settings(folder, (key / "gptad-lint",))

    def read(self, file: Path, folder: Path, seen: tuple[Path, ...] = ()) -> Settings:
        if not (found := self.find(file, folder, seen)):
            raise LintError(f"{display(file)} has no [tool.gptad-lint]")
        return found

    def settings_in(self, folder: Path) -> Settings | None:
        own, shared = (folder / name for name in FILES)
        if os.path.isfile(own):
            return self.find(own, folder)
        # A fault in a pyproject.toml that does not mention us is none of our business.
        if os.path.isfile(shared) and b"gptad" in shared.read_bytes().replace(b"\0", b"").lower():
            return self.find(shared, folder)
        return None
