"""The lines that the formats for people share."""

import os
from collections.abc import Iterator
from pathlib import Path

from gptad_lint.core.findings import Finding, Outcome
from gptad_lint.report.terminal import printable, printable_path

MANY_FINDINGS = 20  # more than anyone wants to mend before they have decided to keep the linter


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def location(finding: Finding) -> str:
    return f"{printable_path(finding.path)}:{finding.line}:{finding.column}"


def message(finding: Finding) -> str:
    return printable(f"In cell {finding.cell.number}: {finding.message}" if finding.cell else finding.message)


def from_top(path: str, outcome: Outcome) -> str:
    """GitHub reads a path from the top of the repository, wherever the command ran."""
    whole = Path(os.path.abspath(path))
    return whole.relative_to(outcome.root).as_posix() if outcome.root and whole.is_relative_to(outcome.root) else path


def label(finding: Finding) -> str:
    return f"{finding.rule} (warning)" if finding.severity == "warning" else finding.rule


def fixes(outcome: Outcome) -> Iterator[str]:
    for each in outcome.fixed:
        change = each.message if each.suggestion is None else f'"{each.text}" -> "{each.suggestion}"'
        yield f"{location(each)}: fixed {each.rule}: {printable(change)}"


def next_steps(outcome: Outcome) -> Iterator[str]:
    """Lines for a run that looks like a project's first."""
    if len(outcome.findings) < MANY_FINDINGS or outcome.accepted:
        return
    steps = {
        "--fix": "mend those that are sure",
        "--fix --unsafe-fixes": "apply every suggestion, to review in git diff",
        "--accept-existing": "record the rest, so that only new findings fail",
        "--statistics": "count them by rule, to make one a warning or switch it off",
    }
    if not any(finding.fixable for finding in outcome.findings):
        del steps["--fix"]
    yield "\nYou need not mend these one by one. Run the same command with:\n"
    yield from (f"  {option:22}{purpose}\n" for option, purpose in steps.items())


def summary(outcome: Outcome) -> str:
    fixable, warnings = sum(finding.fixable for finding in outcome.findings), len(outcome.findings) - outcome.errors
    found = count(len(outcome.findings), "finding") if outcome.findings else "No findings"
    notes = [
        (warnings, f"{count(outcome.errors, 'error')} and {count(warnings, 'warning')}"),
        (len(outcome.fixed), f"{len(outcome.fixed):,} fixed"),
        (fixable, f"{fixable:,} fixable with --fix"),
        (outcome.accepted, f"{outcome.accepted:,} accepted"),
        (outcome.not_english, f"{count(outcome.not_english, 'sentence')} skipped as not English"),
        (len(outcome.skipped), f"{count(len(outcome.skipped), 'file')} skipped"),
        (len(outcome.unchecked), f"{count(len(outcome.unchecked), 'file')} left unchecked"),
    ]
    extra = "".join(f"; {note}" for number, note in notes if number)
    return f"{found} in {count(outcome.files, 'file')} ({count(outcome.sentences, 'sentence')}){extra}."
