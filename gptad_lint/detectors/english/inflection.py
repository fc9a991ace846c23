"""The forms of a word."""

import re
from collections.abc import Callable, Iterable, Iterator

from gptad_lint.detectors.english.tables import pairs, rows
from gptad_lint.detectors.english.words import CLOSED

PASTS = {base: pasts for base, *pasts in rows("irregular_verbs.txt")}
PLURALS = dict(pairs("irregular_nouns.txt"))
IRREGULAR_BASES = {past: base for base, pasts in PASTS.items() for past in pasts if past != base}
IRREGULAR_BASES |= {many: one for one, many in PLURALS.items()}
FORMS = ("base", "s", "ed", "ing", "adverb", "adjective", "possessive")


def inflect(base: str) -> Iterator[tuple[str, str]]:
    """Each spelling that a form of `base` might have, with the form's name."""
    yield base, "base"
    stem = base[:-1] + "i" if re.search("[^aeiou]y$", base) else base
    takes_es = stem != base or re.search("(s|x|z|ch|sh|[gd]o)$", base)
    yield PLURALS.get(base) or (stem + "es" if takes_es else base + "s"), "s"
    doubled = [base + base[-1]] if re.search("(qu|[^aeiou])[aeiou][^aeiouwxy]$", base) else []
    for past in PASTS.get(base) or [root + "ed" for root in (stem.removesuffix("e"), *doubled)]:
        yield past, "ed"
    always_doubles = doubled and len(re.findall("[aeiouy]+", base)) == 1
    for root in doubled if always_doubles else (re.sub("(?<!e)e$", "", base), *doubled):
        yield root + "ing", "ing"


def bases(word: str) -> Iterator[str]:
    """The word itself, and all that it may be a form of. Some of these are no words."""
    yield word
    if word in IRREGULAR_BASES:
        yield IRREGULAR_BASES[word]
    for ending in ("s", "es", "ed", "ing"):
        root = word.removesuffix(ending)
        if root != word and len(root) > 1:
            for base in (root, root + "e", root[:-1], root[:-1] + "y"):
                if any(form == word for form, _ in inflect(base)):
                    yield base


def all_forms(words: Iterable[str]) -> frozenset[str]:
    return frozenset(form for word in words for form, _ in inflect(word))


def inflected_like(word: str, base: str, others: Iterable[str]) -> list[str]:
    """Each of `others`, in the form that `word` is of `base`."""
    names = {name for form, name in inflect(base) if form == word}
    return [form for other in others for form, name in inflect(other) if name in names]


def adverb_or_adjective(word: str) -> Iterator[tuple[str, str]]:
    """The adverb of an adjective, or the adjective of an adverb."""
    if word.endswith("ly"):
        name, guesses = "adjective", (word[:-2], word[:-3] + "y", word[:-1] + "e", word[:-4])
    else:
        name, guesses = "adverb", (word + "ly", word[:-1] + "ily", word[:-1] + "y", word + "ally")
    for guess in guesses:
        adjective, adverb = sorted((word, guess), key=lambda each: each.endswith("ly"))
        regular = re.sub("ic$", "ical", re.sub("(?<=[^aeiou])le$", "", re.sub("y$", "i", adjective))) + "ly"
        if adverb in (regular, adjective + "ly") and len(adjective) > 3:
            yield guess, name


def other_forms(word: str, is_word: Callable[[str], bool]) -> dict[str, str]:
    """The word's other forms, each with its name in `FORMS`."""
    if word in CLOSED or len(word) < 2:
        return {}
    if word.endswith("'s"):
        return {form: name for form, name in inflect(word[:-2]) if name in ("base", "s") and is_word(form)}
    found: dict[str, str] = {}
    for base in bases(word):
        if is_word(base) and len(base) > 1 and (base not in CLOSED or base in PASTS):
            for form, name in inflect(base):
                if is_word(form):
                    found.setdefault(form, name)
                if form == word and name in ("base", "s"):
                    found.setdefault(f"{base}'s", "possessive")
    for form, name in adverb_or_adjective(word):
        if is_word(form):
            found.setdefault(form, name)
    found.pop(word, None)
    return found
