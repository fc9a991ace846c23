"""From our lines and columns to the editor's. It counts other units, and also ends a line at a lone carriage return."""

import re
from bisect import bisect_right
from collections.abc import Callable

from lsprotocol import types

from gptad_lint.core.findings import Finding
from gptad_lint.core.text import with_line_feeds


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
        offset = self.own_starts[line - 1] + column - 1
        index = bisect_right(self.starts, offset) - 1
        return types.Position(index, self.measure(self.text[self.starts[index] : offset]))

    def of(self, finding: Finding) -> types.Range:
        return types.Range(self.at(finding.line, finding.column), self.at(finding.end_line, finding.end_column))

    def edit(self, place: types.Range, new: str) -> types.TextEdit:
        return types.TextEdit(place, with_line_feeds(new).replace("\n", self.line_end))
