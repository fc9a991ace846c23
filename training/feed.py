"""Batches for the screen: sentences packed end to end into rows of one length, so that every step has one shape."""

import gc
import heapq
from collections.abc import Iterable, Iterator
from random import Random

import numpy as np
import torch
from tokenizers import Tokenizer

from gptad_lint.detectors.repair.lexicon import Entry, Lexicon
from gptad_lint.detectors.repair.reading import Describer, Reading
from gptad_lint.detectors.repair.tags import edit_tag
from gptad_lint.model import weights
from gptad_lint.model.tokens import as_plain_text
from training import examples
from training.corpus import Group
from training.corrupt import Corrupter
from training.examples import GROUPS, Example
from training.work import Work

ROWS, ROW = 256, 128
TERSE_SHARE = 0.07
# After what `Describer` says of a unit come its tag, and the number of its sentence in the batch, from 1.
TAG_COLUMN, SENTENCE_COLUMN = -2, -1


def pack(sentences: list[np.ndarray], rows: int) -> np.ndarray:
    """The longest go first, each to the emptiest row. One that fits nowhere is left out."""
    batch, filled = np.zeros((rows, ROW, sentences[0].shape[1] + 1), np.uint16), [(0, row) for row in range(rows)]
    for number in sorted(range(len(sentences)), key=lambda index: -len(sentences[index])):
        (start, row), sentence = filled[0], sentences[number]
        if (end := start + len(sentence)) <= ROW:
            batch[row, start:end, :SENTENCE_COLUMN], batch[row, start:end, SENTENCE_COLUMN] = sentence, number + 1
            heapq.heapreplace(filled, (end, row))
    return batch


def batches(sentences: Iterable[np.ndarray], rows: int = ROWS, fullness: float = 0.97) -> Iterator[np.ndarray]:
    taken, total = [], 0
    for sentence in sentences:
        taken.append(sentence)
        if (total := total + len(sentence)) >= fullness * rows * ROW:
            yield pack(taken, rows)
            taken, total = [], 0
    if taken:
        yield pack(taken, rows)


class Source:
    """Of one group's sentences. Its words are described as they would be if its projects were new."""

    def __init__(self, work: Work, number: int, tokenizer: str) -> None:
        self.group: Group = work[f"group-{number}.xz"]
        self.number, self.lexicon = number, Lexicon.load(work.out)
        own, whole = self.group.words, self.lexicon
        entries = {word: Entry(level, projects - own[word]) for word, (level, projects) in whole.entries.items()}
        shortlist = weights.read(work.out / "shortlist.safetensors", weights.TrainedWith())["tokens"]
        unseen = Lexicon(entries, whole.regional, whole.swaps, whole.keys, whole.counts)
        self.describer = Describer(as_plain_text(Tokenizer.from_str(tokenizer)), unseen, shortlist)

    def tagged(self, spaced: list[str], errors: list[tuple[examples.Error, str]], is_terse: bool) -> np.ndarray:
        return np.concatenate(
            [self.describer.sentence(spaced, is_terse), examples.tags(errors, len(spaced))[:, None]], 1
        )

    def as_it_is(self, each: Example) -> np.ndarray:
        errors = (simple for error in each.errors for simple in examples.simple_errors(error, self.lexicon))
        tagged = [(error, edit_tag(error.old, error.new, self.lexicon)) for error in errors]
        return self.tagged(Reading.of(each.text).spaced_units(), tagged, each.is_terse)

    def spoiled(self) -> Iterator[np.ndarray]:
        """Without end, and with new errors in each pass."""
        corrupter, random, prepared = Corrupter(self.lexicon, self.number), Random(self.number), {}
        order = list(range(len(self.group.correct)))
        while True:
            random.shuffle(order)
            for index in order:
                if index not in prepared:
                    prepared[index] = corrupter.prepare(self.group.correct[index], random.random() < TERSE_SHARE)
                yield self.tagged(*corrupter.corrupt(prepared[index]), prepared[index].is_terse)


class Spoiled(torch.utils.data.IterableDataset):
    def __init__(self, work: Work, tokenizer: str) -> None:
        self.work, self.tokenizer = work, tokenizer

    def __iter__(self) -> Iterator[np.ndarray]:
        gc.disable()  # it would walk millions of prepared sentences again and again, and they hold no cycles
        worker = torch.utils.data.get_worker_info()
        return batches(Source(self.work, worker.id if worker else 0, self.tokenizer).spoiled())


def spoiled_batches(work: Work, tokenizer: str) -> Iterator[np.ndarray]:
    """From one process for each group, in turns."""
    data = Spoiled(work, tokenizer)
    return iter(torch.utils.data.DataLoader(data, None, num_workers=GROUPS, collate_fn=np.asarray, prefetch_factor=8))
