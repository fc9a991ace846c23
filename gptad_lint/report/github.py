"""GitHub Actions' workflow commands, which show as annotations."""

from gptad_lint.core.findings import Outcome
from gptad_lint.report.summary import fixes, from_top, summary
from gptad_lint.report.terminal import printable


def escape(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def annotation(severity: str, message: str, **properties: object) -> str:
    escaped = {name: escape(str(value)).replace(":", "%3A").replace(",", "%2C") for name, value in properties.items()}
    return f"::{severity} {','.join(f'{name}={value}' for name, value in escaped.items())}::{escape(message)}"


def write(outcome: Outcome, explain: bool) -> None:
    """GitHub shows ten annotations a step, and logs only the message of each. So the message has the place too."""
    for each in outcome.findings:
        path, lines = from_top(each.path, outcome), {"line": each.line, "endLine": each.end_line}
        # GitHub takes columns for one line only.
        columns = {"col": each.column, "endColumn": each.end_column} if each.line == each.end_line else {}
        message = f"{path}:{each.line}:{each.column}: {each.message}"
        print(annotation(each.severity, message, file=path, **lines, **columns, title=f"gptad-lint ({each.rule})"))
    for name, reason in outcome.unchecked:
        path = from_top(name, outcome)
        print(annotation("error", f"{path}:1:1: Not checked: {reason}", file=path, title="gptad-lint"))
    print(*fixes(outcome), summary(outcome), sep="\n")
