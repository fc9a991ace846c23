"""Words in the wrong order."""

from collections.abc import Iterator
from random import Random

from gptad_lint.detectors.english import Phrase, words
from gptad_lint.detectors.english.tables import word_class
from gptad_lint.detectors.repair.edits import Edit, Replacement
from gptad_lint.detectors.repair.kinds.base import Context, EditKind
from gptad_lint.detectors.repair.kinds.synthesis import Change, SyntheticError, Usage
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.messages import Explanation, Wording
from gptad_lint.detectors.repair.sentence import TokenizedSentence

QUESTION_WORDS = word_class("question words")
FINITE_AUXILIARIES = words.AUXILIARIES | words.OTHER_NUMBER.keys()
SUBJECT_STARTS = words.SUBJECT_PRONOUNS | {"the", "a", "your"}
SEPARABLE_PARTICLES = words.PARTICLES - {"in", "on", "through", "over", "around"}  # the others are prepositions too
LONGEST_SUBJECT = 3  # words
CONTENT_SWAPS = 0.2  # the share that is kept. Two content words often make sense either way round.


class Reordering(EditKind):
    def apply(self, edit: Edit, sentence: TokenizedSentence) -> Replacement:
        """Each word keeps its own capitals."""
        return Replacement(sentence.units[edit.first].start, sentence.units[edit.last - 1].end, " ".join(edit.new))

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        return Explanation("word-order", f'These words seem the wrong way round. Use "{wording.new}".')


def swap(sentence: Phrase, at: int, random: Random) -> Change | None:
    pair = sentence[at : at + 2]
    is_likely = not words.CLOSED.isdisjoint(pair) or random.random() < CONTENT_SWAPS
    return Change(at, at + 2, pair[::-1]) if at and len(pair) == 2 and pair[1].isalpha() and is_likely else None


class Swap(Reordering):
    """With the next word."""

    tag = "swap"

    def describes(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> bool:
        return len(old) == 2 and old == new[::-1]

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        units = context.sentence.units
        if index and context.sentence.word_after(index):
            yield Edit(index, index + 2, (units[index + 1].text, units[index].text), tag)

    def word_errors(self, word: str, usage: Usage) -> Iterator[SyntheticError]:
        yield SyntheticError(1, swap, 0.003)  # every word has this, so it is low

    def pair_errors(self, first: str, second: str, usage: Usage) -> Iterator[SyntheticError]:
        """The rarer the right pair, the higher its chance."""
        if first in words.SUBJECT_PRONOUNS and second in FINITE_AUXILIARIES:
            yield SyntheticError(2, (second, first), 0.015)  # "can you"
        if second == "enough" and first not in words.CLOSED:
            yield SyntheticError(2, (second, first), 0.15)  # "enough large"
        if first in ("it", "them") and second in SEPARABLE_PARTICLES:
            yield SyntheticError(2, (second, first), 0.08)  # "turn off it"

    def phrase_errors(self, phrase: Phrase, usage: Usage) -> Iterator[SyntheticError]:
        first, adverb, verb = phrase[:3]
        if (
            first in words.AUXILIARIES
            and verb in ("be", "have")
            and (adverb == "not" or adverb.endswith(("ly", "ever", "so")))
        ):
            yield SyntheticError(3, (first, verb, adverb), 0.04)  # "can be not"


class Postponement(Reordering):
    """After the next two or three words."""

    tag = "later"

    def describes(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> bool:
        return len(old) > 2 and new == (*old[1:], old[0])

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        sentence = context.sentence
        for last in (index + 3, index + 4):
            if index and all(map(sentence.word_after, range(index, last - 1))):
                moved, *others = (unit.text for unit in sentence.units[index:last])
                yield Edit(index, last, (*others, moved), tag)

    def phrase_errors(self, phrase: Phrase, usage: Usage) -> Iterator[SyntheticError]:
        """A question that is only reported is put as if it were asked: "check where is the file"."""
        if phrase[0] not in QUESTION_WORDS:
            return
        for at, verb in enumerate(phrase[2:6], 2):
            if verb in FINITE_AUXILIARIES:
                starts = [start for start in range(max(1, at - LONGEST_SUBJECT), at) if phrase[start] in SUBJECT_STARTS]
                if starts:  # such clauses are rare, so the chance is high
                    yield SyntheticError(at + 1, (*phrase[: starts[0]], verb, *phrase[starts[0] : at]), 0.15)
                return
