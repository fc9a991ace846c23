"""Tell a fix of one word from a change of meaning or of style, by rule.

The rules use none of the detector's confusion sets or networks, so that they do not favour what it can find.
"""

from difflib import SequenceMatcher
from typing import NamedTuple

from rapidfuzz.distance import OSA

from gptad_lint.core.dictionary import english_words
from gptad_lint.core.difference import difference
from gptad_lint.core.text import Unit, is_plain, units
from gptad_lint.detectors.english import Phrase, words
from gptad_lint.detectors.english.inflection import other_forms
from gptad_lint.detectors.english.regional import look_like_variants

CHANGES_MEANING = frozenset({"not", "no", "and", "or"}) | words.MODALS  # to add or drop one mends no grammar
NEGATING_PREFIXES = ("un", "in", "im", "de", "re", "dis", "non", "a")
# A swap within one of these is right or wrong only in the light of other sentences, or of the facts.
DEPENDS_ON_CONTEXT = (words.PREPOSITIONS, words.MODALS, words.SUBJECT_PRONOUNS, {"this", "that"}, {"these", "those"})
SHORT_WORD, LONG_WORD = 4, 7  # letters. Two edits turn a short word into any other, and a long one into few.


class WordFix(NamedTuple):
    """Characters `start` to `end` of a sentence became `replacement`."""

    start: int
    end: int
    replacement: str
    kind: str  # the name of a rule


def is_near(old: str, new: str) -> bool:
    return OSA.distance(old, new) <= (1 if max(len(old), len(new)) <= SHORT_WORD else 2)


def is_word(word: str) -> bool:
    return word.removesuffix("'s") in english_words()


def kind_of_replacement(old: str, new: str) -> str | None:
    pair = {old, new}
    if pair == set(words.INDEFINITE_ARTICLES):
        return "article"
    is_negated = any(pair == {word, prefix + word} for word in pair for prefix in NEGATING_PREFIXES)
    if is_negated or look_like_variants(old, new) or any(pair <= each for each in DEPENDS_ON_CONTEXT):
        return None
    if not is_word(old):
        is_jargon_mended = len(new) >= LONG_WORD and OSA.distance(old, new) == 1 and old[-1] == new[-1]
        is_mended = is_word(new) and OSA.distance(old, new) <= (3 if len(new) >= LONG_WORD else 2)
        return "spelling" if is_mended or is_jargon_mended else None
    if new in other_forms(old, is_word) or words.OTHER_NUMBER.get(old) == new:
        return "word-form"
    is_alike = is_near(old, new) and (old[0] == new[0] or not words.CLOSED.isdisjoint(pair))
    return "wrong-word" if is_word(new) and is_alike else None


def kind_of(before: Phrase, old: Phrase, new: Phrase) -> str | None:
    """`before` is all the words before the change."""
    if old and not new and before[-len(old) :] == old:
        return "repeated-word"
    if len(old) + len(new) == 1:
        (word,) = old + new
        is_small = word in words.INSERTABLE and word not in CHANGES_MEANING
        return ("missing-word" if new else "extra-word") if is_small else None
    if len(old) == len(new) == 1:
        return kind_of_replacement(old[0], new[0])
    if len(old) == 2 and old == new[::-1]:
        return "word-order"
    return "spelling" if len(old) + len(new) == 3 and "".join(old) == "".join(new) else None


def lower(found: list[Unit]) -> Phrase:
    return tuple(unit.text.lower() for unit in found)


def fix_at(bad: str, good: str, old_part: slice, new_part: slice) -> WordFix | None:
    """The slices are of units."""
    all_old, all_new = units(bad), units(good)
    old, new = all_old[old_part], all_new[new_part]
    if not (all(is_plain(unit, bad) for unit in old) and all(is_plain(unit, good) for unit in new)):
        return None
    if not (kind := kind_of(lower(all_old[: old_part.start]), lower(old), lower(new))):
        return None
    replacement = good[new[0].start : new[-1].end] if new else ""
    following = all_old[old_part.stop].start if old_part.stop < len(all_old) else None
    if not old:
        return None if following is None else WordFix(following, following, f"{replacement} ", kind)
    if not new:  # with the space on one side
        start, end = (old[0].start - 1, old[-1].end) if bad[: old[0].start].endswith(" ") else (old[0].start, following)
        return None if end is None else WordFix(start, end, "", kind)
    return WordFix(old[0].start, old[-1].end, replacement, kind)


def word_fixes(bad: str, good: str) -> list[WordFix]:
    """All that differs between two sentences, if each difference is the fix of a word. Letter case does not count."""
    old, new = lower(units(bad)), lower(units(good))
    first, was, becomes = difference(old, new)
    if fix := fix_at(bad, good, slice(first, first + len(was)), slice(first, first + len(becomes))):
        return [fix]
    fixes = []
    for change, first, last, new_first, new_last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if change != "equal":
            if not (fix := fix_at(bad, good, slice(first, last), slice(new_first, new_last))):
                return []
            fixes.append(fix)
    return fixes
