"""Run the frozen GPT-2 over training sentences once, and keep what the screen reads."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer

from gptad_lint.core.text import units
from gptad_lint.detectors.repair.reading import FEATURES, Reading, encode
from gptad_lint.model.backends.onnx.network import OnnxNetwork
from gptad_lint.model.networks.screen import STATE_LIMIT, STATE_WIDTH, Screen
from gptad_lint.model.protocol import ScreenInput
from training.counts import Counts
from training.examples import Example, tags

CHUNK = 1000  # sentences whose states are held in fp32 at a time
STEP = STATE_LIMIT / 127  # states are kept in 8 bits


class Stored(NamedTuple):
    """One row a unit. Sentence i has rows `starts[i]` to `starts[i + 1]`."""

    states: np.ndarray
    buckets: np.ndarray
    features: np.ndarray
    tags: np.ndarray
    starts: np.ndarray

    @classmethod
    def open(cls, folder: Path) -> "Stored":
        return cls(*(np.load(folder / f"{name}.npy", mmap_mode="r") for name in cls._fields))

    def batch(self, sentences: Sequence[int]) -> tuple[torch.Tensor, ...]:
        """States, buckets, features and tags of sentences of one length."""
        firsts = self.starts[sentences]
        rows = firsts[:, None] + np.arange(self.starts[sentences[0] + 1] - firsts[0])
        states, buckets, features, labels = (torch.from_numpy(array[rows]) for array in self[:4])
        return states.float().mul_(STEP), buckets.long(), features.float(), labels.long()


def spread_of(model: OnnxNetwork, readings: list[ScreenInput]) -> dict[str, torch.Tensor]:
    states = torch.from_numpy(np.concatenate(model.unit_states(readings)))
    return {"mean": states.mean(0).half(), "spread": states.std(0).half()}


def store(
    examples: list[Example], folder: Path, model: OnnxNetwork, tokenizer: Tokenizer, screen: Screen, counts: Counts
) -> None:
    folder.mkdir(exist_ok=True)
    starts = np.cumsum([0, *(len(units(each.text)) for each in examples)])
    shapes = (((STATE_WIDTH,), np.int8), ((3,), np.int16), ((len(FEATURES),), np.float16), ((), np.int16))
    arrays = [
        np.lib.format.open_memmap(folder / f"{name}.npy", "w+", dtype, (int(starts[-1]), *shape))
        for name, (shape, dtype) in zip(Stored._fields, shapes, strict=False)
    ]

    def work(readings: list[ScreenInput]) -> Sequence[torch.Tensor]:
        states = map(torch.from_numpy, model.unit_states(readings))
        return [screen.standardise(each).div_(STEP).round_().to(torch.int8) for each in states]

    for repo in sorted({each.repo for each in examples}):
        lexicon = counts.lexicon(without=repo)
        chosen = [index for index, each in enumerate(examples) if each.repo == repo]
        readings = [encode(Reading.of(examples[index].text), tokenizer, lexicon) for index in chosen]
        states = [each for first in range(0, len(readings), CHUNK) for each in work(readings[first : first + CHUNK])]
        for index, reading, state in zip(chosen, readings, states, strict=True):
            values = state.numpy(), reading.buckets, reading.features, tags(examples[index], len(state), lexicon)
            for array, value in zip(arrays, values, strict=True):
                array[starts[index] : starts[index + 1]] = value
        print(f"{folder.name}: {repo}", flush=True)
    np.save(folder / "starts.npy", starts)  # last, so that its presence marks a finished store
