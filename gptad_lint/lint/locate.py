"""From a candidate in a sentence to a span of the source, and the edit that it suggests there."""

import re
from bisect import bisect_left
from typing import NamedTuple

from gptad_lint.core.candidates import Candidate
from gptad_lint.core.findings import Edit
from gptad_lint.core.rules import MECHANICS
from gptad_lint.core.text import PLACEHOLDER, STRAIGHT, Unit, covered, units
from gptad_lint.detectors.english.words import ARTICLES
from gptad_lint.prose.blocks import CLOSING_MARKUP, WORD_GAP
from gptad_lint.prose.mapped import Mapped

CONTEXT_UNITS = 3
# Doubled around the edge of a link or of emphasis, these are still a slip: "see the [the guide]".
EASILY_DOUBLED = frozenset("a an and are as at be by for from in is of on or the to with".split())
HARD_BREAK = re.compile(r"(?i)<br\b|(?: {2}|\\)\n")
LINK_OPENS = re.compile(r"[\[`]|<a\b")


class Spot(NamedTuple):
    """What a finding shows. An edit that only inserts or deletes is shown with a word beside it."""

    start: int
    end: int
    edit: Edit | None


def is_word(unit: Unit) -> bool:
    return unit.text[0].isalnum() or unit.text == PLACEHOLDER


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

    def follows_directly(self, index: int) -> bool:
        """Whether only space or a line break parts a unit from the one before."""
        return bool(self.gap(index) and WORD_GAP.fullmatch(self.gap(index)))

    def insertion(self, index: int, word: str) -> Spot:
        """Cover the neighbour that has no markup on this side, so that the word lands outside links and emphasis."""
        before, after = self.units[index - 1], self.units[index]
        if not index or (after.text[0].isalnum() and self.gap(index)[-1:].isspace()) or not before.text[0].isalnum():
            start, end = self.span(after)
            return Spot(start, end, Edit(start, start, f"{word} "))
        start, end = self.span(before)
        return Spot(start, end, Edit(end, end, f" {word}"))

    def deletion(self, first: int, last: int, repeat: bool) -> Spot:
        """The words go with the space on one side of them. A line break goes only if neither side has a plain space."""
        start, end = self.span(self.units[first])[0], self.span(self.units[last - 1])[1]
        kept = self.units[2 * first - last if repeat else first - 1]
        opening, closing = self.span(kept)[0], self.span(self.units[first - 1])[1]
        with_word_before = Spot(opening, end, Edit(closing, end, ""))
        if self.is_spaced(first) and kept.text != PLACEHOLDER:
            return with_word_before
        if self.is_spaced(last):
            next_start, next_end = self.span(self.units[last])
            return Spot(opening if repeat else start, next_end, Edit(start, next_start, ""))
        return with_word_before if self.follows_directly(first) else Spot(start, end, None)

    def replacement(self, candidate: Candidate, new: str) -> Spot:
        start, end = self.sentence.span(candidate.start, candidate.end)
        old = self.sentence[candidate.start : candidate.end]
        for at in range(len(old.text) - 1):
            if old.ends[at] < old.starts[at + 1] and " " not in old.text[at : at + 2]:  # as in "e[x]tract"
                return Spot(start, end, None)
        return Spot(start, end, Edit(start, end, new.replace("'", "’") if "’" in self.source[start:end] else new))

    def after_markup(self, at: int) -> int:
        """Where a mark goes that is put before that character: outside any link or emphasis that ends there."""
        if at < len(self.sentence.text):
            return self.sentence.starts[at]
        closing = CLOSING_MARKUP.match(self.source, self.sentence.ends[-1])
        return closing.end() if closing else self.sentence.ends[-1]

    def of_marks(self, candidate: Candidate) -> Spot:
        """It shows the word before the marks. For a hyphen or an opening bracket, it shows the word after them."""
        text, new = self.sentence.text, candidate.new
        start, end = self.sentence.span(candidate.start, candidate.end)
        if candidate.start == candidate.end:
            start = end = self.after_markup(candidate.start)
        for at in range(max(1, candidate.start), min(candidate.end, len(text) - 1)):
            low, high = self.sentence.ends[at - 1], self.sentence.starts[at + 1]
            if text[at] == " " and WORD_GAP.fullmatch(self.source[low:high]):  # a line break goes as a space would
                start, end = min(start, low), max(end, high)
            elif text[at] == " " and "\n" in self.source[low:high]:
                new = None
        opens = text[candidate.start : candidate.end].startswith("(")
        first, last = (bisect_left(self.starts, at) for at in (candidate.start, candidate.end))
        before = list(filter(is_word, self.units[max(0, first - 2) : first]))[-1:]
        after = list(filter(is_word, self.units[last : last + 1]))
        shown = after if opens else before + after if candidate.rule == "hyphen" else before
        edges = [start, end, *(edge for unit in shown for edge in self.span(unit))]
        return Spot(min(edges), max(edges), None if new is None else Edit(start, end, new))

    def spot(self, candidate: Candidate) -> Spot:
        is_in_a_word = self.sentence.text[candidate.start : candidate.end][:1].isalnum()
        if candidate.rule in MECHANICS and not is_in_a_word:
            return self.of_marks(candidate)
        first, last = self.covered(candidate)
        if candidate.start == candidate.end and candidate.new:
            return self.insertion(first, candidate.new.strip())
        if candidate.new == "":
            return self.deletion(first, last, candidate.rule == "repeated-word")
        if candidate.new:
            return self.replacement(candidate, candidate.new)
        if self.is_part_of_unit(candidate):
            return Spot(*self.sentence.span(candidate.start, candidate.end), None)
        return Spot(self.span(self.units[first])[0], self.span(self.units[last - 1])[1], None)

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
        is_small, gap = EASILY_DOUBLED.issuperset(unit.text for unit in self.units[first:last]), self.gap(first)
        if self.gap(first).strip() and self.units[first].text[0].isupper():  # a comment's next line starts afresh
            return True
        return not self.follows_directly(first) and (not is_small or (gap[:1].isspace() and gap[-1:].isspace()))

    def is_across_markup(self, candidate: Candidate) -> bool:
        """Whether a line break, the end of a label or the start of a title does what the candidate would do."""
        first, last = self.covered(candidate)
        if candidate.rule == "name-case":  # alone in a link, a name in lower case is that of a package
            is_lower = self.units[first].text.islower()
            return is_lower and bool(LINK_OPENS.search(self.gap(first))) and not self.is_spaced(last)
        if candidate.rule == "capital":
            is_lowered = (candidate.new or "").islower()
            return (
                is_lowered
                and first > 0
                and bool(self.gap(first).strip() or self.gap(min(last, len(self.units) - 1)).strip())
            )
        if candidate.rule == "comma" and candidate.start == candidate.end:
            return bool(HARD_BREAK.search(self.gap(first)))
        return False

    def context(self, candidate: Candidate) -> str:
        first, last = self.covered(candidate)
        around = self.units[max(0, first - CONTEXT_UNITS) : last + CONTEXT_UNITS]
        return self.sentence.text[around[0].start : around[-1].end]
