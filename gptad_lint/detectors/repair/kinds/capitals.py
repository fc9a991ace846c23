"""Names in the wrong letter case, and capitals on words that are no names."""

from collections.abc import Iterator
from random import Random

from gptad_lint.detectors.english import words
from gptad_lint.detectors.repair.edits import Edit, Replacement
from gptad_lint.detectors.repair.kinds.base import Context
from gptad_lint.detectors.repair.kinds.mechanics import MechanicsKind
from gptad_lint.detectors.repair.kinds.synthesis import Slip, Usage
from gptad_lint.detectors.repair.lexicon import COMMON, Lexicon
from gptad_lint.detectors.repair.messages import Explanation, Wording
from gptad_lint.detectors.repair.sentence import TokenizedSentence

LEAST_NAME_SHARE = 0.05  # of a word's uses. "Go" and "Windows" pass, and the words of titles and links do not.
SUSPECT_NAME_SHARE = 0.3  # a word that is written as a name so often is always tried as one
SENTENCE_ENDS = '.?!:"('  # after one of these, a capital says nothing about its word


def without_possessive(written: str) -> str:
    return written.removesuffix("'s")


def starts_a_sentence(sentence: TokenizedSentence, index: int) -> bool:
    return index == 0 or sentence.words[index - 1][-1] in SENTENCE_ENDS


def is_a_label(sentence: TokenizedSentence, index: int) -> bool:
    """A variable, or the part of a project that a changelog's entry is about: "[rpc] Add", "rpc: add"."""
    start, end = sentence.units[index].start, sentence.units[index].end
    before, after = sentence.text[start - 1 : start], sentence.text[end : end + 1]
    is_a_letter = end - start == 1 and sentence.words[index] != "i"
    return is_a_letter or (before, after) in (("[", "]"), ("", ":"))


def better_casing(written: str, lexicon: Lexicon, least_share: float) -> str | None:
    """How the training docs mostly write that word as a name, if they prefer it to this way by so much."""
    shares = lexicon.casings.shares(written.lower())
    name = max((form for form in shares if not form.islower()), key=shares.__getitem__, default=written)
    return name if name != written and shares[name] >= least_share else None


def names(context: Context, index: int, least_share: float) -> Iterator[Edit]:
    """An ordinary word has capitals for other reasons too: "Rest" in a title is no slip for "REST"."""
    sentence, lexicon = context.sentence, context.lexicon
    written = without_possessive(sentence.units[index].text)
    if not (name := better_casing(written, lexicon, least_share)) or not sentence.is_in_prose(index):
        return
    is_a_command = index > 0 and sentence.words[index - 1] in words.RUNNING_A_COMMAND
    if written.islower() and (is_a_command or is_a_label(sentence, index)):
        return
    is_ordinary = lexicon.entry(written.lower()).level <= COMMON and len(written) > 2
    if not (is_ordinary and (written.istitle() or written.isupper())):
        yield Edit(index, index + 1, (name,), MissingCapital.tag)


class Recasing(MechanicsKind):
    rule = "capital"

    def apply(self, edit: Edit, sentence: TokenizedSentence) -> Replacement:
        (new,), start = edit.new, sentence.units[edit.first].start
        return Replacement(start, start + len(new), new)


class MissingCapital(Recasing):
    """It also covers the wrong capitals, as in "Github"."""

    tag = "name"

    def mends(self, old: str, new: str) -> bool:
        return old.lower() == new.lower() and not new.islower()

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        return names(context, index, LEAST_NAME_SHARE)

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        sort = "an abbreviation" if wording.new.removesuffix("s").isupper() and len(wording.new) > 1 else "a name"
        return Explanation(self.rule, f'As {sort}, "{wording.old}" is written "{wording.new}".')

    def slips(self, sentence: TokenizedSentence, usage: Usage, random: Random) -> Iterator[Slip]:
        for index, unit in enumerate(sentence.units):
            name = without_possessive(unit.text)
            if name.islower() or not name[0].isalpha() or not sentence.is_in_prose(index):
                continue
            shares, is_first = usage.lexicon.casings.shares(name.lower()), starts_a_sentence(sentence, index)
            is_rare_name = not shares and not is_first and usage.lexicon.entry(name.lower()).level > COMMON
            is_usual = name in shares and not better_casing(name, usage.lexicon, 0) and shares[name] >= LEAST_NAME_SHARE
            if not (is_usual or is_rare_name):
                continue
            wrong = {} if is_first else {name.lower(): 0.1 if is_usual else 0.03}
            if is_usual:
                others = {name.capitalize(), *(form for form in shares if not form.islower())} - {name, name.upper()}
                wrong |= dict.fromkeys(sorted(others), 0.05 / max(1, len(others)))
            for form, chance in wrong.items():
                yield Slip(index, index + 1, (sentence.spaced_unit(index).replace(name, form),), chance)


class StrayCapital(Recasing):
    tag = "lower"

    def mends(self, old: str, new: str) -> bool:
        return old.lower() == new

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        sentence = context.sentence
        is_capitalised = sentence.units[index].text != sentence.words[index] and sentence.is_plain[index]
        if (
            is_capitalised
            and not starts_a_sentence(sentence, index)
            and context.lexicon.is_listed(sentence.words[index])
        ):
            yield Edit(index, index + 1, (sentence.words[index],), tag)

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        return Explanation(self.rule, f'"{wording.old}" is no name, and starts no sentence. Write "{wording.new}".')

    def slips(self, sentence: TokenizedSentence, usage: Usage, random: Random) -> Iterator[Slip]:
        chosen = random.randrange(len(sentence.words))
        for index, word in enumerate(sentence.words):
            follows_a_comma = index > 0 and sentence.words[index - 1] == "," and word in words.CLOSED
            is_lower = sentence.is_plain[index] and word == sentence.units[index].text
            if (follows_a_comma or index == chosen) and is_lower and not starts_a_sentence(sentence, index):
                capitalised = sentence.spaced_unit(index).replace(word, word.capitalize())
                yield Slip(index, index + 1, (capitalised,), 0.012 if follows_a_comma else 0.03)
