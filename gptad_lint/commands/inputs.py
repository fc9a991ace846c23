"""What the commands share: reading the command line's choices, and naming the files left unchecked."""

import sys
from argparse import Namespace

from gptad_lint import sources
from gptad_lint.findings import Outcome
from gptad_lint.report.terminal import printable


def sources_from(args: Namespace, outcome: Outcome) -> list[sources.Source]:
    if args.commit_msg:
        return sources.commit_messages(args.paths)
    if args.staged or args.since:
        return sources.changed(args.paths, args.exclude, args.since, outcome)
    return sources.gather(args.paths, args.exclude, args.stdin_filename, outcome)


def name_problems(outcome: Outcome) -> None:
    for path, reason in outcome.unchecked:
        print(printable(f"gptad-lint: error: {path}: {reason}"), file=sys.stderr)
    for path, reason in outcome.skipped:
        if reason != "excluded":
            print(printable(f"gptad-lint: skipped {path}: {reason}"), file=sys.stderr)
