"""Stage 1: a small network reads GPT-2's middle layers in both directions and predicts an edit for each unit."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from gptad_lint.detectors.repair.lexicon import UNLISTED, Lexicon
from gptad_lint.detectors.repair.tags import NAMES
from gptad_lint.model.gpt2 import GPT2, Tree
from gptad_lint.text import PLACEHOLDER, Unit, for_model, is_plain, units

DEPTHS = (3, 6)
STATE_WIDTH = 768 * len(DEPTHS)
STATE_LIMIT = 5.0  # in standard deviations
BUCKETS = (4096, 1024, 512)  # for a unit's spelling, its ending and its beginning
COUNT_FEATURES = 7  # the first columns of `Reading.features`
FEATURES = COUNT_FEATURES + 14


class Reading(NamedTuple):
    """A sentence, made ready for the models."""

    text: str
    units: list[Unit]
    plain: list[bool]  # which units are ordinary words, and so may be edited
    tokens: list[int]
    last_tokens: np.ndarray  # for each unit, the index of its last token
    buckets: np.ndarray  # (units, 3)
    features: np.ndarray  # (units, FEATURES)


@lru_cache(maxsize=20_000)
def spelling_buckets(word: str) -> tuple[int, ...]:
    parts = (word, word[-3:], word[:2])
    hashes = [zlib.crc32(part.encode(errors="replace")) % size for part, size in zip(parts, BUCKETS, strict=True)]
    return hashes[0], hashes[1] + BUCKETS[0], hashes[2] + BUCKETS[0] + BUCKETS[1]


def unit_features(found: list[Unit], plain: list[bool], lexicon: Lexicon) -> np.ndarray:
    lower = [unit.text.lower() for unit in found]
    around = ["", "", *lower, "", ""]
    rows = []
    for index, (unit, word) in enumerate(zip(found, lower, strict=True)):
        level, projects = lexicon.entry(word)
        rows.append((
            plain[index], word == PLACEHOLDER, word.isalpha(), unit.text.istitle(), unit.text.isupper(),
            level / UNLISTED, level == UNLISTED, min(projects, 20) / 20, projects == 0, min(len(word), 15) / 10,
            word == around[index], word == around[index + 1], word == around[index + 3], word == around[index + 4],
        ))  # fmt: skip
    one, two, three = lexicon.log_counts(lower)
    ratio = two[1:-1] - np.logaddexp(0, one[:-2] + one[1:-1] - 15)  # seen against expected, with the next unit
    counts = np.stack([one[:-2], two[:-2], two[1:-1], three[:-2], three[1:-1], three[2:], ratio], 1) / 4
    return np.concatenate([counts, np.array(rows, np.float32)], 1)


def read(text: str, tokenizer: Tokenizer, lexicon: Lexicon) -> Reading:
    found = units(text)
    plain = [is_plain(unit, text) for unit in found]
    encoding = tokenizer.encode(for_model(text))
    starts = np.array([start for start, _ in encoding.offsets])
    last_tokens = starts.searchsorted([unit.end for unit in found]) - 1
    buckets = np.array([spelling_buckets(unit.text.lower()) for unit in found])
    return Reading(text, found, plain, encoding.ids, last_tokens, buckets, unit_features(found, plain, lexicon))


def unit_states(model: GPT2, readings: Sequence[Reading]) -> Tensor:
    """GPT-2's states at the last token of each unit: (units of all the readings, STATE_WIDTH)."""
    states = torch.cat(model.states([Tree(reading.tokens) for reading in readings], DEPTHS), 1)
    firsts = np.cumsum([0, *(len(reading.tokens) for reading in readings[:-1])])
    rows = np.concatenate([reading.last_tokens + first for reading, first in zip(readings, firsts, strict=True)])
    return states[torch.from_numpy(rows).to(states.device)]


class Screen(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, width: int = 256, memory: int = 192) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(STATE_WIDTH))
        self.register_buffer("spread", torch.ones(STATE_WIDTH))
        self.spellings = nn.Parameter(torch.zeros(sum(BUCKETS), 32))
        self.from_states = nn.Linear(STATE_WIDTH, width)
        self.from_words = nn.Linear(32 * len(BUCKETS) + FEATURES, width)
        self.norm = nn.LayerNorm(width)
        self.lstm = nn.LSTM(width, memory, num_layers=2, bidirectional=True, batch_first=True)
        self.mix = nn.Linear(2 * memory + width, width)
        self.to_tags = nn.Linear(width, len(NAMES))

    def standardise(self, states: Tensor) -> Tensor:
        return ((states - self.mean) / self.spread).clamp_(-STATE_LIMIT, STATE_LIMIT)

    def embed(self, states: Tensor, buckets: Tensor, features: Tensor) -> Tensor:
        """One vector a unit, from standardised states."""
        words = torch.cat([functional.embedding(buckets, self.spellings).flatten(-2), features], -1)
        return self.norm(self.from_states(states) + self.from_words(words))

    def forward(self, x: Tensor) -> Tensor:
        """Logits of each tag, for embedded sentences of one length: (B, T, width) -> (B, T, tags)."""
        x = functional.dropout(x, 0.1, self.training)
        context, _ = self.lstm(x)
        return self.to_tags(functional.relu(self.mix(torch.cat([context, x], -1))))
