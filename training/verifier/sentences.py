"""What the encoder learns from, and what is kept from it."""

from collections.abc import Iterator
from random import Random

import numpy as np
from tokenizers import Tokenizer

from gptad_lint.core.rules import FAMILIES
from gptad_lint.detectors.repair.sentence import TokenizedSentence
from gptad_lint.detectors.repair.tagger import REAL, SYNTHETIC
from gptad_lint.detectors.repair.verifier import encode
from gptad_lint.model.tokens import load_tokenizer
from training import mechanics, splits
from training.errors.corrupter import Corrupter
from training.examples import Example
from training.run import Run
from training.tagger.loader import Loader

TOKEN_COLUMN, HEAD_COLUMN = 0, 1  # of a token's row. Its label follows, as in the tagger's batches.


def is_held_out(run: Run, example: Example, group: int) -> bool:
    """Whether the encoder never sees it, so that the second reranker can learn how far to trust the encoder."""
    return group < run.config.verifier.held_out_groups or example.origin not in run.config.verifier.shares


class TokenRows:
    """Of one group's sentences. Each has a row for each token, and a unit's label stands on its first."""

    def __init__(self, run: Run, group: int) -> None:
        self.run, self.group, self.config = run, group, run.config.verifier
        self.seed = group + self.config.earlier_passes * len(run.groups)
        self.random = Random(self.seed)
        self.loader = Loader(run, group)
        self.tokenizer: Tokenizer = load_tokenizer(run.encoder_folder)

    def rows(self, text: str, labels: np.ndarray, head: int) -> np.ndarray:
        tokens, first_tokens = encode(TokenizedSentence.of(text), self.tokenizer)
        by_token = np.full(len(tokens), len(self.run.tags.names) + len(FAMILIES))  # nothing is known of the others
        by_token[first_tokens] = labels
        return np.column_stack([tokens, np.full(len(tokens), head), by_token]).astype(np.uint16)

    def real(self) -> Iterator[np.ndarray]:
        misspelled = self.run.tags.index["spell"]
        for example in mechanics.labelled_in(self.run, self.group):
            if is_held_out(self.run, example, self.group) or self.random.random() >= self.config.shares[example.origin]:
                continue
            labels = self.loader.labels(example)
            errors = set(labels[labels < len(self.run.tags.names)].tolist())
            if errors - {misspelled}:
                yield from [self.rows(example.text, labels, REAL)] * self.config.error_copies
            elif self.random.random() < (self.config.misspelled_share if errors else self.config.correct_share):
                yield self.rows(example.text, labels, REAL)

    def synthetic(self, count: int) -> Iterator[np.ndarray]:
        correct = self.run["splits"].part("group", self.group).correct
        not_from_docs = splits.everyday_sentences(self.run)
        everyday = [text for text in correct if text in not_from_docs] or correct
        corrupter = Corrupter(self.loader.lexicon, self.run.tags, self.seed)
        for _ in range(count):
            text = self.random.choice(everyday if self.random.random() < self.config.everyday_share else correct)
            if splits.keeps_its_units(corrupted := corrupter.corrupt(corrupter.prepare(text))):
                yield self.rows(corrupted.text, self.loader.tags(corrupted), SYNTHETIC)


def in_order(sentences: list[np.ndarray]) -> list[np.ndarray]:
    """Shuffled, with most of the synthetic ones early: they teach the tags, and the real ones teach what to trust."""
    random = Random(0)
    return sorted(sentences, key=lambda rows: random.random() ** (1 if rows[0, HEAD_COLUMN] == REAL else 2))
