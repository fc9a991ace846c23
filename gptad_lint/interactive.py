"""Step through findings: apply, skip or accept each."""

import sys
from collections.abc import Sequence

from gptad_lint.errors import UncheckableError
from gptad_lint.findings import UNUSED_COMMENT, Finding, Outcome, Problem
from gptad_lint.fixing import Revision, write_all
from gptad_lint.lint import Linter
from gptad_lint.report import annotated
from gptad_lint.report.terminal import make_console
from gptad_lint.sources import Source

ANSWERS = {"y": "apply", "yes": "apply", "n": "skip", "no": "skip", "s": "skip", "": "skip", "a": "accept", "q": "quit"}


def ask(finding: Finding) -> str:
    options = ["apply"] * (finding.suggestion is not None and not finding.pinned) + ["skip"]
    options += ["accept"] * (finding.rule != UNUSED_COMMENT) + ["quit"]
    keys = {"apply": "[y] apply", "skip": "[n] skip", "accept": "[a] accept as it is", "quit": "[q] quit"}
    while True:
        print(f"{', '.join(keys[option] for option in options)}: ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        typed = line.strip().lower() if line else "quit"
        if (answer := ANSWERS.get(typed, typed)) in options:
            print(file=sys.stderr)
            return answer


def review(linter: Linter, sources: Sequence[Source], outcome: Outcome) -> list[Source]:
    """Each file's answers are saved once its last finding is answered, or on quitting."""
    console = make_console(stderr=True)
    current = list(sources)
    for checked in linter.check(sources, Outcome()):
        answers: dict[str, list[Finding]] = {"apply": [], "skip": [], "accept": [], "quit": []}
        for finding in checked.findings:
            console.print(annotated.describe(finding, console.width, explain=False))
            if finding.pinned and finding.suggestion:
                console.print("A link, an anchor or a table's layout depends on this text, so edit it yourself.")
            answers[ask(finding)].append(finding)
            if answers["quit"]:
                break
        try:
            if answers["accept"]:
                accepted = linter.accepted_for(checked.source)
                accepted.add(checked.source.path, answers["accept"])
                accepted.save()
            if answers["apply"]:
                revision = Revision.begin(checked)
                revision.apply(answers["apply"])
                current = write_all([revision], current, outcome)
        except UncheckableError as error:
            outcome.unchecked.append(Problem(checked.source.name, str(error)))
        if answers["quit"]:
            break
    return current
