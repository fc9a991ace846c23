"""For people: each finding under its source line."""

from gptad_lint.core.findings import Outcome
from gptad_lint.report.summary import fixes, summary
from gptad_lint.report.terminal import make_console


def write(outcome: Outcome, explain: bool) -> None:
    if not outcome.files:  # importing rich would double the time of such a run
        print(summary(outcome))
        return
    from gptad_lint.report.drawing import describe

    console = make_console()
    width = console.width if console.is_terminal and console.width else 120
    for line in fixes(outcome):
        console.print(line, style="green")
    if outcome.fixed:
        console.print()
    for finding in outcome.findings:
        # Without colour, rich would only spend as long again on laying the same lines out.
        drawn = describe(finding, width, explain)
        if console.color_system:
            console.print(drawn, end="\n\n")
        else:
            print(drawn.plain, end="\n\n")
    console.print(summary(outcome), style="bold" if outcome.exit_code else "green")
