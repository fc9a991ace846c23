"""A sentence, made ready for the rules and for the screen."""

import struct
import zlib
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from gptad_lint.core.text import PLACEHOLDER, Unit, for_model, is_plain, units
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.tags import NAMES
from gptad_lint.model.weights import TrainedWith

SHORTLIST = 6144  # the commonest tokens
LEVELS, PROJECTS = (20, 35, 40, 55, 70, 100), (2, 3, 5, 9, 17, 33, 65, 129)
# What the screen is told of a unit, after its first and last token, with how many values each can have.
TRAITS = {
    "common_token": SHORTLIST + 1,
    "last_three": 1024,
    "last_two": 256,
    "first_two": 512,
    "shape": 16,
    "level": len(LEVELS) + 1,
    "projects": len(PROJECTS) + 1,
    "length": 13,
    "tokens": 5,
    "place": 32,
}
FIRST_ROWS = (0, *accumulate(TRAITS.values()))
SCREEN_TRAINED_WITH = TrainedWith(tuple(TRAITS), tuple(NAMES))
PLACES = [struct.pack("=H", FIRST_ROWS[-2] + place) for place in range(TRAITS["place"])]


class Reading(NamedTuple):
    text: str
    units: list[Unit]
    plain: list[bool]  # which units are ordinary words, and so may be edited

    @classmethod
    def of(cls, text: str, found: list[Unit] | None = None) -> "Reading":
        found = units(text) if found is None else found
        return cls(text, found, [is_plain(unit, text) for unit in found])

    def spaced_units(self) -> list[str]:
        """Each with one space before it, if it has any."""
        ends = [self.units[0].start, *(unit.end for unit in self.units)]
        return [" " * (end < unit.start) + unit.text for end, unit in zip(ends, self.units, strict=False)]


def shape(text: str) -> int:
    letters = text.replace("'", "")
    signs = (
        text == PLACEHOLDER,
        letters.isalpha() and text.islower(),
        letters.isalpha() and text[1:] == text[1:].lower(),
        letters.isalpha() and text.isupper(),
        letters.isalpha(),
        text[0].isdigit(),
        text[0].isalnum(),
        True,
    )
    return signs.index(True)


class Describer:
    """Gives what the screen reads of each unit: two of GPT-2's tokens, and a row of its table for each trait."""

    def __init__(self, tokenizer: Tokenizer, lexicon: Lexicon, shortlist: np.ndarray) -> None:
        self.tokenizer, self.lexicon = tokenizer, lexicon
        self.ranks = {token: rank for rank, token in enumerate(shortlist.tolist(), 1)}
        self.unit = lru_cache(maxsize=100_000)(self.describe_unit)

    def describe_unit(self, spaced: str) -> tuple[str, bytes]:
        text = spaced.lstrip()
        word, (level, projects) = text.lower(), self.lexicon.entry(text.lower())
        is_ordinary = level <= 35 and text[1:].islower()
        tokens = self.tokenizer.encode(for_model(" " * (shape(text) < 7) + (word if is_ordinary else text))).ids

        def hashed(trait: str, letters: str) -> int:
            return zlib.crc32(letters.encode(errors="replace")) % TRAITS[trait]

        values = (
            self.ranks.get(tokens[-1], 0),
            hashed("last_three", word[-3:]),
            hashed("last_two", word[-2:]),
            hashed("first_two", text[:2] if text.isupper() else word[:2]),
            2 * shape(text) + (text != spaced),
            bisect_right(LEVELS, level),
            bisect_right(PROJECTS, projects),
            min(len(word), TRAITS["length"]) - 1,
            min(len(tokens), TRAITS["tokens"]) - 1,
        )
        rows = [first + value for first, value in zip(FIRST_ROWS, values, strict=False)]
        return word, struct.pack(f"={2 + len(rows)}H", tokens[0], tokens[-1], *rows)

    def sentence(self, spaced: Sequence[str], is_terse: bool) -> np.ndarray:
        parts, before, second_before, last = [], "", "", len(spaced) - 1
        for index, (word, described) in enumerate(map(self.unit, spaced)):
            repeats = (word == before) + 2 * (word == second_before)
            parts += [described, PLACES[repeats + 4 * (index == 0) + 8 * (index == last) + 16 * is_terse]]
            before, second_before = word, before
        return np.frombuffer(b"".join(parts), np.uint16).reshape(len(spaced), -1)
