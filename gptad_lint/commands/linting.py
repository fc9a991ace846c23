"""Linting, with or without `--fix` or `--accept-existing`, once it is known that there are files to check."""

import os
import sys
from argparse import Namespace
from contextlib import closing

from gptad_lint import fixing, profiles
from gptad_lint.files import display
from gptad_lint.findings import Outcome
from gptad_lint.lint import Linter, Options
from gptad_lint.model.machine import Request
from gptad_lint.project import cache, discovery
from gptad_lint.report.summary import count
from gptad_lint.report.terminal import printable
from gptad_lint.sources import Source


def options_from(args: Namespace) -> Options:
    return Options(
        profile=profiles.named(args.profile),
        detector=args.detector,
        model=args.model,
        request=Request(args.device, args.precision, args.threads),
        disable=frozenset(args.disable),
        enable=frozenset(args.enable),
        unused_comments=args.report_unused_comments and not args.accept_existing,
        use_accepted=not (args.accept_existing or args.show_accepted),
    )


def preview(linter: Linter, sources: list[Source], outcome: Outcome) -> None:
    linter.check(sources, outcome)
    revisions = fixing.safe_revisions(linter, sources, outcome)
    for revision in revisions:
        for line in revision.diff():
            if sys.stdout.isatty():
                print(printable(line.decode(errors="replace").rstrip("\r\n")))
            else:
                sys.stdout.buffer.write(line)
    fixable = sum(len(revision.applied) for revision in revisions)
    print(f"Would fix {fixable:,} of {count(max(fixable, len(outcome.findings)), 'finding')}.", file=sys.stderr)


def lint(sources: list[Source], args: Namespace, outcome: Outcome) -> None:
    with closing(cache.Cache(None if args.no_cache else cache.default_folder())) as store:
        linter = Linter(options_from(args), store)
        if args.fix or args.diff:
            store.fall_back_on_memory()
        if args.diff:
            preview(linter, sources, outcome)
            return
        if args.interactive:
            from gptad_lint import interactive

            sources = interactive.review(linter, sources, outcome)
        elif args.fix:
            sources = fixing.write_all(fixing.safe_revisions(linter, sources, outcome), sources, outcome)
        if args.accept_existing:
            folders = [discovery.absolute(name) for name in args.paths if os.path.isdir(name)]
            for file in linter.accept_existing(sources, folders, outcome):
                print(printable(f"Wrote {display(file)}. Commit it, and only new findings will fail."), file=sys.stderr)
        else:
            linter.check(sources, outcome)
