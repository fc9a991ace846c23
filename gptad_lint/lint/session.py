"""The one way in."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from gptad_lint.core.errors import LintError, UncheckableError
from gptad_lint.core.files import absolute
from gptad_lint.core.findings import Finding, Outcome
from gptad_lint.core.profile import Profile
from gptad_lint.core.progress import Listener, ignore
from gptad_lint.detectors import DETECTORS
from gptad_lint.lint.collect import Collector, Supplied, Target
from gptad_lint.lint.options import Keywords, Options
from gptad_lint.lint.readers import Readers
from gptad_lint.lint.sources import Page
from gptad_lint.project.profiles import Profiles
from gptad_lint.project.workspace import Workspace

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
        self.profiles, self.readers = Profiles(DETECTORS), Readers(self.options.request, self.listener)
        if self.options.profile:
            self.profiles.read(self.options.profile)  # a fault is reported even if there is nothing to check

    @contextmanager
    def running(self, workspace: Workspace) -> Iterator["Run"]:
        from gptad_lint.lint.run import Run  # half the time of a call that finds no files

        with closing(Run(self.options, workspace, self.profiles, self.readers, self.listener)) as run:
            yield run

    def check_text(self, text: str, path: str | os.PathLike[str]) -> list[Finding]:
        """The findings that `path` would have if it held `text`. Raises `UncheckableError` where it has no answer."""
        outcome = self.check_paths([Supplied(Path(path), text.encode(errors="replace"))])
        if outcome.unchecked:
            raise UncheckableError("{}: {}".format(*outcome.unchecked[0]))
        return outcome.findings

    def check_paths(self, paths: Targets) -> Outcome:
        """Check files and folders. Those that cannot be checked are listed in the outcome's `unchecked`."""
        workspace, outcome = Workspace(), Outcome()
        if sources := Collector(self.options, workspace, outcome).sources(paths):
            with self.running(workspace) as run:
                run.check(sources, outcome)
        return outcome

    def fix_paths(self, paths: Targets, *, diff: bool = False) -> Outcome:
        """Apply the suggestions that are safe. With `diff`, write nothing, and put a patch in the outcome."""
        from gptad_lint.lint import fix

        workspace, outcome = Workspace(), Outcome()
        sources = Collector(self.options, workspace, outcome).sources(paths)
        with self.running(workspace) as run:
            (fix.preview if diff else fix.mend)(run, sources, outcome)
        return outcome

    def review_paths(self, paths: Targets, reviewer: "Reviewer") -> Outcome:
        """Ask `reviewer` what to do with each finding, and do it."""
        from gptad_lint.lint.review import review

        workspace, outcome = Workspace(), Outcome()
        sources = Collector(self.options, workspace, outcome).sources(paths)
        with self.running(workspace) as run:
            review(run, sources, reviewer, outcome)
        return outcome

    def accept_paths(self, paths: Iterable[str | os.PathLike[str]]) -> Outcome:
        """Record the findings of these files and folders, so that later calls report only new ones."""
        from gptad_lint.lint.accept import accept_existing

        if self.options.staged or self.options.since or self.options.commit_msg:
            raise LintError("findings can be accepted only for whole pages")
        workspace, outcome, given = Workspace(), Outcome(), [absolute(path) for path in paths]
        sources = Collector(self.options, workspace, outcome).sources(given)
        with self.running(workspace) as run:
            accept_existing(run, sources, [path for path in given if path.is_dir()], outcome)
        return outcome

    def read_paths(self, paths: Targets, outcome: Outcome) -> Iterator[Page]:
        """The prose that would be checked, a file at a time. Files that have none to give are added to `outcome`."""
        return Collector(self.options, Workspace(), outcome).pages(paths)

    def profile(self, detector: str | None = None) -> Profile:
        """The profile that holds in the working directory, or what it would be with another detector."""
        file = self.options.profile or Workspace().settings(Path.cwd()).choices.profile
        return self.profiles.choose(file, detector or self.options.detector, self.options.model)
