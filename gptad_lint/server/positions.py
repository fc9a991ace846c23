"""From our lines and columns to the editor's. It counts other units, and also ends a line at a lone carriage return."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable

from lsprotocol import types

from gptad_lint.core.findings import Finding
from gptad_lint.core.text import with_line_feeds


def lines_of(text: str) -> list[str]:
    """As the editor has them, each with its line end."""
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)


class Positions:
    def __init__(self, text: str, measure: Callable[[str], int]) -> None:
        """`measure` gives the length of some text in the units that the editor agreed on."""
        self.text, self.measure = text, measure
        self.own_starts = [
            int(text.startswith("\ufeff")),
            *(end.end() for end in re.finditer("\n" if "\n" in text else "\r", text)),
        ]
        self.starts = [0, *(end.end() for end in re.finditer("\r\n?|\n", text))]
        self.line_end = next((end[0] for end in re.finditer("\r\n?|\n", text)), "\n")

    def at(self, line: int, column: int) -> types.Position:
        return self.at_offset(self.own_starts[line - 1] + column - 1)

    def at_offset(self, offset: int) -> types.Position:
        index = bisect_right(self.starts, offset) - 1
        return types.Position(index, self.measure(self.text[self.starts[index] : offset]))

    def own_place(self, offset: int) -> tuple[int, int]:
        """Our line and column."""
        line = bisect_right(self.own_starts, offset)
        return line, offset - self.own_starts[line - 1] + 1

    def offset_of(self, position: types.Position) -> int:
        """Past the end of a line or of the text, it is that end."""
        if position.line >= len(self.starts):
            return len(self.text)
        start, line = self.starts[position.line], "".join(lines_of(self.text)[position.line :][:1]).rstrip("\r\n")
        return start + bisect_left(range(len(line)), position.character, key=lambda count: self.measure(line[:count]))

    def after(self, change: types.TextDocumentContentChangeEvent) -> str:
        if not isinstance(change, types.TextDocumentContentChangePartial):
            return change.text
        start, end = self.offset_of(change.range.start), self.offset_of(change.range.end)
        return self.text[:start] + change.text + self.text[end:]

    def of(self, finding: Finding) -> types.Range:
        return types.Range(self.at(finding.line, finding.column), self.at(finding.end_line, finding.end_column))

    def of_lines(self, first: int, stop: int) -> types.Range:
        """Of the editor's lines, counted from 0, with their line ends."""
        start, end = (self.starts[line] if line < len(self.starts) else len(self.text) for line in (first, stop))
        return types.Range(self.at_offset(start), self.at_offset(end))

    def edit(self, place: types.Range, new: str) -> types.TextEdit:
        return types.TextEdit(place, with_line_feeds(new).replace("\n", self.line_end))
