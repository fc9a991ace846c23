"""The documents of one run, and which of their lines count."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from gptad_lint.errors import LintError
from gptad_lint.files import LARGEST_DOCUMENT, check_size, display, read_document
from gptad_lint.findings import Outcome, Problem
from gptad_lint.project import discovery, git
from gptad_lint.project.settings import git_root, settings_for


@dataclass(frozen=True)
class Source:
    path: Path
    syntax: str
    content: bytes | None = None  # where it is not to be read from the file
    changes: git.Changes | None = field(default=None, compare=False)

    @property
    def name(self) -> str:
        return display(self.path)

    def read(self) -> bytes:
        data = self.changes.staged_content(self.path) if self.changes and self.content is None else self.content
        data = read_document(self.path) if data is None else data
        check_size(len(data))
        return data

    def line_filter(self) -> Callable[[range], bool] | None:
        """Whether a sentence on some lines is to be checked. None where all are."""
        hunks = self.changes.hunks(self.path) if self.changes else None
        if hunks is None:
            return None
        changed = {line for first, last in hunks for line in range(first, last + 1)}
        before_gaps = {last for first, last in hunks if last < first}
        return lambda lines: not changed.isdisjoint(lines) or not before_gaps.isdisjoint(lines[:-1])


def standard_input(name: str | None, outcome: Outcome) -> list[Source]:
    path = discovery.absolute(name or "stdin.md")
    content = sys.stdin.buffer.read(LARGEST_DOCUMENT + 1)
    if name and settings_for(path.parent).excludes(path):
        outcome.skipped.append(Problem(display(path), "excluded"))
        return []
    return [Source(path, discovery.syntax(path) or "text", content)]


def commit_messages(names: list[str]) -> list[Source]:
    syntax = f"commit {git.comment_mark(Path.cwd())}"
    return [
        Source(discovery.absolute("COMMIT_EDITMSG"), syntax, sys.stdin.buffer.read(LARGEST_DOCUMENT + 1))
        if name == "-"
        else Source(discovery.absolute(name), syntax)
        for name in names
    ]


def gather(names: list[str], excludes: list[str], stdin_name: str | None, outcome: Outcome) -> list[Source]:
    found = discovery.discover([name for name in names if name != "-"], excludes)
    outcome.unchecked += found.unchecked
    outcome.skipped += found.skipped
    sources = [Source(path, discovery.syntax(path) or "text") for path in found.files]
    return sources + (standard_input(stdin_name, outcome) if "-" in names else [])


def changed(names: list[str], excludes: list[str], since: str | None, outcome: Outcome) -> list[Source]:
    """Git says which files there are: a staged file may be ignored, or already gone from the working tree."""
    by_root: dict[Path, git.Changes] = {}
    sources: dict[Path, Source] = {}
    is_excluded = discovery.excluder(excludes)
    for name in names:
        given = discovery.absolute(name)
        top = given.resolve() if given.is_dir() else given.parent.resolve() / given.name
        if not (root := git_root(top if top.is_dir() else top.parent)):
            raise LintError(f"{'--since' if since else '--staged'} needs a git repository, and {name} is not in one")
        changes = by_root[root] = by_root.get(root) or git.Changes.find(root, since)
        if top not in changes.files and not top.exists():
            outcome.unchecked.append(Problem(display(top), "no such file or folder"))
        for path in changes.files if top.is_dir() else changes.files.keys() & {top}:
            if path.is_relative_to(top) and (syntax := discovery.syntax(path)) and not is_excluded(path):
                sources[path] = Source(path, syntax, changes=changes)
    return [sources[path] for path in sorted(sources)]
