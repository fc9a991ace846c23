"""Words that are missing, left over or doubled."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from random import Random

import numpy as np

from gptad_lint.core.text import PLACEHOLDER, match_case
from gptad_lint.detectors.english import Phrase, words
from gptad_lint.detectors.english.articles import article_for
from gptad_lint.detectors.english.inflection import all_forms, bases, inflected_like
from gptad_lint.detectors.english.tables import partners, word_class
from gptad_lint.detectors.repair.edits import Edit, Replacement
from gptad_lint.detectors.repair.kinds.base import Context, EditKind
from gptad_lint.detectors.repair.kinds.synthesis import Change, SyntheticError, Usage, instead_of_word
from gptad_lint.detectors.repair.lexicon import EVERYDAY, Lexicon
from gptad_lint.detectors.repair.messages import Explanation, Wording
from gptad_lint.detectors.repair.sentence import TokenizedSentence

LONGEST_REPEAT = 3  # words
# The chance that a word is dropped. Articles lead, as they do in real text. "Not" and "or" are lowest, since a
# sentence seldom shows that it lacks one.
DROPPED = {
    "a": 0.13, "an": 0.13, "the": 0.09, "be": 0.09, "been": 0.09, "than": 0.09, "to": 0.05,
    **dict.fromkeys("is are it of as has have".split(), 0.03), "you": 0.02, "on": 0.02, "for": 0.02,
    "not": 0.003, "or": 0.003,
}  # fmt: skip
OTHERS_DROPPED = 0.012
# How much likelier than others each word is to be left over.
LEFT_OVER = {
    "a": 12, "the": 10, "to": 8, "is": 6, "be": 5, "are": 4, "of": 4, "in": 4, "it": 2, "an": 2, "for": 2, "that": 2,
}  # fmt: skip
OTHERS_LEFT_OVER = 0.7
SYNONYMS = partners("synonyms.txt")
BEFORE_AN_OBJECT = all_forms(word_class("before an object"))
BEFORE_A_GERUND = all_forms(word_class("before a gerund"))
CAUSATIVE = word_class("causative")
COMPARATIVES = word_class("comparatives")


class Insertion(EditKind):
    """The tag "+the" puts "the" before its unit."""

    needs_a_plain_word = False

    def tags(self) -> Sequence[str]:
        return [f"+{word}" for word in words.INSERTABLE]

    def tag_for(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> str | None:
        return f"+{new[0]}" if not old and len(new) == 1 else None

    def categories(self) -> Sequence[str]:
        return "+the", "+a", "+"

    def category(self, edit: Edit, old: str) -> str:
        return {"+the": "+the", "+a": "+a", "+an": "+a"}.get(edit.tag, "+")

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        sentence = context.sentence
        is_plain, word = sentence.is_plain, sentence.words[index]
        if index:
            is_in_prose = is_plain[index] or is_plain[index - 1] or word[0] == PLACEHOLDER
            fits = sentence.has_space_before(index) and is_in_prose
        else:  # a first word that may be a name would have to keep its capital
            fits = context.lexicon.entry(word).level <= EVERYDAY if is_plain[0] else word == PLACEHOLDER
        if fits:
            yield Edit(index, index, (tag.removeprefix("+"),), tag)

    def apply(self, edit: Edit, sentence: TokenizedSentence) -> Replacement:
        here, new = sentence.units[edit.first], " ".join(edit.new)
        if edit.first:
            return Replacement(here.start, here.start, "I " if new == "i" else f"{new} ")
        if not sentence.is_plain[0]:
            return Replacement(here.start, here.start, f"{new.capitalize()} ")
        return Replacement(here.start, here.end, f"{match_case(new, here.text)} {here.text.lower()}")

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        return Explanation("missing-word", f'A word seems to be missing. Add "{" ".join(edit.new)}".')

    def word_errors(self, word: str, usage: Usage) -> Iterator[SyntheticError]:
        if word in words.INSERTABLE:
            yield SyntheticError(1, (), DROPPED.get(word, OTHERS_DROPPED))

    def phrase_errors(self, phrase: Phrase, usage: Usage) -> Iterator[SyntheticError]:
        verb, whom, following = phrase[:3]
        if following == "to" and whom in words.OBJECT_PRONOUNS and verb in BEFORE_A_GERUND:
            yield SyntheticError(3, (verb, "to"), 0.15)  # "allows to", one of the commonest errors in docs


def repeats(sentence: TokenizedSentence) -> Iterator[Edit]:
    """An edit for the second copy of each word or phrase that stands twice."""
    text = sentence.words
    for size in range(1, LONGEST_REPEAT + 1):
        for second in range(size, len(text) - size + 1):
            if text[second - size : second] != text[second : second + size] or not sentence.has_space_before(second):
                continue
            if all(sentence.is_plain[at] and sentence.stands_alone(at) for at in range(second - size, second + size)):
                yield Edit(second, second + size, (), Deletion.tag, is_repeat=True)


def synonyms(word: str, lexicon: Lexicon) -> list[str]:
    found = list(SYNONYMS.get(word, ()))
    if not found:
        for base in bases(word):
            found += inflected_like(
                word, base, (other for other in SYNONYMS.get(base, ()) if other not in words.CLOSED)
            )
    return list(filter(lexicon.is_usual, found))


def double(sentence: Phrase, at: int, random: Random) -> Change | None:
    """Half of all repeats are of one word, a third are of two, and the rest are of three."""
    copied = sentence[max(0, at - random.choice((0, 0, 0, 1, 1, 2))) : at + 1]
    return Change(at + 1, at + 1, copied) if all(map(str.isalpha, copied)) else None


def keep_both(others: list[str], sentence: Phrase, at: int, random: Random) -> Change | None:
    """Both the word that a writer's edit put in, and the one that it should have taken out."""
    where = at + random.randrange(2)
    return Change(where, where, (random.choice(others),)) if others and where else None


@cache
def leftover_weights(usage: Usage) -> np.ndarray:
    return np.array([LEFT_OVER.get(word, OTHERS_LEFT_OVER) / usage.count(word) for word in words.INSERTABLE])


def leave_over(usage: Usage, sentence: Phrase, at: int, random: Random) -> Change:
    """A real leftover reads well with each of its neighbours."""
    (after_previous, _), (_, before_next) = usage.company(sentence[at - 1]), usage.company(sentence[at])
    totals = (leftover_weights(usage) * after_previous * before_next).cumsum()
    return Change(at, at, (words.INSERTABLE[totals.searchsorted(random.random() * totals[-1])],))


class Deletion(EditKind):
    tag = "delete"

    def describes(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> bool:
        return not new

    def categories(self) -> Sequence[str]:
        return self.tag, "repeat", "-article"

    def category(self, edit: Edit, old: str) -> str:
        if edit.is_repeat:
            return "repeat"
        return "-article" if old in words.ARTICLES else self.tag

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        if context.sentence.has_space_before(index) and context.sentence.stands_alone(index):
            yield Edit(index, index + 1, (), tag)

    def apply(self, edit: Edit, sentence: TokenizedSentence) -> Replacement:
        """With the space before the words."""
        return Replacement(sentence.units[edit.first - 1].end, sentence.units[edit.last - 1].end, "")

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        if edit.is_repeat:
            return Explanation("repeated-word", f'"{wording.old}" is repeated. Remove one.')
        return Explanation("extra-word", f'"{wording.old}" seems left over. Remove it.')

    def gap_errors(self, usage: Usage) -> Iterator[SyntheticError]:
        yield SyntheticError(0, partial(leave_over, usage), 0.007)  # every space has this, so it is low

    def word_errors(self, word: str, usage: Usage) -> Iterator[SyntheticError]:
        # The eye passes over a short word that is doubled, so more of those survive.
        yield SyntheticError(1, double, 0.003 if word in words.INSERTABLE else 0.0008)
        # Writers change a word for a synonym far more often than for another form of itself.
        if others := synonyms(word, usage.lexicon):
            yield SyntheticError(1, partial(keep_both, others), 0.011)
        else:
            yield SyntheticError(1, partial(keep_both, list(usage.lexicon.forms(word))), 0.0005)
        # Comparatives are rare words, so these chances are high.
        if word in COMPARATIVES:
            yield instead_of_word(f"more {word}", 0.04)
        if word.endswith("est") and word.removesuffix("st") + "r" in COMPARATIVES:
            yield instead_of_word(f"most {word}", 0.06)

    def pair_errors(self, first: str, second: str, usage: Usage) -> Iterator[SyntheticError]:
        if first in BEFORE_AN_OBJECT and second in ("the", "a", "an", "this", "your", "it", "them", "these"):
            for preposition in ("to", "about", "of", "with", "on", "for"):  # "discuss about the"
                yield SyntheticError(2, (first, preposition, second), 0.006)
        if first in words.AUXILIARIES and (second not in words.CLOSED or second in ("be", "have", "do")):
            yield SyntheticError(2, (first, "to", second), 0.01)  # "should to run"
        is_mass_noun = second in words.MASS_NOUNS
        is_plural = second.endswith("s") and bool(usage.forms(second, "base"))
        if (is_mass_noun or is_plural) and usage.share_before(first, "a") > 0.02:  # so that "a" is plausible there
            yield SyntheticError(2, (first, article_for(second) or "a", second), 0.06 if is_mass_noun else 0.025)

    def phrase_errors(self, phrase: Phrase, usage: Usage) -> Iterator[SyntheticError]:
        verb, whom, following = phrase[:3]
        if verb not in CAUSATIVE:
            return
        if verb != "made" and whom in words.OBJECT_PRONOUNS and following not in words.CLOSED:
            # "Lets you to run" is common. After "make it", the next word is more often an adjective.
            yield SyntheticError(3, (verb, whom, "to", following), 0.12 if verb.startswith("let") else 0.02)
        if whom in ("the", "a", "your"):  # "makes the server to stop"
            for at, word in enumerate(phrase[3:6], 3):
                is_verb = word not in words.CLOSED and usage.count("to", word) > 0.12 * usage.count(word)
                if is_verb and "to" not in phrase[:at]:
                    yield SyntheticError(at + 1, (*phrase[:at], "to", word), 0.12)
                    return
