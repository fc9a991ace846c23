"""Stage 2, second half: how much more probable GPT-2 finds a sentence after each edit.

The original and its edits share one pass over their prefix tree, and only up to a few tokens past each edit.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.screen import Reading
from gptad_lint.model.gpt2 import GPT2, Tree
from gptad_lint.text import for_model

TAIL = 5  # tokens scored after an edit
EDITS_TRIED = 8  # in one sentence


class Trial(NamedTuple):
    tree: Tree
    queries: list[tuple[int, int]]  # a node (-1 for the start), and a token that may follow it
    # For each edit: the queries of the original and of the edited sentence, and how many of each are the tail.
    windows: list[tuple[list[int], list[int], int]]


def shared_start(one: list[int], other: list[int]) -> int:
    differing = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def plan(reading: Reading, edits: Sequence[Edit], tokenizer: Tokenizer) -> Trial:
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

    old, windows = reading.tokens, []
    for edit in edits:
        new = tokenizer.encode(for_model(edit.apply(reading))).ids
        same = shared_start(old, new)
        rest = shared_start(old[same:][::-1], new[same:][::-1])
        tail = min(rest, TAIL)
        windows.append((walk(old, same, len(old) - rest + tail), walk(new, same, len(new) - rest + tail), tail))
    return Trial(Tree([token for _, token in nodes], [parent for parent, _ in nodes]), list(queries), windows)


def compare(old: np.ndarray, new: np.ndarray, tail: int) -> list[float]:
    """From the log probabilities of the two windows."""
    (was, after_old), (becomes, after_new) = (np.split(each, [len(each) - tail]) for each in (old, new))
    steps = np.zeros((2, TAIL))
    steps[:, :tail] = after_old, after_new
    gains = steps[1] - steps[0]
    return [
        new.sum() - old.sum(), was.sum(), becomes.sum(), was[:1].sum(), becomes[:1].sum(), len(was), len(becomes),
        steps[0, 0], steps[1, 0], gains[0], gains[1], gains[2:].sum(), gains.min(), gains.max(), tail,
        old.min(initial=0), new.min(initial=0), new.sum() / max(len(new), 1),
    ]  # fmt: skip


class Scorer:
    def __init__(self, model: GPT2, shortlist: Tensor) -> None:
        """Probabilities are normalised over the tokens of `shortlist`, at an eighth of the whole vocabulary's cost."""
        self.model = model
        shortlist = shortlist.long().to(model.device)
        self.project, self.centre = model.projection(shortlist)
        self.is_listed = torch.zeros(len(model.wte), dtype=torch.bool, device=model.device).index_fill_(
            0, shortlist, True
        )

    def log_probabilities(self, trials: list[Trial]) -> np.ndarray:
        queries, first = [], 1
        for trial in trials:
            queries += [(0 if node < 0 else first + node, token) for node, token in trial.queries]
            first += len(trial.tree.tokens)
        padded = np.pad(np.array(queries), ((0, -len(queries) % 64), (0, 0)))  # keeps oneDNN's shapes few
        rows, tokens = torch.from_numpy(padded).to(self.model.device).unbind(1)
        states = self.model.final_states([trial.tree for trial in trials])[rows]
        logits = (states * (self.model.wte[tokens] - self.centre)).sum(1)
        total = self.project(states).logsumexp(1)
        total = torch.where(self.is_listed[tokens], total, torch.logaddexp(total, logits))
        return (logits - total).cpu().numpy()

    def __call__(self, trials: list[Trial]) -> list[np.ndarray]:
        """For each trial, one row of numbers for each of its edits."""
        values, found = self.log_probabilities(trials), []
        for trial in trials:
            found.append(
                np.array([compare(values[old], values[new], tail) for old, new, tail in trial.windows], np.float32)
            )
            values = values[len(trial.queries) :]
        return found
