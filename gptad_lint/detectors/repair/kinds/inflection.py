"""The wrong form of the right word."""

from collections.abc import Iterator, Sequence

from gptad_lint.detectors.english import Phrase, words
from gptad_lint.detectors.english.inflection import FORMS, all_forms, irregular_bases
from gptad_lint.detectors.english.tables import word_class
from gptad_lint.detectors.repair import messages
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.kinds.base import Context, EditKind
from gptad_lint.detectors.repair.kinds.synthesis import SyntheticError, Usage, instead_of_word
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.messages import Explanation, Wording

# The chance that a word is written in each form instead. Endings are dropped more often than added, and an adjective
# stands for its adverb most often of all.
WRONG_FORM = {
    "adjective": 0.07, "base": 0.04, "s": 0.022, "ed": 0.008, "adverb": 0.006, "ing": 0.005, "possessive": 0.004,
}  # fmt: skip
UNUSED_FORM = 0.1  # the share of that chance that a form keeps if no project uses it
LOST_APOSTROPHE = 4  # how many times likelier a possessive is to go wrong
IRREGULAR = 0.02  # added for "send" and "sent", which are one letter apart
BEFORE_A_GERUND = all_forms(word_class("before a gerund"))
BEFORE_AN_INFINITIVE = all_forms(word_class("before an infinitive"))
GERUND_PREPOSITIONS = words.PREPOSITIONS | {"before", "after", "without"}


def plain_verbs(gerund: str, usage: Usage) -> list[str]:
    return [verb for verb in usage.forms(gerund, "base") if usage.lexicon.forms(verb).get(gerund) == "ing"]


class WordForm(EditKind):
    """Its tags are the names of the forms."""

    def tags(self) -> Sequence[str]:
        return FORMS

    def tag_for(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> str | None:
        return lexicon.forms(old[0]).get(new[0]) if len(old) == len(new) == 1 else None

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        for form, name in context.lexicon.forms(context.sentence.words[index]).items():
            if name == tag:
                yield Edit(index, index + 1, (form,), tag)

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        return messages.for_form(edit, wording, lexicon)

    def word_errors(self, word: str, usage: Usage) -> Iterator[SyntheticError]:
        lexicon = usage.lexicon
        for form, name in lexicon.forms(word).items():
            if name == "possessive" and form not in lexicon.entries and not word.endswith("s"):
                continue
            relative_use = lexicon.entry(form).projects / (lexicon.entry(word).projects + 1)
            chance = WRONG_FORM[name] * min(1, UNUSED_FORM + relative_use)
            if word.endswith("'s"):
                chance *= LOST_APOSTROPHE
            if form in irregular_bases() or word in irregular_bases():
                chance += IRREGULAR
            yield instead_of_word(form, chance)
        if word in words.MASS_NOUNS:
            yield instead_of_word(word + "s", 0.04)  # as likely as any plural is to be dropped

    def pair_errors(self, first: str, second: str, usage: Usage) -> Iterator[SyntheticError]:
        """Where the word before settles the form, errors are both common and plain to see."""
        if first in BEFORE_A_GERUND or first in GERUND_PREPOSITIONS:
            for verb in plain_verbs(second, usage):  # "to" draws the plain form, as in "look forward to hear"
                yield SyntheticError(2, (first, verb), 0.2 if first == "to" else 0.03)
        if first in words.AUXILIARIES and (second not in words.CLOSED or second in ("be", "have", "do")):
            for form in usage.forms(second, "s", "ed"):
                yield SyntheticError(2, (first, form), 0.015)  # "can runs"
        if first == "there" and second.removesuffix("s") in ("seem", "appear", "exist", "remain"):
            yield SyntheticError(2, (first, second[:-1] if second.endswith("s") else second + "s"), 0.2)


class Complement(EditKind):
    """The form of a verb that the word before it asks for."""

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        if not wording.before:
            return super().explain(edit, wording, lexicon)
        return Explanation("word-form", f'After "{wording.before[-1]}", use "{wording.new}", not "{wording.old}".')


class Gerund(Complement):
    """From "to use" to "using" or "of using"."""

    tag = "gerund"

    def describes(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> bool:
        match old, new:
            case ["to", verb], [*before, word]:
                return lexicon.forms(verb).get(word) == "ing" and words.PREPOSITIONS.issuperset(before)
        return False

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        """Alone, and after the preposition that the word before takes most often."""
        sentence, lexicon = context.sentence, context.lexicon
        if sentence.words[index] != "to":
            return
        before = sentence.words[max(0, index - 1)]
        usual = max(sorted(words.PREPOSITIONS), key=lambda each: lexicon.log_pair_count(before, each))
        for form, name in lexicon.forms(sentence.word_after(index)).items():
            if name == "ing":
                yield Edit(index, index + 2, (form,), tag)
                if usual != "to":
                    yield Edit(index, index + 2, (usual, form), tag)

    def pair_errors(self, first: str, second: str, usage: Usage) -> Iterator[SyntheticError]:
        if first in BEFORE_A_GERUND or (first in GERUND_PREPOSITIONS and first != "to"):
            for verb in plain_verbs(second, usage):  # "recommend to use" is common, and "for to use" is not
                yield SyntheticError(2, (first, "to", verb), 0.2 if first in BEFORE_A_GERUND else 0.015)

    def phrase_errors(self, phrase: Phrase, usage: Usage) -> Iterator[SyntheticError]:
        """As in "capable to run". The word must take its preposition often, or either may be right."""
        word, preposition, gerund = phrase[:3]
        is_gerund = gerund.endswith("ing") and preposition in ("of", "for", "from", "in", "on")
        if is_gerund and word not in words.CLOSED and usage.share_before(word, preposition) > 0.3:
            for verb in usage.forms(gerund, "base"):
                yield SyntheticError(3, (word, "to", verb), 0.1)


class Infinitive(Complement):
    """From "using" to "to use"."""

    tag = "infinitive"

    def describes(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> bool:
        match old, new:
            case [word], ["to", verb]:
                return lexicon.forms(verb).get(word) == "ing"
        return False

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        forms = context.lexicon.forms(context.sentence.words[index])
        return context.replacements(index, (f"to {form}" for form in forms), tag)

    def phrase_errors(self, phrase: Phrase, usage: Usage) -> Iterator[SyntheticError]:
        word, following, verb = phrase[:3]
        if following == "to" and word in BEFORE_AN_INFINITIVE:
            for gerund in usage.forms(verb, "ing"):  # "want using" is rarer than the opposite error
                yield SyntheticError(3, (word, gerund), 0.03)
