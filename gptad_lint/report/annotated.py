"""For people: each finding under its source line."""

from collections.abc import Iterator

from gptad_lint.core.findings import Outcome
from gptad_lint.report.drawing import Pieces, describe, plain
from gptad_lint.report.summary import fixes, summary
from gptad_lint.report.terminal import make_console, may_be_a_terminal

WIDTH_IN_A_PIPE = 120  # columns, about those of a CI log


def paragraphs(outcome: Outcome, width: int, explain: bool) -> Iterator[Pieces]:
    if outcome.fixed:
        yield [piece for line in fixes(outcome) for piece in ((line, "green"), ("\n", ""))]
    for finding in outcome.findings:
        yield describe(finding, width, explain)
    yield [(summary(outcome), "bold" if outcome.exit_code else "green")]


def write(outcome: Outcome, explain: bool) -> None:
    """Importing rich's console, and its layout, would be a fifth of a cached run that has nothing to colour."""
    if not (outcome.files and may_be_a_terminal()):
        for pieces in paragraphs(outcome, WIDTH_IN_A_PIPE, explain):
            print(plain(pieces))
        return
    from rich.text import Text

    console = make_console()
    width = console.width if console.is_terminal and console.width else WIDTH_IN_A_PIPE
    for pieces in paragraphs(outcome, width, explain):
        console.print(Text.assemble(*pieces))
