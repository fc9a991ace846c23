"""Find the project and the settings that a file belongs to."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gptad_lint import profiles
from gptad_lint.findings import RULES
from gptad_lint.tables import Table
from gptad_lint.text import STRAIGHT

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

ACCEPTED_FILE = ".gptad-accepted.json"
CHOICE_KEYS = ("profile", "disable", "enable", "words")


class Patterns:
    """Patterns as in `.gitignore`, from a folder down."""

    def __init__(self, folder: Path, lines: list[str]) -> None:
        self.folder = folder
        self.spec: GitIgnoreSpec | None = None
        if lines:
            import pathspec

            self.spec = pathspec.GitIgnoreSpec.from_lines(line[1:] if line.startswith("./") else line for line in lines)

    def verdict(self, path: Path, is_folder: bool = False) -> bool | None:
        """True for a match, False for a match of a negated pattern, None for neither."""
        if self.spec is None or not path.is_relative_to(self.folder):
            return None
        return self.spec.check_file(path.relative_to(self.folder).as_posix() + "/" * is_folder).include


class Choices(NamedTuple):
    """The settings that can differ from path to path."""

    profile: Path | None = None
    disabled: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()

    def updated(self, table: Table) -> "Choices":
        name = table.string("profile")
        file = (
            (profiles.find(name, table.file.parent) or table.fail("profile", profiles.not_found(name)))
            if name
            else None
        )
        disabled = self.disabled.union(table.strings("disable", RULES)).difference(table.strings("enable", RULES))
        words = (word.strip().lower().translate(STRAIGHT) for word in table.strings("words"))
        return Choices(file or self.profile, disabled, self.words.union(words))


@dataclass(frozen=True)
class Settings:
    folder: Path | None = None
    include: Patterns | None = None
    exclude: Patterns | None = None
    choices: Choices = Choices()
    overrides: tuple[tuple[Patterns, Table], ...] = ()

    def excludes(self, path: Path) -> bool:
        return bool((self.exclude and self.exclude.verdict(path)) or (self.include and not self.include.verdict(path)))

    def choices_for(self, path: Path) -> Choices:
        choices = self.choices
        for paths, table in self.overrides:
            if paths.verdict(path):
                choices = choices.updated(table)
        return choices


def patterns(table: Table, key: str) -> Patterns | None:
    lines = table.strings(key)
    try:
        return Patterns(table.file.parent, lines) if lines else None
    except ValueError as error:
        table.fail(key, str(error))


def parse(table: Table) -> Settings:
    table.allow("include", "exclude", "overrides", *CHOICE_KEYS)
    settings = Settings(
        table.file.parent, patterns(table, "include"), patterns(table, "exclude"), Choices().updated(table)
    )
    overrides = []
    for override in table.tables("overrides"):
        override.allow("paths", *CHOICE_KEYS)
        Choices().updated(override)  # a fault is reported even if no file matches
        overrides.append((patterns(override, "paths") or override.fail("paths", "is missing"), override))
    return replace(settings, overrides=tuple(overrides))


def settings_in(folder: Path) -> Settings | None:
    own, shared = folder / ".gptad-lint.toml", folder / "pyproject.toml"
    if own.is_file():
        table = Table.read(own)
        return parse(table.table("tool").table("gptad-lint") if list(table.values) == ["tool"] else table)
    # A fault in a pyproject.toml that does not mention us is none of our business.
    if shared.is_file() and b"gptad" in shared.read_bytes().replace(b"\0", b"").lower():
        tools = Table.read(shared).table("tool")
        for name in tools.values:
            if name.lower().replace("_", "-") == "gptad-lint":
                return parse(tools.table(name))
    return None


@cache
def git_root(folder: Path) -> Path | None:
    if (folder / ".git").exists():
        return folder
    return git_root(folder.parent) if folder.parent != folder else None


@cache
def settings_for(folder: Path) -> Settings:
    """The nearest settings, up to the top of the repository."""
    at_top = folder in (git_root(folder), folder.parent)
    return settings_in(folder) or (Settings() if at_top else settings_for(folder.parent))


@cache
def project_root(folder: Path) -> Path:
    """Where the accepted findings are kept."""
    accepting = (each for each in (folder, *folder.parents) if (each / ACCEPTED_FILE).is_file())
    return git_root(folder) or settings_for(folder).folder or next(accepting, Path.cwd())
