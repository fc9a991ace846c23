"""Step through findings: apply, skip or accept each."""

from collections.abc import Callable, Sequence
from typing import Literal

from gptad_lint.core.findings import Finding, Outcome
from gptad_lint.core.rules import UNUSED_COMMENT
from gptad_lint.lint.accept import accept_some
from gptad_lint.lint.fix import write_all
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
    for checked in run.check(sources, Outcome()):
        answers: dict[Answer, list[Finding]] = {"apply": [], "skip": [], "accept": [], "quit": []}
        for finding in checked.findings:
            answers[reviewer(finding, allowed(finding))].append(finding)
            if answers["quit"]:
                break
        if answers["accept"]:
            accept_some(run, checked._replace(findings=answers["accept"]))
        write_all(run, [checked._replace(findings=answers["apply"])], outcome)
        if answers["quit"]:
            break
    run.check(sources, outcome)
