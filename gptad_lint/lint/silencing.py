"""Write the comment that silences one finding."""

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.findings import Finding
from gptad_lint.prose.document import Document, parse
from gptad_lint.prose.formats import Format

MOST_LINES = 30  # above the finding


def blocks(document: Document) -> list[tuple[str, str]]:
    return [(block.kind, block.text.text) for block in document.parsed.blocks]


def silencing_line(text: str, form: Format, finding: Finding) -> tuple[int, str] | None:
    """The number of a line, and what to put before it. Each place is tried by parsing, so none breaks the page."""
    before = parse(text, form)
    lines, first = before.source.split("\n"), max(1, finding.line - MOST_LINES)
    after_gaps = [
        number for number in range(finding.line, first - 1, -1) if number == 1 or not lines[number - 2].strip()
    ]
    at = before.line_starts[finding.line - 1] + finding.column - 1
    for number in dict.fromkeys([*after_gaps[:2], finding.line]):
        start, line = before.line_starts[number - 1], lines[number - 1]
        new = (
            line[: len(line) - len(line.lstrip())]
            + form.comment.format(f"gptad-lint: ignore-next {finding.rule}")
            + "\n"
        )
        try:
            after = parse(before.source[:start] + new + before.source[start:], form)
        except UncheckableError:
            continue
        spans = (each.span for each in after.silences if each.rule == finding.rule)
        covers = any(low <= at + len(new) < high for low, high in spans)
        if covers and blocks(after) == blocks(before) and not line.startswith("#!"):
            return number, new
    return None
