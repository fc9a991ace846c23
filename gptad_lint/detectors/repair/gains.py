"""Stage 2, second half: how much more probable GPT-2 finds a sentence after each edit.

The original and its edits share one pass over their prefix tree, and only up to a few tokens past each edit.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from gptad_lint.core.text import for_model
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.reading import Reading
from gptad_lint.detectors.repair.tags import difference
from gptad_lint.model.protocol import Questions, Tree

TAIL = 5  # tokens scored after an edit
EDITS_TRIED = 8  # in one sentence


class Gains(NamedTuple):
    """Log probabilities of the tokens that an edit changes (old and new), and of the tail that follows them."""

    total: float
    old: float
    new: float
    old_first: float
    new_first: float
    old_tokens: int
    new_tokens: int
    old_next: float  # of the tail's first token
    new_next: float
    next: float  # the gain there
    second: float
    rest: float
    least: float  # gain at any token of the tail
    most: float
    tail_tokens: int
    old_worst: float  # with the tail
    new_worst: float
    new_mean: float


class Window(NamedTuple):
    """The questions about one edit: for the original and the edited sentence, and how many of each are the tail."""

    old: list[int]
    new: list[int]
    tail: int


class Trial(NamedTuple):
    questions: Questions
    windows: list[Window]

    def gains(self, answers: np.ndarray) -> np.ndarray:
        """One row for each edit."""
        return np.array([compare(answers[old], answers[new], tail) for old, new, tail in self.windows], np.float32)


def plan(reading: Reading, edits: Sequence[Edit], tokenizer: Tokenizer) -> Trial:
    old = tokenizer.encode(for_model(reading.text)).ids
    nodes: dict[tuple[int, int], int] = {}
    queries: dict[tuple[int, int], int] = {}

    def walk(tokens: list[int], start: int, stop: int) -> list[int]:
        node, found = -1, []
        for index, token in enumerate(tokens[:stop]):
            if index >= start:
                found.append(queries.setdefault((node, token), len(queries)))
            if index < stop - 1 or not nodes:  # the last token is predicted, but predicts nothing
                node = nodes.setdefault((node, token), len(nodes))
        return found

    windows = []
    for edit in edits:
        new = tokenizer.encode(for_model(edit.apply(reading))).ids
        same, gone, _ = difference(tuple(old), tuple(new))
        rest = len(old) - same - len(gone)
        tail = min(rest, TAIL)
        windows.append(Window(walk(old, same, len(old) - rest + tail), walk(new, same, len(new) - rest + tail), tail))
    tree = Tree([token for _, token in nodes], [parent for parent, _ in nodes])
    return Trial(Questions(tree, list(queries)), windows)


def compare(old: np.ndarray, new: np.ndarray, tail: int) -> Gains:
    """From the log probabilities of the two windows."""
    (was, after_old), (becomes, after_new) = (np.split(each, [len(each) - tail]) for each in (old, new))
    steps = np.zeros((2, TAIL))
    steps[:, :tail] = after_old, after_new
    gains = steps[1] - steps[0]
    return Gains(
        total=new.sum() - old.sum(),
        old=was.sum(),
        new=becomes.sum(),
        old_first=was[:1].sum(),
        new_first=becomes[:1].sum(),
        old_tokens=len(was),
        new_tokens=len(becomes),
        old_next=steps[0, 0],
        new_next=steps[1, 0],
        next=gains[0],
        second=gains[1],
        rest=gains[2:].sum(),
        least=gains.min(),
        most=gains.max(),
        tail_tokens=tail,
        old_worst=old.min(initial=0),
        new_worst=new.min(initial=0),
        new_mean=new.sum() / max(len(new), 1),
    )
