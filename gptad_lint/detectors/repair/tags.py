"""The kinds of edit that the screen predicts for each unit of a sentence."""

import numpy as np

from gptad_lint.detectors.repair import confusions, english
from gptad_lint.detectors.repair.english import Phrase
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.model.protocol import Item

NAMES = [
    "keep",
    "other",
    "spell",  # a non-word, for a word
    "near",  # a real word, for one spelled nearly like it
    "alike",  # a real word, for one that `confusions` lists with it
    "derived",  # one part of speech, for another
    "delete",
    "swap",  # with the next word
    "later",  # after the next two or three words
    "join",  # with the next word
    "split",
    "gerund",  # "to use", for "using" or "of using"
    "infinitive",  # "using", for "to use"
    *english.FORMS,
    *(f"+{word}" for word in english.SMALL),  # insert before this unit
    *(f"={word}" for word in sorted(confusions.SMALL_WORDS)),
]
FAINTEST = 0.004  # a lower chance of a tag counts as none
TAG = {name: index for index, name in enumerate(NAMES)}


def no_opinion(units: int) -> np.ndarray:
    """What stands for the screen's chances in a fragment, which has no grammar for it to judge."""
    return np.broadcast_to(np.eye(1, len(NAMES), TAG["keep"], np.float32), (units, 2, len(NAMES)))


def replacement_tag(wrong: str, right: str, lexicon: Lexicon) -> str:
    if not lexicon.is_listed(wrong) and lexicon.is_strange(wrong):
        return "spell"
    if right in confusions.SMALL_WORDS.get(wrong, ()):
        return f"={right}"
    if form := lexicon.forms(wrong).get(right):
        return form
    if right in confusions.alike(wrong):
        return "alike"
    if right in confusions.derived(wrong):
        return "derived"
    if right in confusions.SMALL_WORDS:
        return f"={right}"
    return "near" if right in lexicon.lookalikes(wrong) or right in lexicon.swaps.get(wrong, ()) else "other"


def edit_tag(old: Phrase, new: Phrase, lexicon: Lexicon) -> str:
    """The tag of the edit that turns the units `old` into `new`."""
    match old, new:
        case [wrong], [right]:
            return replacement_tag(wrong, right, lexicon)
        case _, []:
            return "delete"
        case [], [word] if f"+{word}" in TAG:
            return f"+{word}"
        case [_, _], _ if old == new[::-1]:
            return "swap"
        case [word, _, _, *_], [*others, last] if word == last and list(old[1:]) == others:
            return "later"
        case [left, right], [word] if left + right == word:
            return "join"
        case [word], [left, right] if left + right == word:
            return "split"
        case ["to", verb], [*before, word] if (
            lexicon.forms(verb).get(word) == "ing" and {*before} <= english.PREPOSITIONS
        ):
            return "gerund"
        case [word], ["to", verb] if lexicon.forms(verb).get(word) == "ing":
            return "infinitive"
        case [word], _ if " ".join(new) in confusions.alike(word):
            return "alike"
    return "other"


def difference(old: tuple[Item, ...], new: tuple[Item, ...]) -> tuple[int, tuple[Item, ...], tuple[Item, ...]]:
    """The index of the first unit or token that differs, those that go, and those that come."""
    first = rest = 0
    while first < min(len(old), len(new)) and old[first] == new[first]:
        first += 1
    while first + rest < min(len(old), len(new)) and old[-1 - rest] == new[-1 - rest]:
        rest += 1
    return first, old[first : len(old) - rest], new[first : len(new) - rest]
