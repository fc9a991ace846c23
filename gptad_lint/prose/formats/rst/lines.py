"""Lines for docutils' state machine that remember where they stand in the source.

docutils only ever trims a line from the left, except when it cuts a table into cells. So it is enough to know
where each line ends. That offset rides in the slot that docutils keeps for the line's number.
"""

from itertools import accumulate
from typing import Any

from docutils.statemachine import StringList
from docutils.utils import column_indices

from gptad_lint.prose.mapped import Cut, Mapped

PAD = "\0"  # what docutils puts after each wide character in a table


def expand_tabs(line: Mapped) -> Mapped:
    cuts: list[Cut] = []
    added = 0
    at = line.text.find("\t")
    while at >= 0:
        width = 8 - (at + added) % 8
        cuts.append((at, at + 1, " " * width))
        added += width - 1
        at = line.text.find("\t", at + 1)
    return line.cut(cuts)


class Lines(StringList):
    def get_2D_block(self, top: int, left: int, bottom: int, right: int, strip_indent: bool = True) -> Any:
        pieces = super().get_2D_block(top, left, bottom, right, False).data
        cell = super().get_2D_block(top, left, bottom, right, strip_indent)
        for index, (line, piece) in enumerate(zip(self.data[top:bottom], pieces, strict=True)):
            columns = column_indices(line)
            after = line[(columns[left] if left < len(columns) else left) + len(piece) :]
            cell.items[index] = ("", cell.items[index][1] - len(after.replace(PAD, "")))
        return cell


def prepare(source: list[Mapped]) -> tuple[Mapped, Lines]:
    """The text as docutils will see it, and its lines."""
    trimmed = [expand_tabs(line[: len(line.text.rstrip())]) for line in source]
    items = [("", end - 1) for end in accumulate(len(line.text) + 1 for line in trimmed)]
    return Mapped.join(trimmed), Lines([line.text for line in trimmed], items=items)


def locate(text: Mapped, lines: StringList) -> list[Mapped]:
    return [
        text[end - len(line.replace(PAD, "")) : end] for line, (_, end) in zip(lines.data, lines.items, strict=True)
    ]
