"""Text whose every character knows where it came from."""

import re
import unicodedata
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from gptad_lint.core.text import PLACEHOLDER, STRAIGHT

Cut = tuple[int, int, str]  # replace start:end with this text
LINE_FEED = re.compile("\n")
UNEVEN_SPACE = re.compile(r"\s{2,}|[^\S ]")
INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]+")
# A letter and its combining accents, as text copied from a PDF or from a Mac's file names has them.
# Unicode's stream-safe format allows 30, since sorting a longer run takes quadratic time.
DECOMPOSED = re.compile("[^\\W\\d_][\u0300-\u036f]{1,30}")


def line_starts(text: str, end: str = "\n") -> list[int]:
    """With one more for where a line after the last would start."""
    return [0, *accumulate(len(line) + 1 for line in text.split(end))]


@dataclass(frozen=True, slots=True)
class Mapped:
    """Character i stands for `source[starts[i]:ends[i]]`: more than one character for an entity or a placeholder."""

    text: str
    starts: "array[int]"
    ends: "array[int]"

    @classmethod
    def at(cls, text: str, offset: int = 0) -> "Mapped":
        edges = array("i", range(offset, offset + len(text) + 1))
        return cls(text, edges[:-1], edges[1:])

    @classmethod
    def join(cls, parts: Iterable["Mapped"], between: str = "\n") -> "Mapped":
        """What is put between the parts stands for nothing."""
        texts: list[str] = []
        starts, ends = array("i"), array("i")
        for part in parts:
            if texts and between:
                starts.append(ends[-1] if ends else part.starts[0] if part.text else 0)
                ends.append(starts[-1])
            texts.append(part.text)
            starts += part.starts
            ends += part.ends
        return cls(between.join(texts), starts, ends)

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of this text, which is not empty, stands in the source."""
        low = self.starts[start] if start < len(self.text) else self.ends[-1]
        return low, max(low, self.ends[min(end, len(self.text)) - 1]) if end > start else low

    def through(self, outer: "Mapped") -> "Mapped":
        """For text that was taken from `outer.text`: the same, with its places in the source of `outer`."""
        spans = list(map(outer.span, self.starts, self.ends))
        return Mapped(self.text, array("i", [low for low, _ in spans]), array("i", [high for _, high in spans]))

    def __getitem__(self, part: slice) -> "Mapped":
        return Mapped(self.text[part], self.starts[part], self.ends[part])

    def cut(self, cuts: Iterable[Cut]) -> "Mapped":
        """Make the replacements. Where two overlap, the one that starts first wins."""
        texts: list[str] = []
        starts, ends = array("i"), array("i")
        done = 0
        for start, end, new in sorted(cuts, key=lambda cut: (cut[0], -cut[1])):
            if start < done or start >= end:
                continue
            texts += self.text[done:start], new
            starts += self.starts[done:start] + self.starts[start : start + 1] * len(new)
            ends += self.ends[done:start] + self.ends[end - 1 : end] * len(new)
            done = end
        if not done:
            return self
        return Mapped("".join(texts) + self.text[done:], starts + self.starts[done:], ends + self.ends[done:])

    def sub(self, pattern: re.Pattern[str], new: str = PLACEHOLDER) -> "Mapped":
        return self.cut((*match.span(), new) for match in pattern.finditer(self.text))

    def split(self, pattern: re.Pattern[str]) -> list["Mapped"]:
        """The parts between matches. A match of a group named `keep` is passed over, so that code can hide a pipe."""
        parts, done = [], 0
        for match in pattern.finditer(self.text):
            if match.lastgroup != "keep":
                parts.append(self[done : match.start()])
                done = match.end()
        return [*parts, self[done:]]

    def lines(self) -> list["Mapped"]:
        return self.split(LINE_FEED)

    def strip(self) -> "Mapped":
        return self[len(self.text) - len(self.text.lstrip()) : len(self.text.rstrip())]

    def composed(self) -> "Mapped":
        letters = DECOMPOSED.finditer(self.text)
        return self.cut((*letter.span(), unicodedata.normalize("NFC", letter[0])) for letter in letters)

    def tidy(self) -> "Mapped":
        """With straight quotes, single spaces and whole letters, so that typography and wrapping change no result."""
        even = self.sub(INVISIBLE, "").composed().sub(UNEVEN_SPACE, " ").strip()
        return Mapped(even.text.translate(STRAIGHT), even.starts, even.ends)
