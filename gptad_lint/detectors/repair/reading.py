"""A sentence, made ready for the rules and for the screen."""

import zlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from gptad_lint.core.text import PLACEHOLDER, Unit, for_model, is_plain, units
from gptad_lint.detectors.repair.lexicon import UNLISTED, Lexicon
from gptad_lint.detectors.repair.tags import NAMES
from gptad_lint.model.protocol import ScreenInput
from gptad_lint.model.weights import TrainedWith

BUCKETS = (4096, 1024, 512)  # for a unit's spelling, its ending and its beginning
COUNT_FEATURES = ("count", "pair_before", "pair_after", "triple_before", "triple_around", "triple_after", "pair_ratio")


class Reading(NamedTuple):
    text: str
    units: list[Unit]
    plain: list[bool]  # which units are ordinary words, and so may be edited

    @classmethod
    def of(cls, text: str, found: list[Unit] | None = None) -> "Reading":
        found = units(text) if found is None else found
        return cls(text, found, [is_plain(unit, text) for unit in found])


class WordFeatures(NamedTuple):
    plain: bool
    code: bool
    letters: bool
    capitalised: bool
    capitals: bool
    rarity: float
    unlisted: bool
    projects: float
    unseen: bool
    length: float
    as_second_before: bool
    as_before: bool
    as_after: bool
    as_second_after: bool


FEATURES = (*COUNT_FEATURES, *WordFeatures._fields)
SCREEN_TRAINED_WITH = TrainedWith(FEATURES, tuple(NAMES))


@lru_cache(maxsize=20_000)
def spelling_buckets(word: str) -> tuple[int, ...]:
    parts = (word, word[-3:], word[:2])
    hashes = [zlib.crc32(part.encode(errors="replace")) % size for part, size in zip(parts, BUCKETS, strict=True)]
    return hashes[0], hashes[1] + BUCKETS[0], hashes[2] + BUCKETS[0] + BUCKETS[1]


def unit_features(reading: Reading, lexicon: Lexicon) -> np.ndarray:
    lower = [unit.text.lower() for unit in reading.units]
    around = ["", "", *lower, "", ""]
    rows = []
    for index, (unit, word) in enumerate(zip(reading.units, lower, strict=True)):
        level, projects = lexicon.entry(word)
        rows.append(
            WordFeatures(
                plain=reading.plain[index],
                code=word == PLACEHOLDER,
                letters=word.isalpha(),
                capitalised=unit.text.istitle(),
                capitals=unit.text.isupper(),
                rarity=level / UNLISTED,
                unlisted=level == UNLISTED,
                projects=min(projects, 20) / 20,
                unseen=projects == 0,
                length=min(len(word), 15) / 10,
                as_second_before=word == around[index],
                as_before=word == around[index + 1],
                as_after=word == around[index + 3],
                as_second_after=word == around[index + 4],
            )
        )
    one, two, three = lexicon.log_counts(lower)
    ratio = two[1:-1] - np.logaddexp(0, one[:-2] + one[1:-1] - 15)  # seen against expected, with the next unit
    counts = np.stack([one[:-2], two[:-2], two[1:-1], three[:-2], three[1:-1], three[2:], ratio], 1) / 4
    return np.concatenate([counts, np.array(rows, np.float32)], 1)


def encode(reading: Reading, tokenizer: Tokenizer, lexicon: Lexicon) -> ScreenInput:
    encoding = tokenizer.encode(for_model(reading.text))
    starts = np.array([start for start, _ in encoding.offsets])
    last_tokens = starts.searchsorted([unit.end for unit in reading.units]) - 1
    buckets = np.array([spelling_buckets(unit.text.lower()) for unit in reading.units])
    return ScreenInput(encoding.ids, last_tokens, buckets, unit_features(reading, lexicon))
