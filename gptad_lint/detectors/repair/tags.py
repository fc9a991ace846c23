"""The kinds of edit that the screen predicts for each unit of a sentence."""

from gptad_lint.detectors.repair import english
from gptad_lint.detectors.repair.lexicon import Lexicon

NAMES = [
    "keep",
    "other",
    "spell",  # a non-word, for a word
    "near",  # a real word, for one spelled nearly like it
    "delete",
    "swap",  # with the next word
    "join",  # with the next word
    "split",
    *english.FORMS,
    *(f"+{word}" for word in english.SMALL),  # insert before this unit
    *(f"={word}" for word in sorted(english.CONFUSIONS)),
]
TAG = {name: index for index, name in enumerate(NAMES)}


def replacement_tag(wrong: str, right: str, lexicon: Lexicon) -> str:
    if not lexicon.is_listed(wrong) and lexicon.is_strange(wrong):
        return "spell"
    if right in english.CONFUSIONS.get(wrong, ()):
        return f"={right}"
    if form := lexicon.forms(wrong).get(right):
        return form
    return f"={right}" if right in english.CONFUSIONS else "near"


def edit_tag(old: list[str], new: list[str], lexicon: Lexicon) -> str:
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
        case [left, right], [word] if left + right == word:
            return "join"
        case [word], [left, right] if left + right == word:
            return "split"
    return "other"
