"""Commas that are missing, left over, or too weak to join two sentences."""

from collections.abc import Iterator
from random import Random

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.detectors.english import clauses, words
from gptad_lint.detectors.english.clauses import CLAUSE_PRONOUNS, CLAUSE_STARTS, FINITE_VERBS
from gptad_lint.detectors.english.tables import word_class
from gptad_lint.detectors.repair.edits import Edit, Replacement
from gptad_lint.detectors.repair.kinds.base import Context
from gptad_lint.detectors.repair.kinds.mechanics import MechanicsKind
from gptad_lint.detectors.repair.kinds.synthesis import Slip, Usage
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.messages import Explanation, Wording
from gptad_lint.detectors.repair.sentence import TokenizedSentence

OPTIONAL_BEFORE = word_class("optional comma before")
JOINING_ADVERBS = word_class("joining adverbs")
ASIDES = word_class("asides")
SHORTEST_SUBJECT = 3  # units. Hardly anyone puts a comma after a shorter one.
SHORTEST_SENTENCE = 3  # units


def commas(sentence: TokenizedSentence) -> list[int]:
    """The units that end in a comma, which has a space after it and none before."""
    return [
        index
        for index, word in enumerate(sentence.words)
        if index and word[-1] == "," and sentence.has_space_before(index + 1) and not sentence.has_space_before(index)
    ]


def may_take_a_comma(sentence: TokenizedSentence, index: int) -> bool:
    """Whether a word, a piece of code or a bracket ends there, and more follows after a space."""
    last = sentence.words[index][-1]
    if not (last.isalnum() or last in f"{PLACEHOLDER})") or not sentence.has_space_before(index + 1):
        return False
    if sentence.words[index].endswith("ly") and sentence.words[index + 1].endswith("ed"):
        return False  # the adverb may belong to the participle, as in "newly added"
    following = sentence.words[index + 1][0]
    return following.isalnum() or following in f'{PLACEHOLDER}"'


def through_comma(sentence: TokenizedSentence, index: int) -> tuple[str, ...]:
    """The units before the comma that ends this one."""
    return (*sentence.words[:index], *filter(None, [sentence.words[index][:-1]]))


class MissingComma(MechanicsKind):
    tag = "+comma"
    rule = "comma"

    def mends(self, old: str, new: str) -> bool:
        return (old, new) == ("", ",")

    def tagged_character(self, change: Replacement) -> int:
        return change.start - 1

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        if may_take_a_comma(context.sentence, index):
            yield Edit(index, index + 1, (context.sentence.words[index], ","), tag)

    def apply(self, edit: Edit, sentence: TokenizedSentence) -> Replacement:
        end = sentence.units[edit.first].end
        return Replacement(end, end, ",")

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        before = (*map(str.lower, wording.before), edit.new[0])
        match clauses.role_of_comma(before):
            case "opener":
                opener = " ".join(clauses.since_last_mark(before))
                return Explanation(self.rule, f'An opening "{opener}" is set off from its sentence. Add a comma.')
            case "clause":
                return Explanation(self.rule, "An opening clause ends here, and the main one starts. Add a comma.")
        return Explanation(self.rule, "Two parts of the sentence run together here. Add a comma.")

    def chance_of_dropping(self, sentence: TokenizedSentence, index: int, all_commas: list[int]) -> float:
        """None is dropped where it may be a matter of taste, as after an opening phrase or before "and"."""
        before, following = through_comma(sentence, index), sentence.words[index + 1]
        role, is_first = clauses.role_of_comma(before), index == all_commas[0]
        if role == "opener":
            return 0.35
        if role == "clause" and (following in CLAUSE_STARTS or index == all_commas[-1]):
            return 0 if following in OPTIONAL_BEFORE - {"then"} else 0.4
        is_aside = (
            following in ASIDES or before[-1] in ASIDES or sentence.words[index + 1 : index + 3] in clauses.OPENERS
        )
        if is_aside or (following in FINITE_VERBS and not is_first):  # the latter closes an insertion
            return 0.3
        return 0 if is_first or following in OPTIONAL_BEFORE else 0.06

    def slips(self, sentence: TokenizedSentence, usage: Usage, random: Random) -> Iterator[Slip]:
        all_commas = commas(sentence)
        for index in all_commas:
            chance, rest = self.chance_of_dropping(sentence, index, all_commas), sentence.words[index][:-1]
            if not rest:
                yield Slip(index - 1, index + 1, (sentence.spaced_unit(index - 1),), chance)
            elif rest.endswith(")"):
                yield Slip(index, index + 1, (rest,), chance)


class StrayComma(MechanicsKind):
    tag = "-comma"
    rule = "comma"

    def mends(self, old: str, new: str) -> bool:
        return (old, new) == (",", "")

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        if index in commas(context.sentence):
            yield Edit(index, index + 1, tuple(filter(None, [context.sentence.words[index][:-1]])), tag)

    def apply(self, edit: Edit, sentence: TokenizedSentence) -> Replacement:
        end = sentence.units[edit.first].end
        return Replacement(end - 1, end, "")

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        if wording.after in FINITE_VERBS:
            return Explanation(self.rule, "This comma parts a verb from its subject. Remove it.")
        if wording.after == "that":
            return Explanation(self.rule, 'The clause with "that" belongs to the words before it. Remove the comma.')
        return Explanation(self.rule, "This comma parts words that belong together. Remove it.")

    def slips(self, sentence: TokenizedSentence, usage: Usage, random: Random) -> Iterator[Slip]:
        text, chosen = sentence.words, random.randrange(len(sentence.words))
        for index, word in enumerate(text[:-1]):
            following, chance = text[index + 1], 0.0
            if following == "that" and word not in words.CLOSED:
                chance = 0.05
            elif following in FINITE_VERBS and index + 1 >= SHORTEST_SUBJECT and word not in words.CLOSED:
                # The longer the subject, the likelier a writer is to pause after it.
                stretch = clauses.since_last_mark(text[: index + 1])
                chance = 0 if len(stretch) < SHORTEST_SUBJECT else min(0.12, 0.012 * len(stretch))
            elif word in ("that", "but", "although", "and", "or", "as", "is", "are"):
                chance = 0.003
            elif index == chosen and following not in OPTIONAL_BEFORE:
                chance = 0.03
            if chance and may_take_a_comma(sentence, index):
                if word.endswith(")"):
                    yield Slip(index, index + 1, (sentence.spaced_unit(index) + ",",), chance)
                else:
                    yield Slip(index + 1, index + 1, (",",), chance)


class Splice(MechanicsKind):
    """A comma between two sentences, for a semicolon."""

    tag = "splice"
    rule = "comma"

    def mends(self, old: str, new: str) -> bool:
        return old.startswith(",") and new.startswith((";", ".", ":"))

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        if index in commas(context.sentence):
            yield Edit(index, index + 1, (context.sentence.words[index][:-1] + ";",), tag)

    def apply(self, edit: Edit, sentence: TokenizedSentence) -> Replacement:
        end = sentence.units[edit.first].end
        return Replacement(end - 1, end, ";")

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        return Explanation(self.rule, "Two sentences are joined by a comma. Use a semicolon or a full stop.")

    def slips(self, sentence: TokenizedSentence, usage: Usage, random: Random) -> Iterator[Slip]:
        """Few correct sentences hold two, so the chances are high."""
        text = sentence.words
        for index in range(SHORTEST_SENTENCE, len(text) - SHORTEST_SENTENCE):
            word, (following, second) = text[index], text[index + 1 : index + 3]
            if word in (";", ");") and text.count(";") < 2 and following not in OPTIONAL_BEFORE:
                comma = word.replace(";", ",")
                yield Slip(index, index + 1, (comma,), 0.6)
                if following in JOINING_ADVERBS and second == ",":
                    yield Slip(index, index + 3, (comma, sentence.spaced_unit(index + 1)), 0.3)
            elif word == ":" and sentence.units[index + 1].text in CLAUSE_PRONOUNS:
                yield Slip(index, index + 1, (",",), 0.3)
            elif word == "," and clauses.role_of_comma(text[:index]) == "other":
                is_in_a_series = following == "and" and "," in text[:index]
                is_joined = following in ("and", "but", "so", "as", "because", "since") and not is_in_a_series
                if is_joined and (second in CLAUSE_PRONOUNS or (second == "the" and following != "and")):
                    yield Slip(index, index + 2, (",",), 0.3)
                elif following == "which" and (second in FINITE_VERBS or second.endswith("s")):
                    yield Slip(index, index + 2, (",", random.choice((" this", " it"))), 0.15)
            elif word == "because" and following in CLAUSE_PRONOUNS and sentence.is_plain[index - 1]:
                yield Slip(index, index + 1, (",",), 0 if text[index - 1] in words.CLOSED else 0.25)
