"""Words and phrases that are hardly ever right, each with what is meant: those listed, and those that follow from the
word classes."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gptad_lint.core.dictionary import ordinary_words
from gptad_lint.detectors.english import Phrase
from gptad_lint.detectors.english.inflection import irregular_verbs, listed, regular_forms
from gptad_lint.detectors.english.tables import pairs, word_class, word_classes

PARTICIPLE_ENDINGS = ("en", "wn", "ght", "ilt", "ent")  # writers add "ed" to these: "writtened", "builted"


class PhraseRule(NamedTuple):
    wrong: Phrase
    right: Phrase


def wrong_plurals() -> Iterator[tuple[str, str]]:
    for noun in word_classes()["never plural"]:
        yield regular_forms(noun).s[0], noun
    for noun in word_classes()["regular plural is wrong"]:
        yield noun + "s", listed()[noun].s[0]


def wrong_pasts() -> Iterator[tuple[str, str]]:
    """A form that is a word, such as "singed" or "resented", is left to the tagger."""
    for base, pasts in irregular_verbs().items():
        regular = [*regular_forms(base).pasts, base.removesuffix("e") + "ed"]
        twice = [past + "ed" for past in pasts if past.endswith(PARTICIPLE_ENDINGS)]
        for form in twice if base in word_class("also regular") else regular + twice:
            if form not in listed()[base].pasts and form not in ordinary_words():
                yield from ((form, past) for past in dict.fromkeys(pasts))


def wrong_participles() -> Iterator[tuple[str, str]]:
    also_right = word_class("right after have")
    for past, participle in irregular_verbs().values():
        if past not in also_right and past != participle and not past.endswith("ed"):
            for verb in word_classes()["before a participle"]:
                yield f"{verb} {past}", f"{verb} {participle}"


def double_comparisons() -> Iterator[tuple[str, str]]:
    for adverb in ("more", "most"):
        yield from ((f"{adverb} {form}", form) for form in word_classes()[f"never after {adverb}"])


def needless_infinitives() -> Iterator[tuple[str, str]]:
    for verb in word_classes()["before a bare verb"]:
        yield from ((f"{verb} {whom} to", f"{verb} {whom}") for whom in ("you", "us", "them"))


@cache
def repairs() -> dict[Phrase, list[Phrase]]:
    derived = *wrong_plurals(), *wrong_pasts(), *double_comparisons(), *wrong_participles(), *needless_infinitives()
    found: dict[Phrase, list[Phrase]] = {}
    for wrong, right in (*pairs("phrases.txt"), *derived):
        if tuple(right.split()) not in (rights := found.setdefault(tuple(wrong.split()), [])):
            rights.append(tuple(right.split()))
    return found


@cache
def by_first_word() -> dict[str, list[PhraseRule]]:
    found: dict[str, list[PhraseRule]] = {}
    for wrong, rights in repairs().items():
        found.setdefault(wrong[0], []).extend(PhraseRule(wrong, right) for right in rights)
    return found
