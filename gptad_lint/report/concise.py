"""One line for each finding."""

from gptad_lint.core.findings import Outcome
from gptad_lint.report.summary import fixes, label, location, message, summary


def write(outcome: Outcome, explain: bool) -> None:
    lines = [f"{location(each)}: {label(each)}: {message(each)}" for each in outcome.findings]
    print(*fixes(outcome), *lines, summary(outcome), sep="\n")
