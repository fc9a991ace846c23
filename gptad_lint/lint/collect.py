"""From the paths of a call to its documents."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.errors import LintError, UncheckableError
from gptad_lint.core.files import absolute, display
from gptad_lint.core.findings import Outcome, Problem
from gptad_lint.lint.options import Options
from gptad_lint.lint.sources import Page, Source
from gptad_lint.project import discovery, settings
from gptad_lint.project.git import GitError, Repository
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
        outcome.root = workspace.git_root(Path.cwd())

    def is_excluded(self, path: Path) -> bool:
        return bool(self.excluded.match(path)) or self.workspace.settings(path.parent).excludes(path)

    def is_read(self, path: Path) -> bool:
        if not (form := formats.for_file(path)):
            return False
        return (
            not form.is_code or self.options.code or bool(self.workspace.settings(path.parent).choices_for(path).code)
        )

    def unread(self, path: Path) -> Problem:
        reason = "not a format that can be read" if formats.is_document(path) else "not prose"
        return Problem(display(path), "checked only with --code" if formats.for_file(path) else reason)

    def listing(self, folder: Path) -> list[Path]:
        """Source files are listed only if some settings ask for code, since there may be very many."""
        suffixes = (*(suffix for suffix, form in formats.BY_SUFFIX.items() if not form.is_code), *formats.DOCUMENTS)
        if not (self.workspace.settings(folder).may_want_code or self.options.code):
            problems: list[Problem] = []
            found = discovery.files_in(self.workspace, folder, problems, (*suffixes, *settings.FILES))
            if not any(
                self.workspace.settings(path.parent).may_want_code for path in found if path.name in settings.FILES
            ):
                self.outcome.unchecked += problems
                return found
        return discovery.files_in(self.workspace, folder, self.outcome.unchecked, (*suffixes, *formats.BY_SUFFIX))

    def pages_in(self, folder: Path) -> list[Path]:
        """Documents that we do not read are named. Where there is nothing else, the run does not pass."""
        found = self.listing(folder)
        pages = set(filter(self.is_read, found))
        others = sorted(path for path in found if formats.is_document(path) and path not in pages)
        problems = self.outcome.skipped if pages else self.outcome.unchecked
        problems += [self.unread(path) for path in others if not self.is_excluded(path)]
        return [path for path in pages if not self.is_excluded(path)]

    def is_wanted(self, path: Path) -> bool:
        """Of a file that is asked for by name. If not, the outcome says why."""
        if self.is_excluded(path):
            self.outcome.skipped.append(Problem(display(path), "excluded"))
        elif self.is_read(path):
            return True
        else:
            (self.outcome.unchecked if formats.is_document(path) else self.outcome.skipped).append(self.unread(path))
        return False

    def files(self, path: Path) -> list[Path]:
        if os.path.isdir(path):
            return self.pages_in(path)
        if not os.path.lexists(path):
            self.outcome.unchecked.append(Problem(display(path), "no such file or folder"))
            return []
        return [path] * self.is_wanted(path)

    def whole(self, paths: list[Path]) -> list[Source]:
        unique: dict[str, Path] = {}
        found = [file for path in paths for file in self.files(path)]
        for path in sorted(found, key=lambda each: (os.path.islink(each), each)):
            unique.setdefault(os.path.realpath(path), path)
        return [Source(path, formats.for_text(path)) for path in sorted(unique.values())]

    def changed(self, paths: list[Path]) -> list[Source]:
        """A staged file may be ignored, or already gone from the working tree."""
        from gptad_lint.project.changes import Changes

        def is_document(path: Path) -> bool:
            return (self.is_read(path) or formats.is_document(path)) and not self.is_excluded(path)

        since, outcome = self.options.since, self.outcome
        changes_in = cache(lambda repository: Changes(repository, since, is_document))
        found: dict[Path, Changes] = {}
        for given in paths:
            top = given.resolve() if given.is_dir() else given.parent.resolve() / given.name
            if not (repository := self.workspace.repository(top if top.is_dir() else top.parent)):
                option = "--since" if since else "--staged"
                raise LintError(f"{option} needs a git repository, and {display(given)} is not in one")
            changes = changes_in(repository)
            if top not in changes.files and not top.exists():
                outcome.unchecked.append(Problem(display(top), "no such file or folder"))
            for group in (changes.files, changes.unmerged):
                inside = (
                    (path for path in group if path.is_relative_to(top)) if top.is_dir() else [top] * (top in group)
                )
                found |= dict.fromkeys(inside, changes)
        sources = []
        for path, changes in sorted(found.items()):
            if not self.is_read(path):
                outcome.skipped.append(self.unread(path))
            elif path in changes.unmerged:
                outcome.unchecked.append(Problem(display(path), "is unmerged; resolve its conflict first"))
            else:
                sources.append(Source(path, formats.for_text(path), changes=changes))
        return sources

    def supplied(self, text: Supplied) -> list[Source]:
        path = absolute(text.path or formats.UNNAMED)
        is_judged_by_name = text.path and (formats.for_file(path) or self.is_excluded(path))
        if is_judged_by_name and not self.is_wanted(path):
            return []
        return [Source(path, formats.for_text(path), text.content)]

    def commit_messages(self, paths: list[Path], texts: list[Supplied]) -> list[Source]:
        mark = "#"
        with suppress(GitError):
            mark = (self.workspace.repository(Path.cwd()) or Repository(Path.cwd(), False)).comment_mark()
        form = formats.for_commit_message(mark)
        handed = [Source(absolute(each.path or "COMMIT_EDITMSG"), form, each.content) for each in texts]
        return [Source(path, form) for path in paths] + handed

    def sources(self, targets: Target | Iterable[Target]) -> list[Source]:
        given = [targets] if isinstance(targets, str | os.PathLike | Supplied) else list(targets)
        texts = [each for each in given if isinstance(each, Supplied)]
        paths = [absolute(each) for each in given if not isinstance(each, Supplied)]
        if self.options.commit_msg:
            return self.commit_messages(paths, texts)
        if self.options.staged and not given:
            paths = [self.outcome.root or Path.cwd()]
        found = self.changed(paths) if self.options.staged or self.options.since else self.whole(paths)
        return found + [source for text in texts for source in self.supplied(text)]

    def pages(self, targets: Target | Iterable[Target]) -> Iterator[Page]:
        for source in self.sources(targets):
            try:
                page = source.page(source.read())
            except UncheckableError as error:
                self.outcome.unchecked.append(Problem(source.name, str(error)))
                continue
            if reason := page.document.parsed.skipped:
                self.outcome.skipped.append(Problem(source.name, reason))
            else:
                yield page
