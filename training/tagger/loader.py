"""The tagger's data loader. Sentences are packed end to end into rows of one length, so every batch has one shape."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random

import numpy as np
import torch

from gptad_lint.core.dictionary import Entry
from gptad_lint.core.rules import FAMILIES, ErrorFamily
from gptad_lint.detectors.repair.kinds import KEEP, TagSet, presence
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.sentence import TokenizedSentence
from gptad_lint.detectors.repair.token_features import Featurizer
from gptad_lint.model import weights
from gptad_lint.model.protocol import FEATURE_COLUMNS
from gptad_lint.model.tokens import load_tokenizer
from training import examples
from training.errors.corrupter import Corrupted, Corrupter, TaggedError
from training.examples import Example
from training.run import Run

FULLNESS = 0.985  # of a batch. Past this, many sentences would fit in no row.
# A unit's row is what the featurizer gives, then its tag, and in a batch the number of its sentence, from 1.
TAG_COLUMN, SENTENCE_COLUMN = -2, -1
BATCH_FEATURE_COLUMNS = slice(FEATURE_COLUMNS.start, TAG_COLUMN)
PADDING = 0  # in the place of a sentence's number


def pack(sentences: list[np.ndarray], rows: int, length: int) -> np.ndarray:
    """The longest go first, each to the emptiest row. One that fits nowhere is left out."""
    batch = np.zeros((rows, length, sentences[0].shape[1] + 1), np.uint16)
    filled = [(0, row) for row in range(rows)]
    for index in sorted(range(len(sentences)), key=lambda index: -len(sentences[index])):
        start, row = filled[0]
        end = start + len(sentences[index])
        if end <= length:
            batch[row, start:end, :SENTENCE_COLUMN] = sentences[index]
            batch[row, start:end, SENTENCE_COLUMN] = index + 1
            heapq.heapreplace(filled, (end, row))
    return batch


def batches(sentences: Iterable[np.ndarray], rows: int, length: int) -> Iterator[np.ndarray]:
    taken, total = [], 0
    for sentence in sentences:
        taken.append(sentence)
        total += len(sentence)
        if total >= FULLNESS * rows * length:
            yield pack(taken, rows, length)
            taken, total = [], 0
    if taken:
        yield pack(taken, rows, length)


def free_of(family: ErrorFamily, tags: TagSet) -> int:
    """The label of a unit that has no error of this family, and was not read for the other.

    These follow the tags. After them comes one for a unit of which nothing is known.
    """
    return len(tags.names) + FAMILIES.index(family)


def as_tensor(batch: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(batch.astype(np.int64))


class Loader:
    """Of one group's sentences, whose words are described as they would be if its projects were new."""

    def __init__(self, run: Run, group: int | None) -> None:
        """With no group, it is for projects that really are new."""
        tables = run["tables"]
        self.run, self.group, self.lexicon = run, group, Lexicon.load(tables.model)
        self.seen = whole = self.lexicon
        if group is not None:
            own = tables.part("counts", group).words
            entries = {word: Entry(level, projects - own[word]) for word, (level, projects) in whole.entries.items()}
            self.seen = Lexicon(entries, whole.regional, whole.observed_fixes, whole.keys, whole.counts, whole.casings)
        shortlist = weights.read_arrays(tables.model / "shortlist.safetensors")["tokens"]
        self.featurizer = Featurizer(run.config.token_features, load_tokenizer(run.gpt2_folder), self.seen, shortlist)

    def tags(self, sentence: Corrupted) -> np.ndarray:
        """Each word to delete has that tag. Any other tag stands on the first unit of its error."""
        index = self.run.tags.index
        tags = np.full(len(sentence.spaced), index[KEEP], np.uint16)
        for error, tag in sentence.errors:
            first = min(error.first, len(tags) - 1)
            size = len(error.old) if tag == presence.Deletion.tag else 1
            tags[first : first + size] = index[tag]
        return tags

    def labels(self, example: Example) -> np.ndarray:
        """A tag for each unit that has an error. For the others, see `free_of`."""
        tags, lexicon = self.run.tags, self.lexicon
        errors = (simple for error in example.errors for simple in examples.simple_errors(error, tags, lexicon))
        tagged = [TaggedError(error, tags.tag_for(error.old, error.new, lexicon)) for error in errors]
        labels = self.tags(Corrupted(TokenizedSentence.of(example.text).spaced_units(), tagged))
        labels[labels == tags.index[KEEP]] = free_of(example.family, tags)
        for mend in sorted(example.mends, key=lambda each: bool(each.tag)):
            if mend.tag:
                labels[mend.first] = tags.index[mend.tag]
            else:
                labels[mend.first : mend.last] = len(tags.names) + len(FAMILIES)
        return labels

    def rows(self, sentence: Corrupted, is_terse: bool) -> np.ndarray:
        return np.column_stack([self.featurizer.sentence(sentence.spaced, is_terse), self.tags(sentence)])

    def as_labelled(self, example: Example) -> np.ndarray:
        spaced = TokenizedSentence.of(example.text).spaced_units()
        return np.column_stack([self.featurizer.sentence(spaced, example.is_terse), self.labels(example)])

    def synthetic(self, seed: str) -> Iterator[np.ndarray]:
        """The group's correct sentences, without end, and with new errors in each pass."""
        assert self.group is not None
        correct, random = self.run["splits"].part("group", self.group).correct, Random(f"{seed} {self.group}")
        corrupter, prepared = Corrupter(self.lexicon, self.run.tags, random.getrandbits(64)), {}
        order, terse_share = list(range(len(correct))), self.run.config.pretraining.terse_share
        while True:
            random.shuffle(order)
            for index in order:
                if index not in prepared:
                    prepared[index] = corrupter.prepare(correct[index], random.random() < terse_share)
                yield self.rows(corrupter.corrupt(prepared[index]), prepared[index].is_terse)


def in_passes(sentences: list[np.ndarray], passes: int, random: Random) -> Iterator[np.ndarray]:
    """Each pass in an order of its own."""
    for _ in range(passes):
        yield from random.sample(sentences, len(sentences))


def synthetic_stream(run: Run, stream: int, streams: int, seed: str) -> Iterator[np.ndarray]:
    """From each of that stream's groups in turn."""
    loaders = [Loader(run, group) for group in run.groups[stream::streams]]
    return chain.from_iterable(zip(*(each.synthetic(seed) for each in loaders), strict=True))
