"""From the paths of a call to its documents."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.errors import LintError, UncheckableError
from gptad_lint.core.files import absolute, display
from gptad_lint.core.findings import Outcome, Problem
from gptad_lint.lint.options import Options
from gptad_lint.lint.sources import Page, Source
from gptad_lint.project import discovery, git
from gptad_lint.project.patterns import Patterns
from gptad_lint.project.workspace import Workspace
from gptad_lint.prose import formats


class Supplied(NamedTuple):
    """Text that is handed over, and the path that it goes by, if any."""

    path: Path | None
    content: bytes


Target = str | os.PathLike[str] | Supplied


class Collector:
    def __init__(self, options: Options, workspace: Workspace, outcome: Outcome) -> None:
        self.options, self.workspace, self.outcome = options, workspace, outcome
        self.excluded = Patterns(Path.cwd(), options.exclude)

    def is_excluded(self, path: Path) -> bool:
        return bool(self.excluded.verdict(path)) or self.workspace.settings(path.parent).excludes(path)

    def files(self, path: Path) -> Iterator[Path]:
        unchecked, skipped = self.outcome.unchecked, self.outcome.skipped
        if os.path.isdir(path):
            self.workspace.settings(path)  # a fault in the settings is reported even if there is nothing to check
            found = discovery.walk(path, self.workspace.git_root(path), unchecked, formats.for_file)
            yield from (each for each in found if not self.is_excluded(each))
        elif not os.path.lexists(path):
            unchecked.append(Problem(display(path), "no such file or folder"))
        elif self.is_excluded(path):
            skipped.append(Problem(display(path), "excluded"))
        elif formats.for_file(path):
            yield path
        elif formats.is_unreadable_document(path):
            unchecked.append(Problem(display(path), f"not a format that can be read ({', '.join(formats.BY_SUFFIX)})"))
        else:
            skipped.append(Problem(display(path), "not prose"))

    def whole(self, paths: list[Path]) -> list[Source]:
        unique: dict[str, Path] = {}
        found = [file for path in paths for file in self.files(path)]
        for path in sorted(found, key=lambda each: (os.path.islink(each), each)):
            unique.setdefault(os.path.realpath(path), path)
        return [Source(path, formats.for_text(path)) for path in sorted(unique.values())]

    def changed(self, paths: list[Path]) -> list[Source]:
        """Git says which files there are: a staged file may be ignored, or already gone from the working tree."""
        by_root: dict[Path, git.Changes] = {}
        sources: dict[Path, Source] = {}
        since = self.options.since
        for given in paths:
            top = given.resolve() if given.is_dir() else given.parent.resolve() / given.name
            if not (root := self.workspace.git_root(top if top.is_dir() else top.parent)):
                option = "--since" if since else "--staged"
                raise LintError(f"{option} needs a git repository, and {display(given)} is not in one")
            changes = by_root[root] = by_root.get(root) or git.Changes.find(root, since)
            if top not in changes.files and not top.exists():
                self.outcome.unchecked.append(Problem(display(top), "no such file or folder"))
            for path in changes.files if top.is_dir() else changes.files.keys() & {top}:
                if path.is_relative_to(top) and (form := formats.for_file(path)) and not self.is_excluded(path):
                    sources[path] = Source(path, form, changes=changes)
        return [sources[path] for path in sorted(sources)]

    def supplied(self, text: Supplied) -> list[Source]:
        path = absolute(text.path or formats.UNNAMED)
        if text.path and self.is_excluded(path):
            self.outcome.skipped.append(Problem(display(path), "excluded"))
            return []
        return [Source(path, formats.for_text(path), text.content)]

    def commit_messages(self, paths: list[Path], texts: list[Supplied]) -> list[Source]:
        form = formats.for_commit_message(git.comment_mark(Path.cwd()))
        handed = [Source(absolute(each.path or "COMMIT_EDITMSG"), form, each.content) for each in texts]
        return [Source(path, form) for path in paths] + handed

    def sources(self, targets: Target | Iterable[Target]) -> list[Source]:
        given = [targets] if isinstance(targets, str | os.PathLike | Supplied) else list(targets)
        texts = [each for each in given if isinstance(each, Supplied)]
        paths = [absolute(each) for each in given if not isinstance(each, Supplied)]
        if self.options.commit_msg:
            return self.commit_messages(paths, texts)
        found = self.changed(paths) if self.options.staged or self.options.since else self.whole(paths)
        return found + [source for text in texts for source in self.supplied(text)]

    def pages(self, targets: Target | Iterable[Target]) -> Iterator[Page]:
        for source in self.sources(targets):
            try:
                yield source.page(source.read(), source.hunks())
            except UncheckableError as error:
                self.outcome.unchecked.append(Problem(source.name, str(error)))
