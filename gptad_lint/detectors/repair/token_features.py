"""What the tagger reads of each unit: its first and last GPT-2 token, and a value of each token feature."""

import struct
import zlib
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import msgspec
import numpy as np
from tokenizers import Tokenizer

from gptad_lint.core.text import PLACEHOLDER, for_model
from gptad_lint.detectors.repair.lexicon import COMMON, Lexicon

SHAPES = ("code", "lower", "capitalised", "upper", "mixed", "number", "name", "mark")
# The bits of the feature "place".
REPEATS_LAST, REPEATS_LAST_BUT_ONE, IS_FIRST, IS_LAST, IS_TERSE = 1, 2, 4, 8, 16
PLACES = 32
REMEMBERED_UNITS = 100_000


class TokenFeatureConfig(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`training/config.toml` explains these. A tagger keeps those that it was trained with."""

    common_tokens: int
    last_three_buckets: int
    last_two_buckets: int
    first_two_buckets: int
    level_edges: tuple[int, ...]
    project_edges: tuple[int, ...]
    longest_length: int
    most_tokens: int

    def sizes(self) -> dict[str, int]:
        """How many values each feature has. In this order, they share the rows of one table of embeddings."""
        return {
            "common_token": self.common_tokens + 1,
            "last_three": self.last_three_buckets,
            "last_two": self.last_two_buckets,
            "first_two": self.first_two_buckets,
            "shape": 2 * len(SHAPES),  # with a space before it, or not
            "level": len(self.level_edges) + 1,
            "projects": len(self.project_edges) + 1,
            "length": self.longest_length,
            "tokens": self.most_tokens,
            "place": PLACES,
        }

    @property
    def table_rows(self) -> int:
        return sum(self.sizes().values())


def shape_of(text: str) -> str:
    if text == PLACEHOLDER:
        return "code"
    if text.replace("'", "").isalpha():
        if text.islower():
            return "lower"
        if text[1:] == text[1:].lower():
            return "capitalised"
        return "upper" if text.isupper() else "mixed"
    if text[0].isdigit():
        return "number"
    return "name" if text[0].isalnum() else "mark"


def bucket(letters: str, buckets: int) -> int:
    return zlib.crc32(letters.encode(errors="replace")) % buckets


class Featurizer:
    """Rows are packed as bytes, since joining those is several times faster than stacking small arrays."""

    def __init__(
        self, config: TokenFeatureConfig, tokenizer: Tokenizer, lexicon: Lexicon, shortlist: np.ndarray
    ) -> None:
        self.config, self.tokenizer, self.lexicon = config, tokenizer, lexicon
        self.ranks = {token: rank for rank, token in enumerate(shortlist.tolist(), 1)}
        sizes = config.sizes()
        self.first_rows = dict(zip(sizes, accumulate(sizes.values(), initial=0), strict=False))
        self.places = [struct.pack("=H", self.first_rows["place"] + place) for place in range(PLACES)]
        self.unit = lru_cache(maxsize=REMEMBERED_UNITS)(self.describe_unit)

    def describe_unit(self, spaced: str) -> tuple[str, bytes]:
        """The unit in lower case, and all of its row that does not depend on its sentence."""
        config, text = self.config, spaced.lstrip()
        word, shape = text.lower(), shape_of(text)
        level, projects = self.lexicon.entry(word)
        # GPT-2 knows a common word best in lower case, and any word best after a space.
        spelling = word if level <= COMMON and text[1:].islower() else text
        tokens = self.tokenizer.encode(for_model(spelling if shape == "mark" else f" {spelling}")).ids
        values = {
            "common_token": self.ranks.get(tokens[-1], 0),
            "last_three": bucket(word[-3:], config.last_three_buckets),
            "last_two": bucket(word[-2:], config.last_two_buckets),
            "first_two": bucket(text[:2] if text.isupper() else word[:2], config.first_two_buckets),
            "shape": 2 * SHAPES.index(shape) + int(text != spaced),
            "level": bisect_right(config.level_edges, level),
            "projects": bisect_right(config.project_edges, projects),
            "length": min(len(word), config.longest_length) - 1,
            "tokens": min(len(tokens), config.most_tokens) - 1,
        }
        row = [tokens[0], tokens[-1], *(self.first_rows[name] + value for name, value in values.items())]
        return word, struct.pack(f"={len(row)}H", *row)

    def sentence(self, spaced_units: Sequence[str], is_terse: bool) -> np.ndarray:
        """A row for each unit, with the columns that `model/protocol.py` names."""
        parts, last, last_but_one = [], "", ""
        for index, (word, described) in enumerate(map(self.unit, spaced_units)):
            place = IS_TERSE if is_terse else 0
            if word == last:
                place |= REPEATS_LAST
            if word == last_but_one:
                place |= REPEATS_LAST_BUT_ONE
            if index == 0:
                place |= IS_FIRST
            if index == len(spaced_units) - 1:
                place |= IS_LAST
            parts += [described, self.places[place]]
            last, last_but_one = word, last
        return np.frombuffer(b"".join(parts), np.uint16).reshape(len(spaced_units), -1)
