"""The one way in."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from gptad_lint.core.errors import LintError, UncheckableError
from gptad_lint.core.files import absolute
from gptad_lint.core.findings import Finding, Outcome
from gptad_lint.core.profile import Profile
from gptad_lint.core.progress import Listener, Progress, ignore
from gptad_lint.core.workers import Workers
from gptad_lint.detectors import DETECTORS
from gptad_lint.lint.collect import Collector, Supplied, Target, as_list
from gptad_lint.lint.file_formats import as_named
from gptad_lint.lint.options import Keywords, Options
from gptad_lint.lint.pipelines import Pipelines
from gptad_lint.lint.sources import Page
from gptad_lint.project import settings
from gptad_lint.project.profiles import Profiles
from gptad_lint.project.settings_reader import SettingsReader
from gptad_lint.project.workspace import ACCEPTED_FILE, Workspace
from gptad_lint.prose import formats

if TYPE_CHECKING:
    from gptad_lint.lint.review import Reviewer
    from gptad_lint.lint.run import Run

Targets = Target | Iterable[Target]


class Session:
    """Checks text and files. It keeps the model between calls, and reads all else afresh on each.

    Any thread may call it, and several at once. `progress` may be called from any thread too.
    """

    def __init__(self, *, progress: Listener | None = None, **options: Unpack[Keywords]) -> None:
        self.options, self.listener = Options.of(options), progress or ignore
        self.profiles, self.pipelines = Profiles(DETECTORS), Pipelines(self.options.request, self.listener)
        self.notices: set[str] = set()  # about settings. Each is given once.
        self.workers = Workers()  # none: a library must not start processes for its caller
        if self.options.profile:
            self.profiles.read(self.options.profile)  # a fault is reported even if there is nothing to check

    def workspace(self) -> Workspace:
        return Workspace(self.options.config)

    @contextmanager
    def running(self, workspace: Workspace, paths: Iterable[Target] = ()) -> Iterator["Run"]:
        from gptad_lint.lint.run import Run  # half the time of a call that finds no files

        with closing(Run(self.options, workspace, self.profiles, self.pipelines, self.workers, self.listener)) as run:
            run.folders = [workspace.locate(path) for path in paths if not isinstance(path, Supplied)]
            yield run
        for notice in sorted(workspace.reader.notices - self.notices):
            self.notices.add(notice)
            self.listener(Progress("notice", notice))

    def check_text(
        self, text: str, path: str | os.PathLike[str], *, by_name: bool = False, language: str | None = None
    ) -> list[Finding]:
        """The findings that `path` would have if it held `text`. Raises `UncheckableError` where it has no answer.

        Text with a name of no known format is read as plain text. With `by_name`, what a walk would pass over is too.
        With an editor's `language`, that gives the format where the name does not.
        """
        if by_name and not Collector(self.options, self.workspace(), Outcome()).is_read(absolute(path)):
            return []
        outcome = self.check_paths([Supplied(Path(path), text.encode(errors="replace"), language)])
        if outcome.unchecked:
            raise UncheckableError("{}: {}".format(*outcome.unchecked[0]))
        return outcome.findings

    def fixed_text(self, text: str, path: Path, language: str | None = None) -> str:
        """`text` as `--fix` would leave it."""
        from gptad_lint.lint import fix

        workspace, outcome = self.workspace(), Outcome(strict=self.options.strict)
        supplied = Supplied(path, text.encode(errors="surrogatepass"), language)
        sources = Collector(self.options, workspace, outcome).sources(supplied)
        with self.running(workspace) as run:
            run.store.fall_back_on_memory()
            revisions = fix.settled(run, run.check(sources, outcome), outcome)
        return revisions[0].after.decode() if revisions else text

    def check_paths(self, paths: Targets) -> Outcome:
        """Check files and folders. Those that cannot be checked are listed in the outcome's `unchecked`."""
        workspace, outcome = self.workspace(), Outcome(strict=self.options.strict)
        if sources := Collector(self.options, workspace, outcome).sources(paths := as_list(paths)):
            from gptad_lint.lint import stale

            with self.running(workspace, paths) as run:
                stale.report(run, run.check(sources, outcome), outcome)
        return outcome

    def fix_paths(self, paths: Targets, *, diff: bool = False, unsafe: bool = False) -> Outcome:
        """Apply the suggestions that are safe, or all. With `diff`, write nothing, and put a patch in the outcome."""
        from gptad_lint.lint import fix

        workspace, outcome = self.workspace(), Outcome(strict=self.options.strict)
        sources = Collector(self.options, workspace, outcome).sources(paths := as_list(paths))
        with self.running(workspace, paths) as run:
            (fix.preview if diff else fix.mend)(run, sources, outcome, unsafe)
        return outcome

    def review_paths(self, paths: Targets, reviewer: "Reviewer") -> Outcome:
        """Ask `reviewer` what to do with each finding, and do it."""
        from gptad_lint.lint.review import review

        workspace, outcome = self.workspace(), Outcome(strict=self.options.strict)
        sources = Collector(self.options, workspace, outcome).sources(paths)
        with self.running(workspace) as run:
            review(run, sources, reviewer, outcome)
        return outcome

    def accept_paths(self, paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]]) -> Outcome:
        """Record the findings of these files and folders, so that later calls report only new ones."""
        from gptad_lint.lint.accept import accept_existing

        if self.options.staged or self.options.since or self.options.commit_msg:
            raise LintError("findings can be accepted only for whole pages")
        workspace, outcome = self.workspace(), Outcome(strict=self.options.strict)
        given = [workspace.locate(path) for path in as_list(paths) if not isinstance(path, Supplied)]
        sources = Collector(self.options, workspace, outcome).sources(given)
        with self.running(workspace) as run:
            accept_existing(run, sources, [path for path in given if path.is_dir()], outcome)
        return outcome

    def read_paths(self, paths: Targets, outcome: Outcome) -> Iterator[Page]:
        """The prose that would be checked, a file at a time. Files that have none to give are added to `outcome`."""
        return Collector(self.options, self.workspace(), outcome).pages(paths, self.workers)

    def accept_finding(self, finding: Finding, path: str | os.PathLike[str]) -> None:
        from gptad_lint.lint.accept import accept_some

        workspace = self.workspace()
        accept_some(workspace, workspace.locate(path), [finding])

    def add_word(self, word: str, path: str | os.PathLike[str]) -> Path:
        """Add a word to the list that holds for the page at `path`, and give the file that was written."""
        from gptad_lint.project.word_list import add_word

        workspace = self.workspace()
        return add_word(workspace, workspace.locate(path), word)

    def silencing_line(self, text: str, path: Path, finding: Finding, language: str = "") -> tuple[int, str] | None:
        """The comment that would silence a finding of `text`, with the number of the line to put it before."""
        from gptad_lint.lint.silencing import silencing_line

        named = as_named(self.workspace(), path)
        form = formats.for_editor(named, language) or formats.for_text(named)
        return silencing_line(text.removeprefix("\ufeff"), form, finding)

    def files_behind(self, path: Path) -> list[Path]:
        """The files of settings, words and accepted findings that bear on this page, or would if they were there."""
        found = [folder / name for folder in path.parents for name in (*settings.FILES, ACCEPTED_FILE)]
        reader = SettingsReader()
        with suppress(LintError, OSError):
            Workspace(self.options.config, reader).settings(path.parent)
        return [*found, *reader.consulted, *filter(None, [self.options.config, self.options.profile])]

    def profile(self, detector: str | None = None) -> Profile:
        """The profile that holds in the working directory, or what it would be with another detector."""
        from gptad_lint.lint.cached_detector import with_threshold

        options = self.options
        choices = (
            self.workspace().settings(Path.cwd()).choices.then(settings.Choices(options.profile, options.threshold))
        )
        profile = self.profiles.choose(choices.profile, detector or options.detector, options.model)
        return (
            with_threshold(profile, choices.threshold)
            if DETECTORS[profile.detector].FAMILY.gives_confidence
            else profile
        )
