"""Stage 2, first half: the edits worth trying, from the screen's tags and a few rules."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from gptad_lint.core.candidates import Scope
from gptad_lint.core.text import PLACEHOLDER, match_case
from gptad_lint.detectors.repair import confusions, english, mistakes
from gptad_lint.detectors.repair.lexicon import LONGEST_WORD, Lexicon
from gptad_lint.detectors.repair.reading import Reading
from gptad_lint.detectors.repair.tags import NAMES, TAG, difference, edit_tag, replacement_tag

FLOORS = np.array([[0.05], [0.02]])  # the least chance of a tag that is followed up, in each of the screen's opinions
SELDOM = 40  # a word that fewer projects use is always tried against those that it is confused with
EVERYDAY = 20  # SCOWL's level
SPELLINGS_TRIED = 3
LONGEST_REPEAT = 3
ARTICLES = ("a", "an")
TERSE_OMISSIONS = frozenset("+the +a +an +is +are +it +you +we +was +has +have +that +this +there".split())


class Edit(NamedTuple):
    """Units `first` up to `last` become the words `new`."""

    first: int
    last: int
    new: tuple[str, ...]
    tag: str
    repeat: bool = False
    listed: bool = False  # whether it mends one of `mistakes`
    lag: float = 0.0  # how far a spelling trails the most promising one

    def change(self, reading: Reading) -> tuple[int, int, str]:
        """The edit as a replacement of characters."""
        units, words = reading.units, " ".join(self.new)
        here = units[self.first]
        if self.first == self.last and not self.first:
            if not reading.plain[0]:
                return here.start, here.start, f"{words.capitalize()} "
            return here.start, here.end, f"{match_case(words, here.text)} {here.text.lower()}"
        if self.first == self.last:
            return here.start, here.start, f"{match_case(words, 'a')} "
        start, end = here.start, units[self.last - 1].end
        if not self.new:
            return units[self.first - 1].end, end, ""
        return start, end, match_case(words, here.text) if self.tag not in ("swap", "later") else words

    def apply(self, reading: Reading) -> str:
        start, end, new = self.change(reading)
        return reading.text[:start] + new + reading.text[end:]


class Proposer:
    def __init__(self, reading: Reading, lexicon: Lexicon) -> None:
        self.reading, self.lexicon = reading, lexicon
        self.words = [unit.text.lower() for unit in reading.units]

    def spaced(self, index: int) -> bool:
        """Whether a space stands between this unit and the one before."""
        units = self.reading.units
        return 0 < index < len(units) and units[index - 1].end < units[index].start

    def is_pair(self, index: int) -> bool:
        return self.spaced(index + 1) and self.reading.plain[index + 1]

    def is_whole(self, index: int) -> bool:
        """Whether the word stands apart from any hyphenated compound."""
        return "-" not in self.words[max(index - 1, 0) : index + 2]

    def repeats(self) -> Iterator[Edit]:
        words = self.words
        for size in range(1, LONGEST_REPEAT + 1):
            for second in range(size, len(words) - size + 1):
                both = range(second - size, second + size)
                if (
                    words[second - size : second] == words[second : second + size]
                    and all(self.reading.plain[index] and self.is_whole(index) for index in both)
                    and self.spaced(second)
                ):
                    yield Edit(second, second + size, (), "delete", repeat=True)

    def is_suspicious(self, index: int) -> bool:
        word = self.words[index]
        return (
            self.reading.plain[index]
            and 1 < len(word) <= LONGEST_WORD
            and self.lexicon.is_strange(word)
            and not self.lexicon.is_inflected_jargon(word)
            and (english.americanise(word) == word or not self.lexicon.is_usual(english.americanise(word)))
        )

    def promise(self, index: int, other: str, distance: int) -> float:
        word = self.words[index]
        around = self.words[max(index - 1, 0) : index], self.words[index + 1 : index + 2]
        counts = self.lexicon.log_counts([*around[0], other, *around[1]])
        at = len(around[0])
        fit = 0.35 * counts[0, at] + 0.5 * (counts[1, at] + counts[1, at + 1])
        learned = math.log1p(self.lexicon.swaps.get(word, {}).get(other, 0))
        slip = (other[0] == word[0]) * 1.5 + (len(other) > len(word) or set(other) == set(word))
        return float(fit) + 6 * learned + slip - 3.5 * distance

    def respellings(self, index: int, tag: str) -> Iterator[Edit]:
        word = self.words[index]
        stem, ending = (word[:-2], "'s") if tag == "spell" and word.endswith("'s") and len(word) > 5 else (word, "")
        options = dict.fromkeys(self.lexicon.swaps.get(word, ()), 1)
        near = self.lexicon.near(stem) if tag == "spell" else self.lexicon.lookalikes(word)
        options |= {other + ending: distance for other, distance in near.items()}
        # A coinage or a name is often two letters from some unrelated word.
        is_name = index and self.reading.units[index].text[0].isupper()
        if tag == "spell" and (is_name or any(english.derivations(stem, self.lexicon.is_usual)[:2])):
            options = {other: distance for other, distance in options.items() if distance == 1 or other[:4] == word[:4]}
        if tag == "spell" and word not in self.lexicon.swaps:
            root = english.coined_from(stem, self.lexicon.is_usual)[:4]
            options = {other: distance for other, distance in options.items() if other.startswith(root)}
        if tag == "near":
            options = {
                other: distance
                for other, distance in options.items()
                if replacement_tag(word, other, self.lexicon) == "near"
            }
        nearest = sorted(options, key=lambda other: (options[other], -self.lexicon.entry(other).projects, other))[:12]
        ranked = sorted(((self.promise(index, other, options[other]), other) for other in nearest), reverse=True)
        for promise, other in ranked[:SPELLINGS_TRIED]:
            yield Edit(index, index + 1, (other,), tag, lag=ranked[0][0] - promise)

    def splits(self, index: int) -> Iterator[Edit]:
        word = self.words[index]
        for at in range(1, min(len(word), LONGEST_WORD)):
            halves = word[:at], word[at:]
            if all(map(self.lexicon.is_usual, halves)) and self.lexicon.log_counts(halves)[1, 1] > 1:
                yield Edit(index, index + 1, halves, "split")

    def replacements(self, index: int, others: Iterable[str], tag: str) -> Iterator[Edit]:
        for other in others:
            new = tuple(other.split())
            if all(map(self.lexicon.is_usual, new)) and edit_tag((self.words[index],), new, self.lexicon) == tag:
                yield Edit(index, index + 1, new, tag)

    def insertions(self, index: int, tag: str) -> Iterator[Edit]:
        plain, word = self.reading.plain, self.words[index]
        if index:
            fits = self.spaced(index) and (plain[index] or plain[index - 1] or word[0] == PLACEHOLDER)
        else:  # a first word that may be a name would have to keep its capital
            fits = self.lexicon.entry(word).level <= EVERYDAY if plain[0] else word == PLACEHOLDER
        if fits:
            yield Edit(index, index, (tag[1:],), tag)

    def gerunds(self, index: int, verb: str) -> Iterator[Edit]:
        """Alone, and after the preposition that the word before takes most often."""
        before = self.words[max(0, index - 1)]
        usual = max(sorted(english.PREPOSITIONS), key=lambda each: self.lexicon.log_counts([before, each])[1, 1])
        for form in (form for form, name in self.lexicon.forms(verb).items() if name == "ing"):
            yield Edit(index, index + 2, (form,), "gerund")
            yield from [Edit(index, index + 2, (usual, form), "gerund")] * (usual != "to")

    def postponements(self, index: int) -> Iterator[Edit]:
        for last in (index + 3, index + 4):
            if all(map(self.is_pair, range(index, last - 1))):
                moved, *others = (unit.text for unit in self.reading.units[index:last])
                yield Edit(index, last, (*others, moved), "later")

    def realise(self, index: int, tag: str) -> Iterator[Edit]:
        word, lexicon = self.words[index], self.lexicon
        following = self.words[index + 1] if self.is_pair(index) else ""
        if tag[0] == "+":
            yield from self.insertions(index, tag)
        elif not self.reading.plain[index]:
            return
        elif tag[0] == "=":
            other = tag[1:]
            known = other in confusions.SMALL_WORDS.get(word, ()) or other in lexicon.swaps.get(word, ())
            if known or {word, other} <= english.PREPOSITIONS or OSA.distance(word, other) == 1:
                yield Edit(index, index + 1, (other,), tag)
        elif tag in english.FORMS:
            yield from (
                Edit(index, index + 1, (form,), tag) for form, name in lexicon.forms(word).items() if name == tag
            )
        elif tag in ("alike", "derived"):
            yield from self.replacements(index, (confusions.alike if tag == "alike" else confusions.derived)(word), tag)
        elif tag == "near" and not lexicon.is_strange(word):
            yield from self.respellings(index, tag)
        elif tag == "delete" and self.spaced(index) and self.is_whole(index):
            yield Edit(index, index + 1, (), tag)
        elif tag == "swap" and index and following:
            yield Edit(index, index + 2, (self.reading.units[index + 1].text, self.reading.units[index].text), tag)
        elif tag == "join" and following and lexicon.is_usual(word + following):
            yield Edit(index, index + 2, (word + following,), tag)
        elif tag == "split":
            yield from self.splits(index)
        elif tag == "gerund" and word == "to":
            yield from self.gerunds(index, following)
        elif tag == "later" and index:
            yield from self.postponements(index)
        elif tag == "infinitive":
            yield from self.replacements(index, (f"to {form}" for form in lexicon.forms(word)), tag)

    def mistakes(self) -> Iterator[Edit]:
        for index, word in enumerate(self.words):
            for wrong, right in mistakes.by_first_word().get(word, ()):
                span = range(index, index + len(wrong))
                if tuple(self.words[span.start : span.stop]) == wrong and all(self.reading.plain[at] for at in span):
                    same, old, new = difference(wrong, right)
                    if (new or self.spaced(index + same)) and index + same < len(self.words):
                        tag = edit_tag(old, new, self.lexicon)
                        yield Edit(index + same, index + same + len(old), new, tag, listed=True)

    def by_rule(self) -> Iterator[Edit]:
        """What is tried even in a heading, and whatever the screen thinks."""
        yield from self.repeats()
        yield from self.mistakes()
        for index in range(len(self.words)):
            if self.is_suspicious(index):
                yield from self.respellings(index, "spell")
                yield from self.splits(index)

    def by_screen(self, chances: np.ndarray) -> Iterator[Edit]:
        for index, word in enumerate(self.words[:-1]):
            if word in ARTICLES and self.is_pair(index):
                right = english.article_for(self.reading.units[index + 1].text)
                if right and right != word and self.reading.plain[index]:
                    yield Edit(index, index + 1, (right,), f"={right}")
        for index, (word, other) in enumerate(pairwise(self.words)):
            if word != other and any(word in kind and other in kind for kind in english.NEVER_TOGETHER):
                yield from (edit for at in (index, index + 1) for edit in self.realise(at, "delete"))
        for index, word in enumerate(self.words):
            if self.reading.plain[index] and self.lexicon.entry(word).projects < SELDOM:
                yield from self.replacements(index, confusions.alike(word), "alike")
        for index, tag in np.argwhere((chances >= FLOORS).any(1)).tolist():
            if tag > TAG["spell"]:
                yield from self.realise(index, NAMES[tag])

    def is_allowed(self, edit: Edit) -> bool:
        if len(edit.new) != 1 or edit.last != edit.first + 1:
            return True
        old, new = self.words[edit.first], edit.new[0]
        return old != new and not self.lexicon.are_variants(old, new)

    def edits(self, scope: Scope, ruled: list[Edit], chances: np.ndarray) -> list[Edit]:
        """Those that `by_rule` gave and those that the screen suggests, with each distinct result once."""
        screened = () if scope == "fragment" else self.by_screen(chances)
        found: dict[str, Edit] = {}
        for edit in (*ruled, *screened):
            if self.is_allowed(edit) and not (scope == "terse" and edit.tag in TERSE_OMISSIONS):
                found.setdefault(edit.apply(self.reading), edit)
        return list(found.values())
