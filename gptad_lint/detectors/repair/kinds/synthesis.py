"""What the kinds of edit need to describe their synthetic errors. Only training runs any of this.

A chance is that of one use of the words being spoiled that way. The chances are set by hand, and are far above those of
real text, so that most training sentences have an error. Their ratios follow how often each error is met, with rare
kinds raised until the tagger sees enough of them. The real head then learns the true rates from labelled sentences.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property
from random import Random
from typing import NamedTuple

import numpy as np

from gptad_lint.detectors.english import Phrase
from gptad_lint.detectors.english.words import INSERTABLE
from gptad_lint.detectors.repair.lexicon import Lexicon

COMMON_USES = 20_000  # in the training docs. A word with this many has a rarity of 1.
LEAST_RARITY, MOST_RARITY = 0.3, 8  # so that "the" is still spoiled, and a word seen once is not always
RARITY_EXPONENT = 0.4  # under 1, so that common words still get the most errors


class Change(NamedTuple):
    """Units `first` up to `last` of a correct sentence are written as `wrong`."""

    first: int
    last: int
    wrong: Phrase


Accident = Callable[[Phrase, int, Random], Change | None]  # from a sentence's words and a place in them


class SyntheticError(NamedTuple):
    size: int  # how many correct words it replaces
    wrong: Phrase | Accident  # what stands there instead, or a function that draws it
    chance: float


class Slip(NamedTuple):
    """Units `first` up to `last` of a correct sentence may be written so. The first of those gets the tag."""

    first: int
    last: int
    written: tuple[str, ...]  # each with its space before it
    chance: float


def instead_of_word(wrong: str, chance: float) -> SyntheticError:
    return SyntheticError(1, tuple(wrong.split()), chance)


class Usage:
    """How the training docs use words."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.count, self.company = cache(self.find_count), cache(self.find_company)
        self.share_hyphenated = cache(self.find_share_hyphenated)

    def find_count(self, *words: str) -> float:
        """Of a word or of a pair."""
        return math.exp(self.lexicon.log_counts(words)[len(words) - 1, len(words) - 1])

    def share_before(self, word: str, following: str) -> float:
        """Of a word's uses, how many have that one next."""
        return self.count(word, following) / self.count(word)

    def find_share_hyphenated(self, first: str, second: str) -> float:
        hyphenated = math.expm1(self.lexicon.log_hyphenated_count(first, second))
        return hyphenated and hyphenated / (hyphenated + self.count(first, second))

    def rarity(self, word: str) -> float:
        """Rare words are spoiled more often, or the commonest would take nearly all the errors."""
        return min(MOST_RARITY, max(LEAST_RARITY, (COMMON_USES / self.count(word)) ** RARITY_EXPONENT))

    def find_company(self, word: str) -> tuple[np.ndarray, np.ndarray]:
        """The root of how often each insertable word follows this one, and of how often it comes before."""
        alternating = [*(each for other in INSERTABLE for each in (word, other)), word]
        pairs = np.exp(self.lexicon.log_counts(alternating)[1, 1 : len(alternating)] / 2)
        return pairs[0::2], pairs[1::2]

    @cached_property
    def observed_errors(self) -> dict[str, dict[str, int]]:
        """For each word, what projects have written in its place, and how many did."""
        found: dict[str, dict[str, int]] = defaultdict(dict)
        for wrong, rights in self.lexicon.observed_fixes.items():
            for right, projects in rights.items():
                found[right][wrong] = projects
        return found

    def forms(self, word: str, *names: str) -> list[str]:
        return [form for form, name in self.lexicon.forms(word).items() if name in names]
