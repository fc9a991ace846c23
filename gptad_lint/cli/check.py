"""The default job: check the files, perhaps fix or accept what is found, and report."""

import sys
from argparse import Namespace

from gptad_lint.cli.streams import name_problems, targets, tell
from gptad_lint.core.files import display
from gptad_lint.core.findings import Outcome
from gptad_lint.lint.session import Session
from gptad_lint.report import REPORTS
from gptad_lint.report.statistics import statistics
from gptad_lint.report.summary import count, next_steps
from gptad_lint.report.terminal import printable


def print_patch(outcome: Outcome) -> None:
    if sys.stdout.isatty():
        for line in outcome.patch.splitlines():
            print(printable(line.decode(errors="replace")))
    else:
        sys.stdout.buffer.write(outcome.patch)
    fixes = len(outcome.fixed)
    tell(f"Would fix {fixes:,} of {count(max(fixes, len(outcome.findings)), 'finding')}.")


def lint(session: Session, args: Namespace) -> Outcome:
    if args.accept_existing:
        return session.accept_paths(args.paths)
    if args.interactive:
        from gptad_lint.cli.interactive import ask

        return session.review_paths(targets(args), ask)
    if args.fix or args.diff:
        return session.fix_paths(targets(args), diff=args.diff, unsafe=args.unsafe_fixes)
    return session.check_paths(targets(args))


def run(session: Session, args: Namespace) -> int:
    outcome, is_for_people = lint(session, args), REPORTS[args.format].tables == "text"
    if args.hook and is_for_people and not (outcome.findings or outcome.fixed or outcome.unchecked):
        return 0
    for file in outcome.recorded_in:
        tell(f"Wrote {display(file)}. Commit it, and only new findings will fail.")
    if args.diff:
        print_patch(outcome)
    name_problems(outcome)
    if not args.diff:
        REPORTS[args.format].writer().write(outcome, args.explain)
    if not args.diff and (unsafe := sum(finding.is_unsafe for finding in outcome.fixed)):
        tell(f"{count(unsafe, 'change')} may be wrong. Review them all with git diff before you commit.")
    elif is_for_people and not (args.diff or args.hook or args.staged or args.since):
        print(*next_steps(outcome), sep="", end="")
    if args.statistics:  # a report for programs stays as they expect it
        for line in statistics(outcome):
            print(line, file=sys.stdout if is_for_people else sys.stderr)
    return 0 if args.exit_zero and outcome.exit_code == 1 else outcome.exit_code
