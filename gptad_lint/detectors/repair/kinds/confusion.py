"""One real word in the place of another."""

from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz.distance import OSA

from gptad_lint.detectors.english import Phrase, words
from gptad_lint.detectors.english.confusion_sets import FUNCTION_WORDS, LOOKALIKES, derivations, lookalikes
from gptad_lint.detectors.repair import messages
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.kinds.base import Context, EditKind
from gptad_lint.detectors.repair.kinds.respelling import best_respellings
from gptad_lint.detectors.repair.kinds.synthesis import SyntheticError, Usage, instead_of_word
from gptad_lint.detectors.repair.lexicon import ESTABLISHED, Lexicon
from gptad_lint.detectors.repair.messages import Explanation, Wording

# The chance that a word is written as its closest partner: its other number, or one that starts like it.
# Homophones lead, since they pass a reader's inner ear.
CLOSEST_PARTNER = {
    **dict.fromkeys("its it's lets let's than too".split(), 0.1),
    **dict.fromkeys("a an is are has have does do was were this these".split(), 0.04),
}
ANY_PARTNER = {
    **dict.fromkeys("much many less fewer am".split(), 0.06),
    **dict.fromkeys("little few another".split(), 0.03),
}
OTHER_PARTNERS = 0.012  # at a rarity of 1. A word with more partners has a little more in all, and less for each.
# How likely each is to be put where another belongs. The commonest prepositions are the likeliest.
WRONG_PREPOSITION = {
    "of": 5, "to": 5, "in": 4, "on": 4, "for": 4, "with": 3, "from": 2, "at": 2, "by": 1.5, "about": 1.5, "into": 1,
    "as": 1, "than": 0.3,
}  # fmt: skip
NO_PREPOSITION = 15  # on the same scale: it is dropped about half as often as it is changed
FIXED_PREPOSITION = 0.25  # the least share of a word's uses that its preposition must have, or others may be right too


class FunctionWord(EditKind):
    """The tag "=than" puts "than" in its unit's place."""

    def tags(self) -> Sequence[str]:
        return [f"={word}" for word in sorted(FUNCTION_WORDS)]

    def tag_for(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> str | None:
        if len(old) != 1 or len(new) != 1 or new[0] not in FUNCTION_WORDS:
            return None
        (wrong,), (right,) = old, new
        if right in FUNCTION_WORDS.get(wrong, ()):
            return f"={right}"
        is_of_another_kind = right in lexicon.forms(wrong) or right in lookalikes(wrong) or right in derivations(wrong)
        return None if is_of_another_kind else f"={right}"

    def categories(self) -> Sequence[str]:
        return "a/an", "agreement", "preposition", "apostrophe", "="

    def category(self, edit: Edit, old: str) -> str:
        (new,) = edit.new
        if old in words.INDEFINITE_ARTICLES and new in words.INDEFINITE_ARTICLES:
            return "a/an"
        if old in words.AGREEING and new in words.AGREEING:
            return "agreement"
        if old in words.PREPOSITIONS and new in words.PREPOSITIONS:
            return "preposition"
        return "apostrophe" if old.replace("'", "") == new.replace("'", "") else "="

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        word, other = context.sentence.words[index], tag.removeprefix("=")
        is_known = other in FUNCTION_WORDS.get(word, ()) or other in context.lexicon.observed_fixes.get(word, ())
        if is_known or {word, other} <= words.PREPOSITIONS or OSA.distance(word, other) == 1:
            yield Edit(index, index + 1, (other,), tag)

    def word_errors(self, word: str, usage: Usage) -> Iterator[SyntheticError]:
        partners = FUNCTION_WORDS.get(word, [])
        for wrong in partners:
            starts_alike = wrong[:2] == word[:2] and not word.startswith("th")  # too many start so
            is_closest = words.OTHER_NUMBER.get(word) == wrong or {word, wrong} == {"a", "an"} or starts_alike
            if is_closest and word in CLOSEST_PARTNER:
                yield instead_of_word(wrong, CLOSEST_PARTNER[word])
            else:
                shared = OTHER_PARTNERS * usage.rarity(word) / len(partners) ** 0.7
                yield instead_of_word(wrong, ANY_PARTNER.get(word, shared))

    def pair_errors(self, first: str, second: str, usage: Usage) -> Iterator[SyntheticError]:
        is_fixed = second in WRONG_PREPOSITION and first not in words.CLOSED
        if is_fixed and usage.share_before(first, second) > FIXED_PREPOSITION:
            scale = min(0.006, 0.002 * usage.rarity(first))  # the weights add up to 50, so at most a third is spoiled
            yield SyntheticError(2, (first,), NO_PREPOSITION * scale)
            for other, weight in WRONG_PREPOSITION.items():
                if other != second:
                    yield SyntheticError(2, (first, other), weight * scale)
        if other_number := words.OTHER_NUMBER.get(second):
            is_singular = second.removesuffix("n't").endswith("s")
            if first == "there":  # the subject comes later, so writers often guess
                yield SyntheticError(2, (first, other_number), 0.1)
            elif first.isalpha() and first.endswith("s") != is_singular:
                yield SyntheticError(2, (first, other_number), 0.02)  # more, where the noun before shows its number


def listed_errors(word: str, partners: Iterable[str], chance: float, usage: Usage) -> Iterator[SyntheticError]:
    """A word with more partners has more errors in all, and fewer of each."""
    real = [wrong for wrong in partners if " " in wrong or usage.lexicon.is_listed(wrong)]
    for wrong in real:
        if wrong not in usage.lexicon.forms(word):
            yield instead_of_word(wrong, chance * usage.rarity(word) / len(real) ** 0.5)


class Lookalike(EditKind):
    """A word for one that a confusion set lists with it. Function words that have no tag yet come here too."""

    tag = "alike"

    def partners(self, word: str) -> list[str]:
        return [*lookalikes(word), *FUNCTION_WORDS.get(word, ())]

    def describes(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> bool:
        return len(old) == 1 and " ".join(new) in self.partners(old[0])

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        return context.replacements(index, self.partners(context.sentence.words[index]), tag)

    def word_errors(self, word: str, usage: Usage) -> Iterator[SyntheticError]:
        return listed_errors(word, lookalikes(word), 0.02, usage)  # about as common as a dropped plural

    def pair_errors(self, first: str, second: str, usage: Usage) -> Iterator[SyntheticError]:
        partners = LOOKALIKES.get(f"{first} {second}", [])
        for wrong in partners:  # "maybe" for "may be", at the chance of any listed phrase of two words
            yield SyntheticError(2, (wrong,), 0.1 / len(partners) ** 0.5)


class Derivation(EditKind):
    """One part of speech for another, as in "it responses"."""

    tag = "derived"

    def describes(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> bool:
        return len(old) == len(new) == 1 and new[0] in derivations(old[0])

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        return context.replacements(index, derivations(context.sentence.words[index]), tag)

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        return messages.for_form(edit, wording, lexicon)

    def word_errors(self, word: str, usage: Usage) -> Iterator[SyntheticError]:
        return listed_errors(word, derivations(word), 0.008, usage)  # lower, since both often fit before a noun


class NearWord(EditKind):
    """A word for one that is spelled nearly like it, though no set lists the two."""

    tag = "near"

    def describes(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> bool:
        match old, new:
            case [wrong], [right]:
                return right in lexicon.slips_of(wrong) or right in lexicon.observed_fixes.get(wrong, ())
        return False

    def propose(self, context: Context, index: int, tag: str) -> Iterable[Edit]:
        word, lexicon = context.sentence.words[index], context.lexicon
        if lexicon.is_strange(word):
            return ()
        near = dict.fromkeys(lexicon.observed_fixes.get(word, ()), 1) | lexicon.slips_of(word)
        own = {other: edits for other, edits in near.items() if context.tags.tag_for((word,), (other,), lexicon) == tag}
        return best_respellings(context, index, own, tag)

    def word_errors(self, word: str, usage: Usage) -> Iterator[SyntheticError]:
        """One chance in a hundred is shared out among the slips, by how easily each is made."""
        lexicon = usage.lexicon
        if lexicon.entry(word).projects < ESTABLISHED or not lexicon.is_usual(word):
            return
        weights = {}
        for other, distance in lexicon.slips_of(word).items():
            if other not in lexicon.forms(word) and len(other) > 1 and "'" not in other:
                ease = 3 if len(other) < len(word) or sorted(other) == sorted(word) else 1  # dropped or swapped
                familiarity = 3 + lexicon.entry(other).projects ** 0.5  # fingers type the words that they know
                same_start = 1.3 if other[0] == word[0] else 0.3  # a wrong first letter gets noticed
                weights[other] = ease / distance**2 * familiarity * same_start
        total = sum(weights.values()) + 20  # so that a word with one unlikely slip does not give it the whole chance
        for other, weight in weights.items():
            yield instead_of_word(other, 0.01 * usage.rarity(word) ** 0.5 * weight / total)
