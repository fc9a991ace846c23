"""A sentence as units: words, names, placeholders and runs of punctuation."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gptad_lint.core.text import Unit, is_plain, touches_code, units
from gptad_lint.detectors.english import Phrase

WINDOW_UNITS = 96  # the tagger is trained on no longer sentence
WINDOW_BYTES = 900  # a token is at least a byte, so a window fits GPT-2's context, with room for an edit
OVERLAP = 8  # units of context at each edge of a window, which its neighbour judges
LONGEST_UNIT = 50  # bytes; a longer one is no word, and is passed over
WORD_OR_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:'s)?")


class TokenizedSentence(NamedTuple):
    text: str
    units: list[Unit]
    words: Phrase  # the units in lower case
    is_plain: list[bool]  # which units are ordinary words, and so may be edited

    @classmethod
    def of(cls, text: str, found: list[Unit] | None = None) -> "TokenizedSentence":
        found = units(text) if found is None else found
        words = tuple(unit.text.lower() for unit in found)
        return cls(text, found, words, [is_plain(unit, text) for unit in found])

    def has_space_before(self, index: int) -> bool:
        return 0 < index < len(self.units) and self.units[index - 1].end < self.units[index].start

    def word_after(self, index: int) -> str:
        """The next word, if it is a plain one and only a space parts the two."""
        return self.words[index + 1] if self.has_space_before(index + 1) and self.is_plain[index + 1] else ""

    def stands_alone(self, index: int) -> bool:
        """Whether the word is no part of a hyphenated compound."""
        return "-" not in self.words[max(index - 1, 0) : index + 2]

    def is_in_prose(self, index: int) -> bool:
        """Whether it is a word or a name in any letter case, and no part of a compound or of something code-like."""
        unit = self.units[index]
        is_compound = "-" in (self.text[unit.start - 1 : unit.start], self.text[unit.end : unit.end + 1])
        return not is_compound and bool(WORD_OR_NAME.fullmatch(unit.text)) and not touches_code(unit, self.text)

    def spaced_unit(self, index: int) -> str:
        """With one space before it, if it has any."""
        return f" {self.units[index].text}" if self.has_space_before(index) else self.units[index].text

    def spaced_units(self) -> list[str]:
        return list(map(self.spaced_unit, range(len(self.units))))


class Window(NamedTuple):
    """Units `first` to `last` of a sentence are read together, and those in `judged` get their scores from that."""

    first: int
    last: int
    judged: range


def windows(found: list[Unit]) -> Iterator[Window]:
    """Nearly every sentence is one window."""
    sizes = [len(unit.text.encode()) + 1 for unit in found]
    first = done = 0
    while done < len(found):
        last, total = first, 0
        while last < min(len(found), first + WINDOW_UNITS) and sizes[last] <= min(LONGEST_UNIT, WINDOW_BYTES - total):
            total += sizes[last]
            last += 1
        ends_run = last == len(found) or sizes[last] > LONGEST_UNIT
        if last > done:
            yield Window(first, last, range(done, last if ends_run else last - OVERLAP))
        first, done = (last + 1, last + 1) if ends_run else (last - 2 * OVERLAP, last - OVERLAP)
