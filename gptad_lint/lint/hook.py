"""Under a hook, a page's old warnings would be noise on every commit."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from gptad_lint.core.errors import LintError
from gptad_lint.core.findings import Finding
from gptad_lint.project.changes import Change, Changes
from gptad_lint.project.workspace import Workspace


def is_news(finding: Finding, change: Change | None) -> bool:
    if finding.severity == "error":
        return True
    return bool(change and (not change.lines or change.lines.touch(range(finding.line, finding.end_line + 1))))


def drop_old_warnings(workspace: Workspace, by_path: Sequence[tuple[Path, list[Finding]]]) -> None:
    """They are those off the staged lines. For a push or a range, pre-commit says where that starts."""
    warned = {path.resolve(): found for path, found in by_path if any(each.severity == "warning" for each in found)}
    since = os.environ.get("PRE_COMMIT_FROM_REF") or None
    changes_in = cache(lambda repository: Changes(repository, since, warned.__contains__))
    for path, found in warned.items():
        with suppress(LintError):  # where git cannot tell, all are shown
            if repository := workspace.repository(path.parent):
                found[:] = [each for each in found if is_news(each, changes_in(repository).files.get(path))]
