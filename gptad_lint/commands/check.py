"""The default job: check the files and report."""

import importlib
from argparse import Namespace

from gptad_lint import profiles
from gptad_lint.commands.inputs import name_problems, sources_from
from gptad_lint.findings import Outcome

MODULES = {"rich": "annotated", "json": "as_json"}


def report(outcome: Outcome, args: Namespace) -> None:
    # With nothing to draw, the two formats for people are the same, and rich need not be imported.
    name = "concise" if args.format == "rich" and not outcome.files else args.format
    module = importlib.import_module(f"gptad_lint.report.{MODULES.get(name, name)}")
    module.write(outcome, **({"explain": args.explain} if name in MODULES else {}))


def run(args: Namespace) -> int:
    if profile := profiles.named(args.profile):
        profiles.read(profile)  # a fault is reported even if there is nothing to check
    outcome = Outcome()
    sources = sources_from(args, outcome)
    if sources or args.accept_existing:
        from gptad_lint.commands import linting  # half the time of a run that has no files

        linting.lint(sources, args, outcome)
    name_problems(outcome)
    if not args.diff:
        report(outcome, args)
    return outcome.exit_code
