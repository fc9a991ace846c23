"""From a candidate in a sentence to a span of the source, and the text that should replace that span."""

import re
from typing import NamedTuple

from gptad_lint.core.candidates import Candidate
from gptad_lint.core.text import PLACEHOLDER, STRAIGHT, Unit, covered, units
from gptad_lint.prose.mapped import Mapped

CONTEXT_UNITS = 3
# Doubled around the edge of a link or of emphasis, these are still a slip: "see the [the guide]".
SMALL_WORDS = frozenset("a an and are as at be by for from in is of on or the to with".split())
ARTICLES = ("the", "a", "an")
LINK_OPENS = re.compile(r"[\[`]|<a\b")
WRAP = re.compile(r"\s+|\s*\n[\s>]*")  # space between two words, perhaps across the lines of a quote


class Spot(NamedTuple):
    start: int
    end: int
    suggestion: str | None  # None where markup is in the way


class Placer:
    def __init__(self, sentence: Mapped, source: str) -> None:
        self.sentence, self.source = sentence, source
        self.units = units(sentence.text)
        self.starts = [unit.start for unit in self.units]

    def covered(self, candidate: Candidate) -> tuple[int, int]:
        """The first unit that the candidate covers, and the one after the last."""
        found = covered(self.starts, candidate.start, candidate.end)
        return found.start - (not found and candidate.start < candidate.end), found.stop

    def is_part_of_unit(self, candidate: Candidate) -> bool:
        """As one word of "enable/disable" is."""
        first, last = self.covered(candidate)
        return last == first + 1 and candidate.end - candidate.start < len(self.units[first].text)

    def span(self, unit: Unit) -> tuple[int, int]:
        return self.sentence.starts[unit.start], self.sentence.ends[unit.end - 1]

    def written(self, unit: Unit) -> str:
        return self.source[slice(*self.span(unit))]

    def is_bare(self, unit: Unit) -> bool:
        return self.written(unit).translate(STRAIGHT) == unit.text

    def gap(self, index: int) -> str:
        """The source between a unit and the one before."""
        return self.source[self.span(self.units[index - 1])[1] : self.span(self.units[index])[0]]

    def is_spaced(self, index: int) -> bool:
        return 0 < index < len(self.units) and self.gap(index).isspace() and "\n" not in self.gap(index)

    def insertion(self, index: int, word: str) -> Spot:
        """Cover the neighbour that has no markup on this side, so that the word lands outside links and emphasis."""
        before, after = self.units[index - 1], self.units[index]
        if not index or (after.text[0].isalnum() and self.gap(index)[-1:].isspace()) or not before.text[0].isalnum():
            return Spot(*self.span(after), f"{word} {self.written(after)}")
        return Spot(*self.span(before), f"{self.written(before)} {word}")

    def deletion(self, first: int, last: int, repeat: bool) -> Spot:
        start, end = self.span(self.units[first])[0], self.span(self.units[last - 1])[1]
        bare = all(map(self.is_bare, self.units[first:last])) and all(
            self.gap(at).isspace() for at in range(first + 1, last)
        )
        kept = self.units[2 * first - last if repeat else first - 1]
        opening, closing = self.span(kept)[0], self.span(self.units[first - 1])[1]
        before = Spot(opening, end, self.source[opening:closing]) if bare and WRAP.fullmatch(self.gap(first)) else None
        if before and self.is_spaced(first) and kept.text != PLACEHOLDER:
            return before
        if bare and self.is_spaced(last):  # the line break or the markup before it stays
            first_shown = opening if repeat else start
            suggestion = self.source[first_shown:start] + self.written(self.units[last])
            return Spot(first_shown, self.span(self.units[last])[1], suggestion)
        return before or Spot(start, end, None)

    def replacement(self, first: int, last: int, new: str | None) -> Spot:
        old = self.units[first:last]
        start, end = self.span(old[0])[0], self.span(old[-1])[1]
        gaps = [self.gap(index) for index in range(first + 1, last)]
        if new is None or not all(map(self.is_bare, old)) or any(gap.strip() for gap in gaps):
            return Spot(start, end, None)
        if "’" in self.source[start:end]:
            new = new.replace("'", "’")
        return Spot(start, end, new.replace(" ", next(filter(None, gaps), " "), 1))

    def spot(self, candidate: Candidate) -> Spot:
        first, last = self.covered(candidate)
        if candidate.start == candidate.end and candidate.new:
            return self.insertion(first, candidate.new.strip())
        if candidate.new == "":
            return self.deletion(first, last, candidate.rule == "repeated-word")
        if self.is_part_of_unit(candidate):
            start, end = self.sentence.span(candidate.start, candidate.end)
            is_bare = self.source[start:end] == self.sentence.text[candidate.start : candidate.end]
            return Spot(start, end, candidate.new if is_bare else None)
        return self.replacement(first, last, candidate.new)

    def both_copies(self, candidate: Candidate) -> range:
        """The units of a candidate, with those that it repeats."""
        first, last = self.covered(candidate)
        return range(2 * first - last if candidate.rule == "repeated-word" else first, last)

    def is_one_run(self, candidate: Candidate) -> bool:
        """Whether only white space stands between its words in the source."""
        indexes = self.both_copies(candidate)
        return all(self.is_bare(self.units[at]) for at in indexes) and not any(
            self.gap(at).strip() for at in indexes[1:]
        )

    def is_at_a_title(self, candidate: Candidate) -> bool:
        """A link's text may be a title, which takes an article or none whatever its first word is."""
        first, last = self.covered(candidate)
        if not 0 < last < len(self.units) or not LINK_OPENS.search(self.gap(last)):
            return False
        if candidate.rule == "missing-word":
            return (candidate.new or "").strip() in ARTICLES and self.units[last].text[0].isupper()
        is_alone = first > 0 and self.units[first - 1].text.lower() not in ARTICLES
        return candidate.rule == "extra-word" and self.units[first].text == "the" and is_alone

    def is_explained_by_markup(self, candidate: Candidate) -> bool:
        """A word may come again as the start of a label, "open **Open Recent**", or after an icon that has no text."""
        if candidate.rule != "repeated-word":
            return False
        first, last = self.covered(candidate)
        is_small, gap = SMALL_WORDS.issuperset(unit.text for unit in self.units[first:last]), self.gap(first)
        return not WRAP.fullmatch(gap) and (not is_small or (gap[:1].isspace() and gap[-1:].isspace()))

    def context(self, candidate: Candidate) -> str:
        first, last = self.covered(candidate)
        around = self.units[max(0, first - CONTEXT_UNITS) : last + CONTEXT_UNITS]
        return self.sentence.text[around[0].start : around[-1].end]
