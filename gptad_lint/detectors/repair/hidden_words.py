"""Words that may be misspelled, but are not plain where they stand: beside a slash, before "'s", or in capitals."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gptad_lint.core.text import Unit, is_plain
from gptad_lint.detectors.repair.lexicon import EVERYDAY, Lexicon
from gptad_lint.detectors.repair.misspellings import Misspellings

AROUND = 40  # characters of context on each side
SHORTEST = 5  # letters; a shorter word there is mostly an abbreviation
SHORTEST_ALONE = 8  # letters in a word in capitals that is the whole of its text, as a heading may be
WORD = re.compile(r"\w+")
SLASHED = re.compile(r"[A-Za-z][a-z]*(?:/[A-Za-z][a-z]*){1,2}")
POSSESSIVE = re.compile(r"([A-Za-z][a-z]+)'s")
CAPITALS = re.compile(r"[A-Z]{2,}")


class HiddenWord(NamedTuple):
    start: int  # in its sentence
    word: str
    plain_text: str  # the text around it, with the word standing plainly
    plain_start: int


def is_shouted(found: list[Unit], index: int, lexicon: Lexicon) -> bool:
    """Whether ordinary words around it are in capitals too, so that it is no acronym or constant."""
    beside = (unit.text for unit in found[max(0, index - 2) : index + 3] if unit != found[index])
    return sum(bool(CAPITALS.fullmatch(each)) and lexicon.entry(each.lower()).level <= EVERYDAY for each in beside) > 1


def in_plain_text(text: str, unit: Unit, part: re.Match[str]) -> HiddenWord | None:
    word = part[0]
    before, after = text[max(0, unit.start - AROUND) : unit.start], text[unit.end : unit.end + AROUND]
    if unit.start > AROUND:
        before = before.partition(" ")[2]
    if word.isupper():
        before, after = (CAPITALS.sub(lambda match: match[0].lower(), each) for each in (before, after))
    shown = Unit(word.lower() if word.isupper() else word, len(before), len(before) + len(word))
    plain_text = before + shown.text + after
    return HiddenWord(unit.start + part.start(), word, plain_text, shown.start) if is_plain(shown, plain_text) else None


def hidden_words(text: str, found: list[Unit], lexicon: Lexicon, misspellings: Misspellings) -> Iterator[HiddenWord]:
    for index, unit in enumerate(found):
        if SLASHED.fullmatch(unit.text):
            suspects = [part for part in WORD.finditer(unit.text) if not lexicon.is_usual(part[0].lower())]
        elif possessive := POSSESSIVE.fullmatch(unit.text):
            suspects = list(WORD.finditer(possessive[1]))
        elif CAPITALS.fullmatch(unit.text):
            is_alone = text == unit.text and len(text) >= SHORTEST_ALONE
            is_word = unit.text.lower() in misspellings.repairs or is_shouted(found, index, lexicon) or is_alone
            suspects = list(WORD.finditer(unit.text)) if is_word else []
        else:
            continue
        if len(suspects) != 1:
            continue
        (suspect,) = suspects
        is_strange = len(suspect[0]) >= SHORTEST and lexicon.is_strange(suspect[0].lower())
        if is_strange and (hidden := in_plain_text(text, unit, suspect)):
            yield hidden
