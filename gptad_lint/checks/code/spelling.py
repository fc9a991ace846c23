"""Misspelled words in code, where no sentence helps to tell them from jargon."""

import re
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gptad_lint.checks.code.lexicon import lexicon
from gptad_lint.checks.code.slips import Slip, slip_between
from gptad_lint.core.names import PART
from gptad_lint.core.text import match_case
from gptad_lint.detectors.english.coinages import formation
from gptad_lint.detectors.english.inflection import bases

# The fewest letters of a word in which each slip shows. A shorter one could be an abbreviation, or any name.
SHORTEST: dict[Slip | None, int] = {
    "swapped": 6, "doubled": 6, "undoubled": 6, "dropped": 7, "added": 7, "vowel": 7, "next key": 8, "replaced": 9,
}  # fmt: skip
SHORTEST_ALONE = 5  # letters of a known misspelling. A shorter one counts only among other words.
SHORTEST_GUESS_ALONE = 8
SHORTEST_BY_SOUND = 9  # letters of a word with two slips, which must leave its consonants as they were
SILENT = re.compile(r"(?<!^)[aeiouy]|(.)(?=\1)")


class Misspelling(NamedTuple):
    word: str
    new: str  # the whole name, mended
    is_known: bool  # some projects have mended it. Otherwise it is only near a word.


def is_coined(word: str) -> bool:
    """Programmers make words freely: "filesize", "unparsed", "loggable", "configs"."""
    known = lexicon()
    is_inflected = any(base != word and known.users.get(base, 0) > 1 for base in bases(word))
    coinage = formation(word, lambda each: len(each) > 3 and known.users.get(each, 0) > 3)
    return is_inflected or known.is_compound(word) or coinage.has_affix


def is_slip_of(word: str, right: str) -> bool:
    if (slip := slip_between(word, right)) is None:
        return (
            len(word) >= SHORTEST_BY_SOUND and SILENT.sub("", word) == SILENT.sub("", right) and word[-1] == right[-1]
        )
    is_other_ending = word[:-1] == right[:-1]  # as in another language: "importante"
    return slip in SHORTEST and len(right) >= SHORTEST[slip] and not is_other_ending


@lru_cache(maxsize=100_000)
def guess(word: str) -> str | None:
    known = lexicon()
    if len(word) < SHORTEST_ALONE or word in known.ordinary:
        return None
    others = [each for size in range(len(word) - 1, len(word) + 2) for each in known.common.get((word[0], size), ())]
    near = process.extract(word, others, scorer=OSA.distance, score_cutoff=1 + (len(word) >= SHORTEST_BY_SOUND))
    repairs = [(distance, -known.users[right], right) for right, distance, _ in near if is_slip_of(word, right)]
    if not repairs or known.is_word(word):
        return None
    right = min(repairs)[-1]
    return right if slip_between(word, right) in ("swapped", "undoubled") or not is_coined(word) else None


def shows_alone(word: str, right: str) -> bool:
    """A short word with no other beside it may be someone's handle, or the name of a program."""
    return len(right) >= SHORTEST_GUESS_ALONE or slip_between(word, right) in ("swapped", "doubled", "undoubled")


def misspelling_in(name: str) -> Misspelling | None:
    for part in PART.finditer(name):
        word = part[0].lower()
        known = lexicon().repairs.get(word) if len(word) >= SHORTEST_ALONE or word == name.lower() else None
        if repair := known or guess(word):
            if not known and word == name.lower().strip("_") and not shows_alone(word, repair):
                continue
            new = repair.upper() if part[0].isupper() else match_case(repair, part[0])
            return Misspelling(word, name[: part.start()] + new + name[part.end() :], bool(known))
    return None
