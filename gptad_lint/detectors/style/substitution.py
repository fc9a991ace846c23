"""Put one wording in another's place, with the right capitals, article and full stop, and say how sure that is."""

import re
from typing import NamedTuple

from gptad_lint.core.dictionary import ordinary_words
from gptad_lint.core.text import PLACEHOLDER, Unit
from gptad_lint.detectors.english.articles import article_for, is_said_two_ways
from gptad_lint.detectors.english.inflection import inflect
from gptad_lint.detectors.english.words import BEFORE_A_NAME, CLOSED, DETERMINERS, KINDS_OF_NAME, MODALS

NEARBY = 80  # characters on either side that can bear on a change
WORD_BEFORE = re.compile(r"(?<![\w'-])([\w'.-]*\w) \Z")
WORD_AFTER = re.compile(rf" ([\w{PLACEHOLDER}][\w'-]*)")
REST_OF_A_NAME = re.compile(r" (?:(?:of|for|and|&) (?:the )?)?[A-Z]")  # "Master Boot Record", "Master of Science"
STATES_A_VALUE = re.compile(r"(?i)\b(?:default(?:s| value)?(?::| is| to)|set to|one of\b[^.;]*|values?:)\s*\Z")
OBJECT_STARTS = DETERMINERS - {"that"} | {"it", "them", "these", "those", "all"}
# These lead on to something, so their full stop never ends a sentence.
LEADING_ON = frozenset("e.g. eg. i.e. ie. vs. cf. viz. a.k.a. w.r.t. incl. excl. esp.".split())


class Substitution(NamedTuple):
    start: int
    end: int
    new: str | None  # with any article and full stop. None where it would spoil the sentence.
    wording: str  # without those
    is_safe: bool


class Place(NamedTuple):
    """Some words of a sentence, and the text around them."""

    before: str
    text: str
    after: str

    @property
    def is_first(self) -> bool:
        return not any(char.isalnum() or char == PLACEHOLDER for char in self.before)

    @property
    def word_before(self) -> str:
        return match[1] if (match := WORD_BEFORE.search(self.before)) else ""

    @property
    def word_after(self) -> str:
        return match[1] if (match := WORD_AFTER.match(self.after)) else ""


def without_what_is_there(place: Place, wording: str) -> str:
    """With "Kafka" to be "Apache Kafka", a sentence that has "Apache" already needs no second one."""
    if not (inner := re.search(rf"(?<!\w){re.escape(place.text)}(?!\w)", wording, re.IGNORECASE)):
        return wording
    lead, tail = wording[: inner.start()], wording[inner.end() :]
    has_lead = re.search(rf"(?<!\w){re.escape(lead)}\Z", place.before, re.IGNORECASE)
    has_tail = re.match(rf"{re.escape(tail)}(?:e?s)?(?!\w)", place.after, re.IGNORECASE)
    return ("" if has_lead else lead) + inner[0] + ("" if has_tail else tail)


def has_own_capitals(place: Place, key: str) -> bool:
    """Whether it has capitals that come neither from the key nor from the start of its sentence."""
    first = 1 if place.is_first else 0
    return any(char.isupper() and not own.isupper() for char, own in zip(place.text[first:], key[first:], strict=False))


def cased(place: Place, key: str, wording: str) -> tuple[str, bool]:
    """The wording as it is written here, and whether that is sure."""
    first_word = wording.split()[0]
    is_shouted = place.text.isupper() and len(place.text) > 1 and not key.isupper()
    if wording.lower() == place.text.lower():  # the case is what the term is about
        if place.is_first and first_word in ordinary_words():
            wording = wording[0].upper() + wording[1:]
        is_plain_word = place.text.islower() and all(word in ordinary_words() for word in place.text.split())
        return wording, not is_shouted and not is_plain_word  # "the rest" is no slip for "REST"
    if is_shouted:
        return wording.upper() if wording.islower() else wording, False
    if not first_word.islower():  # a name, such as "macOS", has one spelling wherever it stands
        return wording, True
    if key[0].isupper():  # so a capital here says nothing, and the wording may be a name such as "npm"
        if not place.is_first:
            return wording, not has_own_capitals(place, key)
        is_word = first_word in ordinary_words()
        return wording[0].upper() + wording[1:] if is_word else wording, is_word
    return wording[0].upper() + wording[1:] if place.text[0].isupper() else wording, not has_own_capitals(place, key)


def is_part_of_a_name(place: Place) -> bool:
    if place.text.islower():
        return False
    before = place.word_before
    opens_sentence = before.lower() in ordinary_words() and place.before.strip("\"'([ ") == before
    return bool(REST_OF_A_NAME.match(place.after)) or (before[:1].isupper() and not opens_sentence)


def is_named(place: Place) -> bool:
    """Whether the sentence shows it to be something that a program knows by this spelling."""
    return (
        place.word_before.lower() in BEFORE_A_NAME
        or (place.word_before.lower() in ("install", "import", "run") and place.text.islower())
        or place.word_after.removesuffix("s") in KINDS_OF_NAME
        or (place.word_before.lower() in KINDS_OF_NAME and not place.word_after)
        or bool(STATES_A_VALUE.search(place.before))
    )


def needs_a_verb(place: Place, wording: str) -> bool:
    """Whether it stands as a verb, as in "to master it", where the wording is a word that is none, such as "main"."""
    stands_as_verb = place.word_before.lower() in MODALS | {"to"} or place.word_after in OBJECT_STARTS
    word = wording.split()[0].lower()
    is_verb = any(form in ordinary_words() for form, name in inflect(word) if name == "ing")
    return stands_as_verb and place.text.isalpha() and word in ordinary_words() and not is_verb


def clashes(place: Place, wording: str) -> bool:
    """Whether it would double a word, or put a small word after an article."""
    words, before = wording.lower().split(), place.word_before.lower()
    follows_article = words[0] in CLOSED and before in DETERMINERS  # "an e.g." is no "a for example"
    return follows_article or words[0] == before or words[-1] == place.word_after.lower()


def with_marks(place: Place, wording: str) -> tuple[str, bool]:
    """With the full stop that an abbreviation shared with its sentence, and without a mark that is there already."""
    following = place.after[:1]
    if place.text.endswith(".") and place.after.startswith(".."):  # its stop may be the first of three
        return wording, False
    if wording[-1] in ".,;:!?" and following and following in ".,;:!?":
        if wording[-1] == following:
            return wording[:-1], True
        return wording, wording[-1] == "."
    if not place.text.endswith(".") or wording.endswith("."):
        return wording, True
    rest = place.after.lstrip("\"')]")
    if not rest:  # in "(logs, etc.)", the stop may be the abbreviation's alone
        is_aside = ")" in place.after and not place.before.startswith("(")
        return (wording, False) if is_aside or place.text.lower() in LEADING_ON else (wording + ".", True)
    word = Place("", "", rest).word_after
    if place.text.lower() in LEADING_ON or not word or word[0].islower() or word[0].isdigit():
        return wording, True
    is_new_sentence = word != "I" and word.lower() in CLOSED
    return (wording + ".", True) if is_new_sentence else (wording, False)


def article_before(wording: str) -> str | None:
    word = re.split(r"[ -]", wording)[0]
    if word.isupper() and word.isalpha() and not is_said_two_ways(word):
        if not re.search("[AEIOU]", word[1:-1]):  # so it is spelled out
            return "an" if word[0] in "AEFHILMNORSX" else "a"
        return "a" if word[0] in "BCDGJKPQTVWYZ" else None
    return None if is_said_two_ways(word) else article_for(word)


def substitute(sentence: str, old: Unit, key: str, wording: str) -> Substitution | None:
    """`old` matches `key` in any letter case. None if it is right as it stands."""
    place = Place(sentence[max(0, old.start - NEARBY) : old.start], old.text, sentence[old.end : old.end + NEARBY])
    wording, has_sure_case = cased(place, key, without_what_is_there(place, wording))
    if wording == old.text:
        return None
    is_recased = wording.lower() == old.text.lower()
    if not is_recased and clashes(place, wording):
        return Substitution(old.start, old.end, None, wording, False)
    new, has_sure_marks = with_marks(place, wording)
    keeps_a_name = is_recased and not wording.islower()  # "Github Actions" is as wrong as "Github"
    is_name = is_named(place) or (is_part_of_a_name(place) and not keeps_a_name)
    is_safe = has_sure_case and has_sure_marks and not is_name and not needs_a_verb(place, wording)
    article, start = place.word_before, old.start
    # A capital inside a sentence is a label, as in "plan A".
    if article.lower() in ("a", "an") and (article.islower() or start == len(article) + 1) and not is_recased:
        needed = article_before(wording)
        if needed and needed != article.lower():
            start, new = start - len(article) - 1, f"{article[0]}{needed[1:]} {new}"
        is_safe = is_safe and (needed is not None or wording[:3].lower() == old.text[:3].lower())
    return Substitution(start, old.end, new, wording, is_safe)
