"""GitHub Actions' workflow commands, which show as annotations."""

from gptad_lint.core.findings import Outcome
from gptad_lint.report.summary import fixes, summary
from gptad_lint.report.terminal import printable


def escape(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def annotation(message: str, **properties: object) -> str:
    escaped = {name: escape(str(value)).replace(":", "%3A").replace(",", "%2C") for name, value in properties.items()}
    return f"::error {','.join(f'{name}={value}' for name, value in escaped.items())}::{escape(message)}"


def write(outcome: Outcome, explain: bool) -> None:
    for each in outcome.findings:
        line, column, end_line, end_column = each.place
        columns = (
            {"col": column, "endColumn": end_column} if line == end_line else {}
        )  # GitHub takes them for one line only
        print(
            annotation(
                each.message, file=each.path, line=line, endLine=end_line, **columns, title=f"gptad-lint ({each.rule})"
            )
        )
    for path, reason in outcome.unchecked:
        print(annotation(f"Not checked: {reason}", file=path, title="gptad-lint"))
    print(*fixes(outcome), summary(outcome), sep="\n")
