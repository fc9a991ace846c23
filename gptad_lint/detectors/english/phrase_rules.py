"""Words and phrases that are hardly ever right, each with what is meant: those listed, and those that follow from the
word classes."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gptad_lint.detectors.english import Phrase
from gptad_lint.detectors.english.inflection import PASTS, PLURALS, inflect
from gptad_lint.detectors.english.tables import pairs, word_class, word_classes

PARTICIPLE_ENDINGS = ("en", "wn", "ght", "ilt", "ent")  # writers add "ed" to these: "writtened", "builted"


class PhraseRule(NamedTuple):
    wrong: Phrase
    right: Phrase


def wrong_plurals() -> Iterator[tuple[str, str]]:
    for noun in word_classes()["never plural"]:
        yield from ((form, noun) for form, name in inflect(noun) if name == "s")
    for noun in word_classes()["regular plural is wrong"]:
        yield noun + "s", PLURALS[noun]


def wrong_pasts() -> Iterator[tuple[str, str]]:
    also_regular = word_class("also regular")
    for base, pasts in PASTS.items():
        regular = [base + "d"] if base.endswith("e") else [base + "ed", base + base[-1] + "ed"]
        twice = [past + "ed" for past in pasts if past.endswith(PARTICIPLE_ENDINGS) and past != "resent"]
        for form in twice if base in also_regular else regular + twice:
            if form not in pasts:
                yield from ((form, past) for past in pasts)


def wrong_participles() -> Iterator[tuple[str, str]]:
    also_right = word_class("right after have")
    for past, *participles in PASTS.values():
        if participles and past not in also_right and past != participles[0]:
            for verb in word_classes()["before a participle"]:
                yield f"{verb} {past}", f"{verb} {participles[0]}"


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
        found.setdefault(tuple(wrong.split()), []).append(tuple(right.split()))
    return found


@cache
def by_first_word() -> dict[str, list[PhraseRule]]:
    found: dict[str, list[PhraseRule]] = {}
    for wrong, rights in repairs().items():
        found.setdefault(wrong[0], []).extend(PhraseRule(wrong, right) for right in rights)
    return found
