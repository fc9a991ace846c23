"""Notice an `include` that matches nothing. With a mistyped one, every run would pass."""

from collections.abc import Collection
from pathlib import Path

from gptad_lint.core.files import display
from gptad_lint.core.findings import Outcome, Problem
from gptad_lint.project import discovery
from gptad_lint.project.patterns import Patterns
from gptad_lint.project.settings import Settings
from gptad_lint.project.workspace import Workspace
from gptad_lint.prose import formats


def unmatched(workspace: Workspace, include: Patterns, seen: Collection[Path]) -> list[str]:
    """The folder is listed only if the files of this run do not settle it."""
    if lines := include.unmatched(seen):
        suffixes = ("",) if workspace.settings(include.folder).formats else tuple(formats.BY_SUFFIX)
        lines = Patterns(include.folder, lines).unmatched(discovery.files_in(workspace, include.folder, [], suffixes))
    return lines


def check_include(workspace: Workspace, settings: Settings, seen: set[Path], outcome: Outcome) -> None:
    """For settings whose `include` has left a file out. The run fails if none of its patterns matches anything."""
    idle = [(include, line) for include in settings.include for line in unmatched(workspace, include, seen)]
    is_all = len(idle) == sum(len(include.positive_lines) for include in settings.include)
    for include, line in idle:
        folder = "" if display(include.folder) == "." else f" under {display(include.folder)}/"
        problem = Problem(display(settings.tables[-1].file), f'include matches no file{folder} with "{line}"')
        (outcome.unchecked if is_all else outcome.skipped).append(problem)
