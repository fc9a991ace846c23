"""Linting, with or without `--fix` or `--accept-existing`."""

import importlib
import os
import sys
from argparse import Namespace
from contextlib import closing

from gptad_lint import fixing, profiles
from gptad_lint.commands.inputs import name_problems, sources_from
from gptad_lint.files import display
from gptad_lint.findings import Outcome
from gptad_lint.lint import Linter, Options
from gptad_lint.model.machine import Request
from gptad_lint.project import cache, discovery
from gptad_lint.report.summary import count
from gptad_lint.report.terminal import printable
from gptad_lint.sources import Source

MODULES = {"rich": "annotated", "json": "as_json"}


def options_from(args: Namespace) -> Options:
    profile = profiles.named(args.profile)
    if profile:
        profiles.read(profile)  # a fault is reported even if there is nothing to check
    return Options(
        profile=profile,
        detector=args.detector,
        model=args.model,
        request=Request(args.device, args.precision, args.threads),
        disable=frozenset(args.disable),
        enable=frozenset(args.enable),
        unused_comments=args.report_unused_comments and not args.accept_existing,
        use_accepted=not (args.accept_existing or args.show_accepted),
    )


def report(outcome: Outcome, args: Namespace) -> None:
    # With nothing to draw, the two formats for people are the same, and rich need not be imported.
    name = "concise" if args.format == "rich" and not outcome.files else args.format
    module = importlib.import_module(f"gptad_lint.report.{MODULES.get(name, name)}")
    module.write(outcome, **({"explain": args.explain} if name in MODULES else {}))


def preview(linter: Linter, sources: list[Source], outcome: Outcome) -> int:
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
    name_problems(outcome)
    return outcome.exit_code


def run(args: Namespace) -> int:
    outcome, options = Outcome(), options_from(args)
    sources = sources_from(args, outcome)
    with closing(cache.Cache(cache.default_folder() if sources and not args.no_cache else None)) as store:
        linter = Linter(options, store)
        if args.diff:
            return preview(linter, sources, outcome)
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
    name_problems(outcome)
    report(outcome, args)
    return outcome.exit_code
