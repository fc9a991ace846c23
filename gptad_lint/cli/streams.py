"""What the jobs share: reading standard input, and naming on standard error the files left unchecked."""

import sys
from argparse import Namespace
from pathlib import Path

from gptad_lint.core.errors import LintError
from gptad_lint.core.findings import Outcome
from gptad_lint.lint.collect import NEEDS_CODE, Supplied, Target
from gptad_lint.prose import formats
from gptad_lint.report.terminal import printable

MOST_NAMED = 10
MOST_TEMPLATES = 3  # files of HTML that are named. Many projects have dozens, and would see them on every run.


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


def name_problems(outcome: Outcome) -> None:
    for path, reason in outcome.unchecked:
        tell(f"gptad-lint: error: {path}: {reason}")
    skipped = [problem for problem in outcome.skipped if problem.reason != "excluded"]
    if len(templates := [problem.path for problem in skipped if problem.reason == NEEDS_CODE]) > MOST_TEMPLATES:
        tell(f"gptad-lint: skipped {templates[0]} and {len(templates) - 1:,} more: {NEEDS_CODE}")
        skipped = [problem for problem in skipped if problem.reason != NEEDS_CODE]
    for path, reason in skipped[:MOST_NAMED]:
        tell(f"gptad-lint: skipped {path}: {reason}")
    if len(skipped) > MOST_NAMED:
        tell(f"gptad-lint: skipped {len(skipped) - MOST_NAMED:,} more, which --format json lists")
