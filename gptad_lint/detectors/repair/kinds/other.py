"""Changes that no other kind describes. The tagger can only mark their place, and only phrase rules repair them."""

from collections.abc import Iterator
from functools import cache

from gptad_lint.detectors.english import Phrase, phrase_rules, words
from gptad_lint.detectors.repair.edits import Edit, Replacement
from gptad_lint.detectors.repair.kinds.base import EditKind
from gptad_lint.detectors.repair.kinds.presence import Insertion
from gptad_lint.detectors.repair.kinds.synthesis import SyntheticError, Usage, instead_of_word
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.messages import Explanation, Wording
from gptad_lint.detectors.repair.sentence import TokenizedSentence

PER_LISTED_WORD = 0.05  # a longer phrase is rarer, so its chance grows with each of its first three words
QUANTIFIERS = ("both", "each", "every", "any", "most", "some", "all")


@cache
def listed_errors() -> dict[str, dict[Phrase, list[Phrase]]]:
    """The phrase rules the other way round: by its first word, each right phrase with its wrong ones."""
    found: dict[str, dict[Phrase, list[Phrase]]] = {}
    for wrong, rights in phrase_rules.repairs().items():
        for right in rights:
            found.setdefault(right[0], {}).setdefault(right, []).append(wrong)
    return found


def errors_in(phrase: Phrase, sizes: range) -> Iterator[SyntheticError]:
    """Those of the phrase rules whose right side has one of these sizes, and starts these words."""
    for right, wrongs in listed_errors().get(phrase[0], {}).items():
        if len(right) in sizes and phrase[: len(right)] == right:
            chance = PER_LISTED_WORD * min(3, len(right)) / len(wrongs) ** 0.5
            yield from (SyntheticError(len(right), wrong, chance) for wrong in wrongs)


class Other(EditKind):
    """Its synthetic errors come from tables, and most of them get the tag of some other kind."""

    tag = "other"

    def describes(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> bool:
        return True

    def apply(self, edit: Edit, sentence: TokenizedSentence) -> Replacement:
        return Insertion().apply(edit, sentence) if edit.first == edit.last else super().apply(edit, sentence)

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        if edit.first == edit.last:
            return Insertion().explain(edit, wording, lexicon)
        return super().explain(edit, wording, lexicon)

    def word_errors(self, word: str, usage: Usage) -> Iterator[SyntheticError]:
        yield from errors_in((word,), range(1, 2))
        for wrong, projects in usage.observed_errors[word].items():
            if projects > 1:  # a slip seen once would only be learned by heart
                # A few times its observed rate. The 300 keeps a rare word's rate from resting on a handful of uses.
                yield instead_of_word(wrong, min(0.1, 6 * projects / (usage.count(word) + 300)))

    def pair_errors(self, first: str, second: str, usage: Usage) -> Iterator[SyntheticError]:
        yield from errors_in((first, second), range(2, 3))
        if first in words.PREPOSITIONS and second in QUANTIFIERS:
            yield SyntheticError(2, (first, "the", second), 0.03)  # "in the both cases"

    def phrase_errors(self, phrase: Phrase, usage: Usage) -> Iterator[SyntheticError]:
        yield from errors_in(phrase, range(3, len(phrase) + 1))
        # These take "that" or "from", and writers give them "to". They are rare, so the chance is high.
        verb, second, third = phrase[:3]
        if "you" in (second, third) and verb.startswith(("suggest", "recommend", "propos")):
            yield SyntheticError(3, (verb, "you", "to") if second == "that" else (verb, second, "to", third), 0.1)
        if third == "from" and second in words.OBJECT_PRONOUNS and verb.startswith(("prevent", "stop", "keep")):
            yield SyntheticError(3, (verb, second, "to"), 0.1)
