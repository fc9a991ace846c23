"""The messages that several kinds of edit share. A message gives the reason where the words nearby show it."""

from typing import NamedTuple

from gptad_lint.detectors.english import words
from gptad_lint.detectors.english.articles import wrong_article
from gptad_lint.detectors.english.inflection import inflect, irregular_bases
from gptad_lint.detectors.english.tables import pairs, word_class
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.lexicon import Lexicon

SINGULAR_VERBS, PLURAL_VERBS = word_class("singular verbs"), word_class("plural verbs")
BE_AND_HAVE = word_class("be") | word_class("have")
FORMS_OF_FUNCTION_WORDS = words.AGREEING | BE_AND_HAVE | SINGULAR_VERBS | PLURAL_VERBS
BEFORE_A_SINGULAR, BEFORE_A_PLURAL = word_class("before a singular"), word_class("before a plural")
SUBJECT_DETERMINERS = frozenset({"the", "a", "an", "this", "these", "your"})
CONTRACTIONS = dict(pairs("contractions.txt"))
AFTER_IS_OR_HAS = ("been", "got", "not", "never", "already", "just", "always")  # "it's not been"
LONGEST_SUBJECT = 3  # words; in a longer opening, the last word may belong to some other phrase


class Wording(NamedTuple):
    """An edit's words, as they are written."""

    old: str
    new: str
    before: list[str]  # the sentence's units up to it
    after: str = ""  # the unit that follows it


class Explanation(NamedTuple):
    rule: str
    message: str


def misspelled(old: str, new: str) -> str:
    return f'"{old}" looks misspelled. Use "{new}".'


def no_plural(wording: Wording) -> str:
    """The message for the plural of a noun that has none, if this is one."""
    old, new = wording.old, wording.new
    is_plural = new.lower() in words.NOT_COUNTED and (old.lower(), "s") in inflect(new.lower())
    return f'"{new}" has no plural, so do not write "{old}".' if is_plural else ""


def subject_of(before: list[str], is_plural: bool, lexicon: Lexicon) -> str:
    """The word before a verb, if it has the number wanted and nothing else can be the subject."""
    if not before:
        return "The subject"
    *others, last = (word.lower() for word in before)
    is_noun = last.isalpha() and last not in words.CLOSED and last != "here" and not last.endswith(("ly", "ed"))
    is_alone = len(before) <= LONGEST_SUBJECT and words.CLOSED.intersection(others) <= SUBJECT_DETERMINERS
    is_object = any(word.endswith("ing") for word in others)
    looks_plural = last.endswith("s") and "base" in lexicon.forms(last).values()
    return f'"{before[-1]}"' if is_noun and is_alone and not is_object and looks_plural == is_plural else "The subject"


def reason_for_form(edit: Edit, wording: Wording, lexicon: Lexicon) -> str:
    """What goes before 'so use' in the message, if anything."""
    old, new = wording.old.lower(), wording.new.lower()
    previous = wording.before[-1] if wording.before else ""
    last = previous.lower()
    if (last in words.MODALS or last == "to") and (edit.tag == "base" or new in ("be", "have", "do")):
        may_be_a_noun = last == "to" and old.endswith("s")
        return "" if may_be_a_noun else f'"{previous}" takes the plain form of a verb'
    is_agreement = {old, new} <= SINGULAR_VERBS | PLURAL_VERBS and (old in PLURAL_VERBS) != (new in PLURAL_VERBS)
    if is_agreement and last not in ("i", "you"):
        is_plural = new in PLURAL_VERBS
        return f"{subject_of(wording.before, is_plural, lexicon)} is {'plural' if is_plural else 'singular'}"
    if {old, new} in ({"this", "these"}, {"that", "those"}):
        return "It stands for more than one" if new in ("these", "those") else "It stands for one"
    if last in BEFORE_A_SINGULAR and edit.tag == "base" and old.endswith("s"):
        return f'"{previous}" takes a singular'
    if last in BEFORE_A_PLURAL and edit.tag == "s":
        return f'"{previous}" takes a plural'
    if last in BE_AND_HAVE and (edit.tag == "ed" or old in irregular_bases()):
        return f'"{previous}" takes the past participle here'
    return {"adverb": "An adverb is needed", "adjective": "An adjective is needed"}.get(edit.tag, "")


def for_form(edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
    if message := no_plural(wording):
        return Explanation("word-form", message)
    if reason := reason_for_form(edit, wording, lexicon):
        return Explanation("word-form", f'{reason}, so use "{wording.new}".')
    return Explanation("word-form", f'Use "{wording.new}" here, not "{wording.old}".')


def for_replacement(edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
    old, new = wording.old, wording.new
    both = {old.lower(), new.lower()}
    if both <= {*words.INDEFINITE_ARTICLES}:
        return Explanation("article", wrong_article(new))
    if both <= FORMS_OF_FUNCTION_WORDS or no_plural(wording):
        return for_form(edit, wording, lexicon)
    if old.lower() in CONTRACTIONS:
        return Explanation("wrong-word", f'"{old}" is short for "{CONTRACTIONS[old.lower()]}". Use "{new}".')
    if new.lower() in CONTRACTIONS:
        meant = CONTRACTIONS[new.lower()]
        if meant.endswith(" is") and wording.after in AFTER_IS_OR_HAS:
            meant += f'" or "{meant.removesuffix("is")}has'
        return Explanation("wrong-word", f'This means "{meant}", so use "{new}".')
    return Explanation("wrong-word", f'"{old}" looks like the wrong word. Use "{new}".')
