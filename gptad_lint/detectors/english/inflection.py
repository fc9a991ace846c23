"""The forms of a word."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from gptad_lint.detectors.english.tables import rows
from gptad_lint.detectors.english.words import CLOSED

TABLE = "inflections.txt"
FORMS = ("base", "s", "ed", "ing", "adverb", "adjective", "possessive")


class Forms(NamedTuple):
    """The spellings of each."""

    s: tuple[str, ...]  # or plurals
    pasts: tuple[str, ...]
    participles: tuple[str, ...]  # of an irregular verb
    ing: tuple[str, ...]


@cache
def listed() -> dict[str, Forms]:
    """The words that `regular_forms` would get wrong, or would have to guess at."""
    return {base: Forms(*(tuple(own.strip("-").split()) for own in forms)) for base, *forms in rows(TABLE)}


@cache
def irregular_verbs() -> dict[str, tuple[str, str]]:
    """Each with its past tense and its past participle."""
    return {base: (forms.pasts[0], forms.participles[0]) for base, forms in listed().items() if forms.participles}


@cache
def irregular_bases() -> dict[str, list[str]]:
    """For each form that the rules cannot make, the words that it is a form of."""
    found: dict[str, list[str]] = {}
    for base, forms in listed().items():
        for form in sorted(set().union(*forms).difference([base], *regular_forms(base))):
            found.setdefault(form, []).append(base)
    return found


@lru_cache(maxsize=20_000)  # about the words of a large project
def regular_forms(base: str) -> Forms:
    """These serve jargon too, where only its stress could tell whether a last letter is doubled."""
    stem = base[:-1] + "i" if re.search("[^aeiou]y$", base) else base
    takes_es = stem != base or re.search("(s|x|z|ch|sh|[gd]o)$", base)
    doubled = [base + base[-1]] if re.search("(qu|[^aeiou])[aeiou][^aeiouwxy]$", base) else []
    always_doubles = doubled and len(re.findall("[aeiouy]+", base)) == 1
    before_ed = doubled if always_doubles else (stem.removesuffix("e"), *doubled)
    before_ing = doubled if always_doubles else (re.sub("(?<!e)e$", "", base), *doubled)
    plural = stem + "es" if takes_es else base + "s"
    return Forms((plural,), tuple(root + "ed" for root in before_ed), (), tuple(root + "ing" for root in before_ing))


def inflect(base: str) -> Iterator[tuple[str, str]]:
    """Each spelling that a form of `base` might have, with the form's name."""
    forms = listed().get(base) or regular_forms(base)
    yield base, "base"
    yield from ((form, "s") for form in forms.s)
    yield from ((form, "ed") for form in dict.fromkeys(forms.pasts + forms.participles))
    yield from ((form, "ing") for form in forms.ing)


def bases(word: str) -> Iterator[str]:
    """The word itself, and all that it may be a form of. Some of these are no words."""
    yield word
    yield from irregular_bases().get(word, ())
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
        if is_word(base) and len(base) > 1 and (base not in CLOSED or base in irregular_verbs()):
            # "Indices" mends nothing in "indexes", but "written" may in "wrote".
            own_names = {name for form, name in inflect(base) if form == word} - {"ed"}
            for form, name in inflect(base):
                if is_word(form) and name not in own_names:
                    found.setdefault(form, name)
                if form == word and name in ("base", "s"):
                    found.setdefault(f"{base}'s", "possessive")
    for form, name in adverb_or_adjective(word):
        if is_word(form):
            found.setdefault(form, name)
    found.pop(word, None)
    return found
