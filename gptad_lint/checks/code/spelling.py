"""Misspelled words in code, where no sentence helps to tell them from jargon."""

import re
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gptad_lint.checks.code.lexicon import FEWEST_USERS, PIECE_USERS, lexicon
from gptad_lint.checks.code.slips import Slip, slip_between
from gptad_lint.core.names import PART, parts_of
from gptad_lint.core.text import match_case
from gptad_lint.detectors.english.coinages import PREFIX, formation
from gptad_lint.detectors.english.inflection import bases

# The fewest letters of a word in which each slip shows. A shorter one could be an abbreviation, or any name.
SHORTEST: dict[Slip | None, int] = {
    "swapped": 6, "doubled": 6, "undoubled": 6, "dropped": 7, "added": 7, "vowel": 7, "next key": 8, "replaced": 9,
}  # fmt: skip
OF_TYPING = ("swapped", "doubled", "undoubled")  # nobody makes a name in these ways
SHORTER_IN_A_PHRASE = 2  # letters, since the words around it show that it is meant for one
SHORTEST_KNOWN = 5  # letters of a known misspelling in a name
SHORTEST_WHOLE = 8  # of a guess at a whole name, which may be someone's handle, or a program
SHORTEST_BY_SOUND = 9  # of a word with two slips, which must leave its consonants as they were
SHORTEST_JUMBLED = 7  # of a word whose letters are all there, in another order or with a pair of them twice
SHORTEST_STEM = 4
USUAL_USERS = 30  # projects, for a word to be what a short slip, or a widespread one, is meant for
LAST_CAPITAL = re.compile(r"[A-Z][a-z](?![a-z])")  # it may belong to the capitals before it
NO_APOSTROPHE = re.compile(r"(?:do|does|did|is|are|was|were|has|have|could|should|would)nt|(?:that|there|what)s")
REPEATED_PAIR = re.compile(r"(?=(..)\1)")
SILENT = re.compile(r"(?<!^)[aeiouy]|(.)(?=\1)")


class Misspelling(NamedTuple):
    word: str
    new: str  # the whole name, mended
    is_known: bool  # some projects have mended it. Otherwise it is only near a word.


def is_stem(word: str) -> bool:
    return len(word) >= SHORTEST_STEM and lexicon().users(word) >= FEWEST_USERS


def is_coined(word: str) -> bool:
    """Programmers make words freely: "filesize", "unparsed", "loggable", "configs"."""
    known, american = lexicon(), re.sub("is(?=e|ing|ation)", "iz", word)
    is_inflected = any(base != word and known.users(base) > 1 for base in bases(word))
    stems = [word, word[prefix.end() :]] if (prefix := PREFIX.match(word)) else [word]
    has_affixes = any(formation(stem, is_stem).has_affix for stem in stems)
    return is_inflected or has_affixes or known.is_compound(word) or (american != word and american in known.entries)


def is_jumbled(word: str, right: str) -> bool:
    """As "procotol" and "implemements" are. The first and the last letter stay in their places."""
    without_a_repeat = (word[: each.start()] + word[each.start() + 2 :] for each in REPEATED_PAIR.finditer(word))
    has_the_letters = sorted(word) == sorted(right) or right in without_a_repeat
    return has_the_letters and word[-1] == right[-1] and len(right) >= SHORTEST_JUMBLED


def is_slip_of(word: str, right: str, in_a_phrase: bool) -> bool:
    if (slip := slip_between(word, right)) is None:
        if is_jumbled(word, right):
            return lexicon().users(right) >= PIECE_USERS
        sounds_alike = SILENT.sub("", word) == SILENT.sub("", right) and word[-1] == right[-1]
        return sounds_alike and len(word) >= SHORTEST_BY_SOUND and lexicon().users(right) >= FEWEST_USERS
    is_other_ending = word[:-1] == right[:-1]  # as in another language: "importante"
    if len(right) < SHORTEST_WHOLE and lexicon().users(right) < PIECE_USERS:
        return False
    is_usual = lexicon().users(right) >= USUAL_USERS
    allowance = SHORTER_IN_A_PHRASE if is_usual and (in_a_phrase or slip == "swapped") else 0
    return slip in SHORTEST and len(right) >= SHORTEST[slip] - allowance and not is_other_ending


def may_be_meant(word: str, right: str) -> bool:
    """Many projects have "formated", and it is no form of "format" for all that."""
    known, slip = lexicon(), slip_between(word, right)
    is_widespread_slip = slip == "undoubled" and known.users(right) >= USUAL_USERS and word.endswith(("ed", "ing"))
    if known.is_word(word) and not is_widespread_slip:
        return True
    if (
        slip == "dropped"
        and len(right) >= SHORTEST_WHOLE
        and known.users(right) >= PIECE_USERS
        and word[1:] != right[2:]
    ):
        return False  # "namepace" is two words only by chance
    return known.is_compound(word) if slip in ("swapped", "undoubled") else is_coined(word)


@lru_cache(maxsize=100_000)
def guess(word: str, in_a_phrase: bool) -> str | None:
    known = lexicon()
    if len(word) < SHORTEST_KNOWN - in_a_phrase or known.is_listed(word):
        return None
    others = [each for size in range(len(word) - 2, len(word) + 2) for each in known.common.get((word[0], size), ())]
    near = process.extract(word, others, scorer=OSA.distance, score_cutoff=1 + (len(word) >= SHORTEST_JUMBLED))
    repairs = [(edits, -known.users(right), right) for right, edits, _ in near if is_slip_of(word, right, in_a_phrase)]
    return min(repairs)[-1] if repairs and not may_be_meant(word, min(repairs)[-1]) else None


def known_repair(word: str, in_a_phrase: bool) -> str | None:
    """In a name, "addoption" is two words."""
    if in_a_phrase and NO_APOSTROPHE.fullmatch(word):
        return f"{word[:-1]}'{word[-1]}"
    repair = lexicon().repairs.get(word)
    if in_a_phrase or not repair:
        return repair
    is_compound = slip_between(word, repair) == "doubled" and lexicon().is_compound(word)
    return repair if len(word) >= SHORTEST_KNOWN and not is_compound else None


def shows_alone(written: str, right: str) -> bool:
    """With a capital, it may be a brand of any length: "Consolas"."""
    slip = slip_between(written.lower(), right)
    return len(right) >= SHORTEST[slip] if slip in OF_TYPING else len(right) >= SHORTEST_WHOLE and not written.istitle()


def is_among_words(part: str, name: str) -> bool:
    """A long name in camel case, such as "testSinleRelease", is seldom clipped, so it shows as much as a phrase."""
    return part.istitle() and len(part) >= SHORTEST_KNOWN and len(parts_of(name)) > 2


@lru_cache(maxsize=100_000)
def misspelling_in(name: str, in_a_phrase: bool = False) -> Misspelling | None:
    for part in PART.finditer(name):
        if part[0].isupper() and LAST_CAPITAL.match(name, part.end()):
            continue
        word = part[0].lower()
        known = known_repair(word, in_a_phrase)
        if not (repair := known or guess(word, in_a_phrase or is_among_words(part[0], name))):
            continue
        is_shortened = lexicon().is_clipped(word, repair) or (not known and lexicon().has_a_tag(word))
        if is_shortened and not in_a_phrase and slip_between(word, repair) != "swapped":
            continue
        is_alone = word == name.lower().strip("_") and not in_a_phrase
        if known or not is_alone or shows_alone(part[0], repair):
            new = repair.upper() if part[0].isupper() else match_case(repair, part[0])
            return Misspelling(word, name[: part.start()] + new + name[part.end() :], bool(known))
    return None
