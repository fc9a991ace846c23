"""Write the comment that silences one finding."""

from collections.abc import Iterator
from itertools import islice

from gptad_lint.core.findings import Edit, Finding
from gptad_lint.prose import gate
from gptad_lint.prose.document import Document, parse
from gptad_lint.prose.formats import Format

MOST_LINES = 30  # above the finding; further up, a reader would not see what the comment is about


def places(document: Document, finding: Finding) -> Iterator[int]:
    """The numbers of the lines before which the comment could go, the best first."""
    lines, at = document.source.split("\n"), document.offset(finding.line, finding.column)
    upwards = range(finding.line, max(0, finding.line - MOST_LINES), -1)

    def is_free(number: int) -> bool:
        return not any(start < document.offset(number, 1) < end for start, end in document.parsed.unbreakable)

    yield from islice((number for number in upwards if number == 1 or not lines[number - 2].strip()), 2)
    yield from islice(filter(is_free, upwards), 1)
    yield from (document.position(start)[0] for start, end in document.parsed.regions if start <= at < end)


def silencing_line(text: str, form: Format, finding: Finding) -> tuple[int, str] | None:
    """The number of a line, and what to put before it."""
    if not form.comment:
        return None
    document = parse(text, form)
    lines, at = document.source.split("\n"), document.offset(finding.line, finding.column)
    for number in dict.fromkeys(places(document, finding)):
        start, line = document.offset(number, 1), lines[number - 1]
        indent = line[: len(line) - len(line.lstrip())]
        new = indent + form.comment.format(f"gptad-lint: ignore-next {finding.rule}") + "\n"
        if gate.approve(document, [Edit(start, start, new, "comment")]):
            silenced = parse(gate.apply(document.source, [(start, start, new)]), form).silences
            if any(each.rule == finding.rule and each.span[0] <= at + len(new) < each.span[1] for each in silenced):
                return number, new
    return None
