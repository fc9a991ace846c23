"""The error model: where a correct sentence can go wrong, and how likely each way is. The kinds of edit supply both."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from gptad_lint.detectors.english import Phrase
from gptad_lint.detectors.repair.kinds import KINDS
from gptad_lint.detectors.repair.kinds.base import EditKind
from gptad_lint.detectors.repair.kinds.synthesis import Slip, SyntheticError, Usage
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.sentence import TokenizedSentence

NAMES_SPARED = 0.7  # of capitalised words inside a sentence. Most are names, in which an error cannot be told.
SHORTEST_PHRASE = 3


class Options(NamedTuple):
    """The errors that can start at one place."""

    errors: list[SyntheticError]
    running_chances: list[float]

    @property
    def chance(self) -> float:
        return self.running_chances[-1]


class Site(NamedTuple):
    at: int  # the index of a unit
    options: Options


def options_of(errors: Iterable[SyntheticError]) -> Options | None:
    possible = [error for error in errors if error.chance]
    return Options(possible, list(accumulate(error.chance for error in possible))) if possible else None


def plain_runs(sentence: TokenizedSentence) -> list[int]:
    """For each unit, how many plain words with only spaces between them start there."""
    runs = [0] * (len(sentence.words) + 1)
    for index in reversed(range(len(sentence.words))):
        if sentence.is_plain[index]:
            runs[index] = 1 + runs[index + 1] if sentence.has_space_before(index + 1) else 1
    return runs[:-1]


class ErrorModel:
    def __init__(self, lexicon: Lexicon) -> None:
        self.usage = usage = Usage(lexicon)
        self.of_word, self.of_pair = cache(self.find_for_word), cache(self.find_for_pair)
        self.of_gap = options_of(error for kind in KINDS for error in kind.gap_errors(usage))
        self.phrase_hooks: list[Callable[[Phrase, Usage], Iterable[SyntheticError]]] = [
            kind.phrase_errors for kind in KINDS if type(kind).phrase_errors is not EditKind.phrase_errors
        ]

    def find_for_word(self, word: str) -> Options | None:
        """A regional spelling is no error."""
        lexicon = self.usage.lexicon

        def is_an_error(error: SyntheticError) -> bool:
            if callable(error.wrong) or not error.wrong:
                return True
            return error.wrong != (word,) and not lexicon.are_variants(" ".join(error.wrong), word)

        return options_of(
            filter(is_an_error, (error for kind in KINDS for error in kind.word_errors(word, self.usage)))
        )

    def find_for_pair(self, first: str, second: str) -> Options | None:
        return options_of(error for kind in KINDS for error in kind.pair_errors(first, second, self.usage))

    def of_phrase(self, words: Phrase) -> Options | None:
        errors = [error for hook in self.phrase_hooks for error in hook(words, self.usage)]
        return options_of(errors) if errors else None

    def sites(self, sentence: TokenizedSentence, random: Random) -> list[Site]:
        words, is_plain, sites = sentence.words, sentence.is_plain, []
        for index, run in enumerate(plain_runs(sentence)):
            found = []
            if sentence.has_space_before(index) and (is_plain[index] or is_plain[index - 1]):
                found.append(self.of_gap)
            is_name = index > 0 and sentence.units[index].text[0].isupper()
            if run and not (is_name and random.random() < NAMES_SPARED):
                found.append(self.of_word(words[index]))
                if run > 1:
                    found.append(self.of_pair(words[index], words[index + 1]))
                if run >= SHORTEST_PHRASE:
                    found.append(self.of_phrase(words[index : index + run]))
            sites += [Site(index, options) for options in found if options]
        return sites

    def slips(self, sentence: TokenizedSentence, random: Random) -> list[tuple[Slip, str]]:
        """Each with its tag."""
        found = ((slip, kind) for kind in KINDS for slip in kind.slips(sentence, self.usage, random))
        return [(slip, kind.tag) for slip, kind in found if slip.chance]
