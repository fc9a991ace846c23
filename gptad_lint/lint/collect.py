"""From the paths of a call to its documents."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import absolute, display
from gptad_lint.core.findings import Outcome, Problem
from gptad_lint.core.rules import IN_CODE
from gptad_lint.core.workers import Job, Workers
from gptad_lint.lint.file_formats import as_named, is_other_json
from gptad_lint.lint.includes import check_include
from gptad_lint.lint.options import Options
from gptad_lint.lint.sources import Page, Source
from gptad_lint.project import discovery, settings
from gptad_lint.project.disk_names import ignores_case
from gptad_lint.project.git import GitError, Repository
from gptad_lint.project.patterns import Patterns
from gptad_lint.project.workspace import Workspace
from gptad_lint.prose import formats


class Supplied(NamedTuple):
    """Text that is handed over, and the path that it goes by, if any."""

    path: Path | None
    content: bytes
    language: str | None = None  # an editor's name for its format. With one, text of no known format is passed over.


Target = str | os.PathLike[str] | Supplied


def as_list(targets: Target | Iterable[Target]) -> list[Target]:
    """A lone string is one path, and not one for each of its characters."""
    return [targets] if isinstance(targets, str | os.PathLike | Supplied) else list(targets)


class Collector:
    def __init__(self, options: Options, workspace: Workspace, outcome: Outcome) -> None:
        self.options, self.workspace, self.outcome = options, workspace, outcome
        self.excluded = Patterns(workspace.locate("."), options.exclude, ignores_case(Path.cwd()))
        self.seen: set[Path] = set()
        self.narrowing: dict[object, settings.Settings] = {}  # those whose `include` has left a file out
        outcome.root = workspace.git_root(Path.cwd())

    def is_excluded(self, path: Path) -> bool:
        own = self.workspace.settings(path.parent)
        self.seen.add(path)
        if not own.includes(path):
            self.narrowing[own.tables] = own
        return bool(self.excluded.match(path)) or own.excludes(path)

    def wants_code(self, path: Path) -> bool:
        return self.options.code or bool(self.workspace.settings(path.parent).choices_for(path).code)

    def may_follow(self, path: Path, folder: Path) -> bool:
        """Of a file that was found in a folder. A link there could make us quote or rewrite any file."""
        if not os.path.islink(path) or not os.path.exists(path):
            return True
        target, roots = path.resolve(), (folder, self.workspace.project_root(path.parent))
        is_inside = any(target.is_relative_to(root.resolve()) for root in roots) and ".git" not in target.parts
        is_page = self.format_of(target) == self.format_of(path) or formats.PLAIN_PAGE.fullmatch(target.name)
        if not (is_inside and is_page):
            where = "a file of another kind" if is_inside else "a file outside the project"
            self.outcome.skipped.append(Problem(display(path), f"a link to {where}, which is followed only if named"))
        return bool(is_inside and is_page)

    def format_of(self, path: Path) -> formats.Format | None:
        return formats.for_file(as_named(self.workspace, path))

    def source(self, path: Path) -> Source:
        return Source(path, formats.for_text(as_named(self.workspace, path)))

    def is_read(self, path: Path) -> bool:
        form = self.format_of(path)
        if not form or (form.is_code and not self.wants_code(path)):
            return False
        return form != formats.FORMATS["json"] or not (os.path.isfile(path) and is_other_json(path))

    def unread(self, path: Path) -> Problem:
        is_code = self.format_of(path) not in (None, formats.FORMATS["json"])
        reason = "not a format that can be read" if formats.is_document(path) else "not prose"
        return Problem(display(path), "checked only with --code" if is_code else reason)

    def listing(self, folder: Path) -> list[Path]:
        """Source files are listed only if some settings ask for code, since there may be very many."""
        suffixes = (*(suffix for suffix, form in formats.BY_SUFFIX.items() if not form.is_code), *formats.DOCUMENTS)
        suffixes += (*settings.FILES, *(formats.BY_SUFFIX if self.options.code else ()))
        problems: list[Problem] = []
        found = discovery.files_in(self.workspace, folder, problems, suffixes)
        folders = [folder, *(path.parent for path in found if path.name in settings.FILES)]
        all_settings = [self.workspace.settings(each) for each in folders]
        if any(each.formats for each in all_settings):
            return discovery.files_in(self.workspace, folder, self.outcome.unchecked, ("",))
        if not self.options.code and any(each.may_want_code for each in all_settings):
            return discovery.files_in(self.workspace, folder, self.outcome.unchecked, (*suffixes, *formats.BY_SUFFIX))
        self.outcome.unchecked += problems
        return found

    def pages_in(self, folder: Path) -> list[Path]:
        """Documents that we do not read are named. Where there is nothing else, the run does not pass."""
        failures = len(self.outcome.unchecked)
        found = self.listing(folder)
        pages = set(filter(self.is_read, found))
        others = sorted(path for path in found if formats.is_document(path) and path not in pages)
        problems = self.outcome.skipped if pages else self.outcome.unchecked
        problems += [self.unread(path) for path in others if not self.is_excluded(path)]
        if not pages and not others and len(self.outcome.unchecked) == failures:
            self.outcome.skipped.append(Problem(display(folder), "holds no file in a format that is checked"))
        return [path for path in sorted(pages) if not self.is_excluded(path) and self.may_follow(path, folder)]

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
        return [path] if self.is_wanted(path) else []

    def whole(self, paths: list[Path]) -> list[Source]:
        unique: dict[str, Path] = {}
        found = [file for path in paths for file in self.files(path)]
        for path in sorted(found, key=lambda each: (os.path.islink(each), each)):
            unique.setdefault(os.path.realpath(path), path)
        return [self.source(path) for path in sorted(unique.values())]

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
                if top.is_dir():
                    inside = (path for path in group if path.is_relative_to(top))
                    found |= {path: changes for path in inside if self.may_follow(path, top)}
                elif top in group:
                    found[top] = changes
        sources = []
        for path, changes in sorted(found.items()):
            if not self.is_read(path):
                outcome.skipped.append(self.unread(path))
            elif path in changes.unmerged:
                outcome.unchecked.append(Problem(display(path), "is unmerged; resolve its conflict first"))
            else:
                sources.append(self.source(path)._replace(changes=changes))
        return sources

    def supplied(self, text: Supplied) -> list[Source]:
        path = self.workspace.locate(text.path or formats.UNNAMED)
        if text.language is not None:
            return self.from_editor(text, path, text.language)
        is_judged_by_name = text.path and (self.format_of(path) or self.is_excluded(path))
        if is_judged_by_name and not self.is_wanted(path):
            return []
        return [self.source(path)._replace(content=text.content)]

    def from_editor(self, text: Supplied, path: Path, language: str) -> list[Source]:
        form = formats.for_editor(as_named(self.workspace, path), language)
        if form == formats.FORMATS["commit"]:
            return self.commit_messages([], [text])
        if not form or (form.is_code and not self.wants_code(path)) or self.is_excluded(path):
            return []
        return [Source(path, form, text.content)]

    def commit_messages(self, paths: list[Path], texts: list[Supplied]) -> list[Source]:
        mark = "#"
        with suppress(GitError):
            mark = (self.workspace.repository(Path.cwd()) or Repository(Path.cwd(), False)).comment_mark()
        form = formats.for_commit_message(mark)
        handed = [Source(absolute(each.path or "COMMIT_EDITMSG"), form, each.content) for each in texts]
        return [Source(path, form) for path in paths] + handed

    def sources(self, targets: Target | Iterable[Target]) -> list[Source]:
        given = as_list(targets)
        texts = [each for each in given if isinstance(each, Supplied)]
        paths = [self.workspace.locate(each) for each in given if not isinstance(each, Supplied)]
        if self.options.commit_msg:
            return self.commit_messages(paths, texts)
        if self.options.staged and not given:
            paths = [self.outcome.root or Path.cwd()]
        found = self.changed(paths) if self.options.staged or self.options.since else self.whole(paths)
        found += [source for text in texts for source in self.supplied(text)]
        for own in self.narrowing.values():
            check_include(self.workspace, own, self.seen, self.outcome)
        return list(map(self.as_asked, found))

    def as_asked(self, source: Source) -> Source:
        options, path = self.options, source.path
        disabled = (self.workspace.settings(path.parent).choices_for(path).disabled | options.disable) - options.enable
        return source._replace(form=source.form.as_asked(self.wants_code(path), IN_CODE not in disabled))

    def pages(self, targets: Target | Iterable[Target], workers: Workers) -> Iterator[Page]:
        unchecked: list[Problem] = []

        def jobs() -> Iterator[Job[Source, Page]]:
            for source in self.sources(targets):
                with source.noting_faults(unchecked):
                    yield Job(source, source.parsing(data := source.read()), len(data))

        for source, parse in workers.map(jobs()):
            with source.noting_faults(unchecked):
                if reason := (page := parse()).document.parsed.skipped:
                    self.outcome.skipped.append(Problem(source.name, reason))
                else:
                    yield page
        self.outcome.unchecked += sorted(unchecked)
