"""Other versions of a sentence that are worth reading: with its sure errors mended, or a hidden word brought out."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from gptad_lint.core.candidates import Candidate
from gptad_lint.core.text import Unit, is_plain
from gptad_lint.detectors.repair.edits import EVERYDAY
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.slips import Slips

AROUND = 40  # characters on each side of a hidden word
SHORTEST = 5  # letters in one
SLASHED = re.compile(r"[A-Za-z][a-z]*(?:/[A-Za-z][a-z]*){1,2}")
POSSESSIVE = re.compile(r"([A-Za-z][a-z]+)'s")
CAPITALS = re.compile(r"[A-Z]{2,}")


class Mended:
    """A sentence with some candidates applied, which must not overlap."""

    def __init__(self, text: str, repairs: list[Candidate]) -> None:
        parts, done, shift = [], 0, 0
        self.starts, self.ends, self.shifts = [-1], [-1], [0]  # of the new words, and how far what follows has moved
        for each in sorted(repairs, key=lambda each: (each.start, each.end)):
            parts += [text[done : each.start], new := each.new or ""]
            self.starts.append(each.start + shift)
            self.ends.append(each.start + shift + len(new))
            done, shift = each.end, self.ends[-1] - each.end
            self.shifts.append(shift)
        self.text = "".join([*parts, text[done:]])

    def back(self, start: int, end: int) -> tuple[int, int] | None:
        """The same span of the sentence as it was, unless a repair stands in it."""
        at = bisect_right(self.starts, max(start, end - 1)) - 1
        return (start - self.shifts[at], end - self.shifts[at]) if self.ends[at] <= start else None


class Hidden(NamedTuple):
    """A word that may be misspelled, at `start` of its sentence, and some text that has it plainly, at `offset`."""

    start: int
    word: str
    text: str
    offset: int


def hidden_words(text: str, found: list[Unit], lexicon: Lexicon, slips: Slips) -> Iterator[Hidden]:
    """Those beside a slash or before "'s", and those in capitals that are unlikely to be an acronym or a constant."""

    def is_shouted(index: int) -> bool:
        beside = (unit.text for unit in found[max(0, index - 2) : index + 3] if unit != found[index])
        return (
            sum(bool(CAPITALS.fullmatch(each)) and lexicon.entry(each.lower()).level <= EVERYDAY for each in beside) > 1
        )

    for index, unit in enumerate(found):
        if SLASHED.fullmatch(unit.text):
            parts = list(re.finditer(r"\w+", unit.text))
            strange = [part for part in parts if not lexicon.is_usual(part[0].lower())]
        elif match := POSSESSIVE.fullmatch(unit.text):
            strange = list(re.finditer(r"\w+", match[1]))
        elif CAPITALS.fullmatch(unit.text):
            is_likely = unit.text.lower() in slips.repairs or is_shouted(index) or len(text) == len(unit.text) > 7
            strange = list(re.finditer(r"\w+", unit.text * is_likely))
        else:
            continue
        if len(strange) == 1 and len(word := strange[0][0]) >= SHORTEST and lexicon.is_strange(word.lower()):
            before, after = text[max(0, unit.start - AROUND) : unit.start], text[unit.end : unit.end + AROUND]
            before = before.partition(" ")[2] if unit.start > AROUND else before
            if word.isupper():
                before, after = (CAPITALS.sub(lambda match: match[0].lower(), each) for each in (before, after))
            shown = Unit(word.lower() if word.isupper() else word, len(before), len(before) + len(word))
            if is_plain(shown, plainly := before + shown.text + after):
                yield Hidden(unit.start + strange[0].start(), word, plainly, shown.start)
