"""Gather a block's text from left to right, for the scanners that read a whole source in one pass."""

from array import array

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.blocks import Kind, Parsed
from gptad_lint.prose.mapped import Mapped


class Run:
    def __init__(self, source: str, parsed: Parsed, kind: Kind, is_doubtful: bool = False) -> None:
        """`kind` is that of each of its blocks, unless another is given for one."""
        self.source, self.parsed, self.is_doubtful = source, parsed, is_doubtful
        self.usual = self.kind = kind
        self.texts: list[str] = []
        self.starts, self.ends = array("i"), array("i")

    @property
    def is_empty(self) -> bool:
        return not self.texts

    def keep(self, start: int, end: int) -> None:
        if start < end and (self.texts or not self.source[start:end].isspace()):
            self.texts.append(self.source[start:end])
            self.starts.extend(range(start, end))
            self.ends.extend(range(start + 1, end + 1))

    def put(self, start: int, end: int, character: str = PLACEHOLDER) -> None:
        if self.texts or not character.isspace():
            self.texts.append(character)
            self.starts.append(start)
            self.ends.append(end)

    def put_formula(self, start: int, end: int, mark: int | None) -> None:
        """A displayed one holds the mark that follows it in its sentence, and `mark` is where that stands."""
        self.parsed.unseen.append((start, end))
        self.put(start, end if mark is None else mark)
        if mark is not None:
            self.put(mark, end, self.source[mark])

    def flush(self, next_kind: Kind | None = None) -> None:
        text = Mapped("".join(self.texts), self.starts, self.ends).strip()
        if text.text.strip(f"{PLACEHOLDER} \n\t"):
            self.parsed.add(text, self.kind)
            if self.is_doubtful:
                self.parsed.doubt(text)
        self.texts, self.starts, self.ends, self.kind = [], array("i"), array("i"), next_kind or self.usual
