"""Batches for the screen: sentences packed end to end into rows of one length, so that every step has one shape."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random

import numpy as np
import torch

from gptad_lint.core.profile import DEFAULT_MODEL
from gptad_lint.detectors.repair.lexicon import Entry, Lexicon
from gptad_lint.detectors.repair.reading import Describer, Reading
from gptad_lint.detectors.repair.tags import edit_tag
from gptad_lint.model import files, weights
from gptad_lint.model.tokens import load_tokenizer
from training import examples
from training.corpus import Group
from training.corrupt import Corrupter
from training.examples import GROUPS, Example
from training.work import Work

TERSE_SHARE = 0.07
FULLNESS = 0.985  # of a batch. Past this, many sentences would fit in no row.
# After what `Describer` says of a unit come its tag, and the number of its sentence in the batch, from 1.
TAG_COLUMN, SENTENCE_COLUMN = -2, -1


def pack(sentences: list[np.ndarray], rows: int, length: int) -> np.ndarray:
    """The longest go first, each to the emptiest row. One that fits nowhere is left out."""
    batch = np.zeros((rows, length, sentences[0].shape[1] + 1), np.uint16)
    filled = [(0, row) for row in range(rows)]
    for number in sorted(range(len(sentences)), key=lambda index: -len(sentences[index])):
        (start, row), sentence = filled[0], sentences[number]
        if (end := start + len(sentence)) <= length:
            batch[row, start:end, :SENTENCE_COLUMN], batch[row, start:end, SENTENCE_COLUMN] = sentence, number + 1
            heapq.heapreplace(filled, (end, row))
    return batch


def batches(sentences: Iterable[np.ndarray], rows: int, length: int) -> Iterator[np.ndarray]:
    taken, total = [], 0
    for sentence in sentences:
        taken.append(sentence)
        if (total := total + len(sentence)) >= FULLNESS * rows * length:
            yield pack(taken, rows, length)
            taken, total = [], 0
    if taken:
        yield pack(taken, rows, length)


def as_tensor(batch: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(batch.astype(np.int64))


class Source:
    """Of one group's sentences. Its words are described as they would be if its projects were new."""

    def __init__(self, work: Work, number: int) -> None:
        self.group: Group = work[f"group-{number}"]
        self.number, self.lexicon = number, Lexicon.load(work.out)
        own, whole = self.group.words, self.lexicon
        entries = {word: Entry(level, projects - own[word]) for word, (level, projects) in whole.entries.items()}
        shortlist = weights.read(work.out / "shortlist.safetensors", weights.TrainedWith())["tokens"]
        unseen = Lexicon(entries, whole.regional, whole.swaps, whole.keys, whole.counts)
        self.describer = Describer(load_tokenizer(files.locate(DEFAULT_MODEL)), unseen, shortlist)

    def tagged(self, spaced: list[str], errors: list[tuple[examples.Error, str]], is_terse: bool) -> np.ndarray:
        return np.concatenate(
            [self.describer.sentence(spaced, is_terse), examples.tags(errors, len(spaced))[:, None]], 1
        )

    def as_it_is(self, each: Example) -> np.ndarray:
        errors = (simple for error in each.errors for simple in examples.simple_errors(error, self.lexicon))
        tagged = [(error, edit_tag(error.old, error.new, self.lexicon)) for error in errors]
        return self.tagged(Reading.of(each.text).spaced_units(), tagged, each.is_terse)

    def spoiled(self, seed: int = 0) -> Iterator[np.ndarray]:
        """Without end, and with new errors in each pass."""
        seed = seed * GROUPS + self.number
        corrupter, random, prepared = Corrupter(self.lexicon, seed), Random(seed), {}
        order = list(range(len(self.group.correct)))
        while True:
            random.shuffle(order)
            for index in order:
                if index not in prepared:
                    prepared[index] = corrupter.prepare(self.group.correct[index], random.random() < TERSE_SHARE)
                yield self.tagged(*corrupter.corrupt(prepared[index]), prepared[index].is_terse)


def spoiled(work: Work, groups: Iterable[int], seed: int = 0) -> Iterator[np.ndarray]:
    """From each of the groups in turn."""
    return chain.from_iterable(zip(*(Source(work, group).spoiled(seed) for group in groups), strict=True))
