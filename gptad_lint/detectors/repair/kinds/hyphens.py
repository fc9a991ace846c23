"""Compounds that lack their hyphens, and hyphens between words that are no compound."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.detectors.english import Phrase, words
from gptad_lint.detectors.repair.edits import Edit, Replacement
from gptad_lint.detectors.repair.kinds.base import Context
from gptad_lint.detectors.repair.kinds.mechanics import MechanicsKind
from gptad_lint.detectors.repair.kinds.synthesis import Slip, Usage
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.messages import Explanation, Wording
from gptad_lint.detectors.repair.sentence import TokenizedSentence

MOST_PARTS = 4  # as in "out-of-the-box"
PREFIXES = frozenset({"non", "self", "pre", "post", "re", "multi", "cross", "sub", "semi", "co", "de", "anti", "un"})


def is_part(word: str) -> bool:
    return word.isalnum() or word == PLACEHOLDER


def compound_at(sentence: TokenizedSentence, index: int) -> Phrase:
    """The parts of the hyphenated compound that starts there, if one does."""
    text, last = sentence.words, index
    if not is_part(text[index]) or (index and not sentence.has_space_before(index) and text[index - 1] != "("):
        return ()
    while (
        text[last + 1 : last + 2] == ("-",)
        and is_part("".join(text[last + 2 : last + 3]))
        and not (sentence.has_space_before(last + 1) or sentence.has_space_before(last + 2))
    ):
        last += 2
    return text[index : last + 1 : 2] if index < last < index + 2 * MOST_PARTS else ()


def with_hyphens(parts: Phrase) -> Phrase:
    return tuple(unit for part in parts for unit in ("-", part))[1:]


def between_parts(edit: Edit, sentence: TokenizedSentence, old: str, new: str) -> Replacement:
    """It leaves the first part and the last alone, since either may be code."""
    start, end = sentence.units[edit.first].end, sentence.units[edit.last - 1].start
    return Replacement(start, end, sentence.text[start:end].replace(old, new))


class MissingHyphen(MechanicsKind):
    tag = "+hyphen"
    rule = "hyphen"

    def mends(self, old: str, new: str) -> bool:
        return " " in old and old.replace(" ", "-") == new

    def tagged_character(self, change: Replacement) -> int:
        return change.start - 1

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        """Any two words, and more where the training docs hyphenate each pair of them."""
        sentence, lexicon = context.sentence, context.lexicon
        for last in range(index + 2, index + MOST_PARTS + 1):
            parts = sentence.words[index:last]
            if not sentence.has_space_before(last - 1) or not all(map(is_part, parts)):
                return
            if len(parts) == 2 or all(lexicon.log_hyphenated_count(*pair) for pair in pairwise(parts)):
                yield Edit(index, last, with_hyphens(parts), tag)

    def apply(self, edit: Edit, sentence: TokenizedSentence) -> Replacement:
        return between_parts(edit, sentence, " ", "-")

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        if edit.new[0] in PREFIXES:
            return Explanation(self.rule, f'"{edit.new[0]}" is a prefix here. Join it to its word with a hyphen.')
        hyphens = "a hyphen" if edit.new.count("-") == 1 else "hyphens"
        return Explanation(self.rule, f"These words work as one here. Join them with {hyphens}.")

    def slips(self, sentence: TokenizedSentence, usage: Usage, random: Random) -> Iterator[Slip]:
        for index, following in enumerate(sentence.words[1:]):
            parts = compound_at(sentence, index) if following == "-" else ()
            # The last part of a name, such as "kube-apiserver", is seldom a word.
            if parts and usage.lexicon.is_listed(parts[-1]) and len(parts[-1]) > 1:
                last = index + 2 * len(parts) - 1
                others = (f" {unit.text}" for unit in sentence.units[index + 2 : last : 2])
                yield Slip(index, last, (sentence.spaced_unit(index), *others), 0.3)


class StrayHyphen(MechanicsKind):
    tag = "-hyphen"
    rule = "hyphen"

    def mends(self, old: str, new: str) -> bool:
        return "-" in old and old.replace("-", " ") == new

    def tagged_character(self, change: Replacement) -> int:
        return change.start - 1

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        if parts := compound_at(context.sentence, index):
            yield Edit(index, index + 2 * len(parts) - 1, parts, tag)

    def apply(self, edit: Edit, sentence: TokenizedSentence) -> Replacement:
        return between_parts(edit, sentence, "-", " ")

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        if edit.new[-1] in words.PARTICLES and len(edit.new) == 2:
            return Explanation(self.rule, f'As a verb, "{" ".join(edit.new)}" is two words. Remove the hyphen.')
        return Explanation(self.rule, "These words describe no noun after them. Write them apart.")

    def slips(self, sentence: TokenizedSentence, usage: Usage, random: Random) -> Iterator[Slip]:
        text = sentence.words
        for index, word in enumerate(text[:-2]):
            second = sentence.word_after(index)
            if not second or not sentence.is_plain[index] or word in words.CLOSED or text[index + 2] == "-":
                continue
            ends_its_phrase = text[index + 2] in words.CLOSED or not is_part(text[index + 2])
            is_phrasal = second in words.PARTICLES
            if not (is_phrasal or (ends_its_phrase and second not in words.CLOSED)):
                continue
            # Writers hyphenate what they have seen hyphenated: "to set-up", "on the command-line".
            share = usage.share_hyphenated(word, second)
            chance = min(0.3, 0.08 + 2 * share) if share else 0.003
            yield Slip(index, index + 2, (sentence.spaced_unit(index), "-", sentence.units[index + 1].text), chance)
