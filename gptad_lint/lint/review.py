"""Step through findings: apply, skip or accept each."""

from collections.abc import Callable, Sequence
from typing import Literal

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.findings import Finding, Outcome, Problem
from gptad_lint.core.rules import UNUSED_COMMENT
from gptad_lint.lint.fix import Revision, write_all
from gptad_lint.lint.run import Run
from gptad_lint.lint.sources import Source

Answer = Literal["apply", "skip", "accept", "quit"]
Reviewer = Callable[[Finding, list[Answer]], Answer]  # picks one of the answers that the finding allows


def allowed(finding: Finding) -> list[Answer]:
    open_to: dict[Answer, bool] = {
        "apply": finding.suggestion is not None and not finding.pinned,
        "skip": True,
        "accept": finding.rule != UNUSED_COMMENT,
        "quit": True,
    }
    return [answer for answer, is_open in open_to.items() if is_open]


def review(run: Run, sources: Sequence[Source], reviewer: Reviewer, outcome: Outcome) -> None:
    """Each file's answers are saved once its last finding is answered, or on quitting."""
    run.store.fall_back_on_memory()
    current = list(sources)
    for checked in run.check(sources, Outcome()):
        answers: dict[Answer, list[Finding]] = {"apply": [], "skip": [], "accept": [], "quit": []}
        for finding in checked.findings:
            answers[reviewer(finding, allowed(finding))].append(finding)
            if answers["quit"]:
                break
        try:
            if answers["accept"]:
                accepted = run.accepted_for(checked.source.path.parent)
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
    run.check(current, outcome)
