"""What a project's settings say."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.rules import IN_CODE, Severity, default_severity
from gptad_lint.core.terms import Term
from gptad_lint.project.patterns import Patterns
from gptad_lint.project.toml import Key

FILES = (".gptad-lint.toml", "pyproject.toml")


class Choices(NamedTuple):
    """The settings that can differ from path to path."""

    profile: Path | None = None
    threshold: float | None = None
    disabled: frozenset[str] = frozenset()
    enabled: frozenset[str] = frozenset()
    words: tuple[frozenset[str], ...] = ()  # several lists, so that all the settings that have a long one can share it
    word_files: tuple[Path, ...] = ()
    terms: tuple[Term, ...] = ()  # of two for one key, the later counts.
    dialect: str | None = None
    code: bool | None = None
    warn_threshold: float | None = None
    severities: Mapping[str, Severity] = {}  # by selector, where it is not the rule's own
    heading_case: str | None = None

    def severity_of(self, selector: str, in_code: bool = False) -> Severity:
        return (
            self.severities.get(IN_CODE if in_code else "")
            or self.severities.get(selector)
            or default_severity(selector)
        )

    def has_word(self, word: str) -> bool:
        return any(word.lower() in words for words in self.words)

    def then(self, later: "Choices") -> "Choices":
        """A later profile brings its own threshold."""
        return Choices(
            profile=later.profile or self.profile,
            threshold=self.threshold if later.threshold is None and not later.profile else later.threshold,
            disabled=(self.disabled | later.disabled) - later.enabled,
            words=self.words + later.words,
            word_files=self.word_files + later.word_files,
            terms=self.terms + later.terms,
            dialect=later.dialect or self.dialect,
            code=self.code if later.code is None else later.code,
            warn_threshold=self.warn_threshold if later.warn_threshold is None else later.warn_threshold,
            severities={**self.severities, **later.severities},
            heading_case=later.heading_case or self.heading_case,
        )


class GivenFormat(NamedTuple):
    files: Patterns
    suffix: str  # whose format they have
    key: Key


class Settings(NamedTuple):
    folder: Path | None = None
    tables: tuple[Key, ...] = ()  # where they stand: those that are extended, and then their own
    include: tuple[Patterns, ...] = ()
    exclude: tuple[Patterns, ...] = ()
    choices: Choices = Choices()
    overrides: tuple[tuple[Patterns, Choices], ...] = ()
    formats: tuple[GivenFormat, ...] = ()

    def is_named_by_exclude(self, path: Path) -> bool:
        matches = (patterns.match(path) for patterns in reversed(self.exclude))
        return next((match for match in matches if match is not None), False)

    def includes(self, path: Path) -> bool:
        return not self.include or any(patterns.match(path) for patterns in self.include)

    def excludes(self, path: Path) -> bool:
        return not self.includes(path) or self.is_named_by_exclude(path)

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
