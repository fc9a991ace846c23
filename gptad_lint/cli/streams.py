"""What the jobs share: reading standard input, and naming on standard error the files left unchecked."""

import sys
from argparse import Namespace
from collections import defaultdict
from pathlib import Path

from gptad_lint.core.errors import LintError
from gptad_lint.core.findings import Outcome, Problem
from gptad_lint.lint.collect import Supplied, Target
from gptad_lint.prose import formats
from gptad_lint.report.terminal import printable

MOST_LINES = 10  # on skipped files
MOST_ALIKE = 3  # files named for one reason. Many projects have dozens of templates, and would see them on every run.


def targets(args: Namespace) -> list[Target]:
    found: list[Target] = [name for name in args.paths if name != "-"]
    if "-" in args.paths:
        if sys.stdin is None:
            raise LintError("standard input is closed")
        path = Path(args.stdin_filename) if args.stdin_filename else None
        found.append(Supplied(path, sys.stdin.buffer.read(formats.for_text(path or Path(formats.UNNAMED)).largest + 1)))
    return found


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


def grouped(skipped: list[Problem]) -> list[tuple[list[str], str]]:
    """The paths that each line stands for, and its reason."""
    by_reason = defaultdict(list)
    for path, reason in skipped:
        by_reason[reason].append(path)
    lines = []
    for reason, paths in by_reason.items():
        lines += [(paths, reason)] if len(paths) > MOST_ALIKE else [([path], reason) for path in paths]
    return lines


def name_problems(outcome: Outcome) -> None:
    for path, reason in outcome.unchecked:
        tell(f"gptad-lint: error: {path}: {reason}")
    lines = grouped([problem for problem in outcome.skipped if problem.reason != "excluded"])
    for (first, *others), reason in lines[:MOST_LINES]:
        tell(f"gptad-lint: skipped {first}{f' and {len(others):,} more' if others else ''}: {reason}")
    if left := sum(len(paths) for paths, _ in lines[MOST_LINES:]):
        tell(f"gptad-lint: skipped {left:,} more, which --format json lists")
