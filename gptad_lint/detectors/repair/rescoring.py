"""Stage 4: how much more probable GPT-2 finds a sentence after each edit.

The original and its edits share one pass over their prefix tree, and only up to a few tokens past each edit.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from gptad_lint.core.difference import difference
from gptad_lint.core.text import for_model
from gptad_lint.detectors.repair.feature_table import FeatureTable
from gptad_lint.model.protocol import Queries, Tree

TAIL = 5  # tokens scored after an edit. Its effect on the words that follow fades within a few.
ROOT = -1


class LogProbabilities(NamedTuple):
    """Of the tokens that an edit changes (old and new), and of the tail that follows. A gain is new less old."""

    total: float  # the gain over all of them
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


NAMES = tuple(f"rescoring.{name}" for name in LogProbabilities._fields)


class EditQueries(NamedTuple):
    """The indexes of the queries about one edit, in the original and in the edited sentence."""

    old: list[int]
    new: list[int]
    tail: int  # how many of each are about the tail


class Plan(NamedTuple):
    queries: Queries
    by_edit: list[EditQueries]

    def features(self, answers: np.ndarray) -> FeatureTable:
        rows = [compare(answers[each.old], answers[each.new], each.tail) for each in self.by_edit]
        return FeatureTable(NAMES, np.array(rows, np.float32))


class PrefixTree:
    def __init__(self) -> None:
        # Each is numbered in the order in which it is first met, and is known by its parent and its token.
        self.nodes: dict[tuple[int, int], int] = {}
        self.queries: dict[tuple[int, int], int] = {}

    def add(self, tokens: list[int], first_asked: int) -> list[int]:
        """Gives the index of the query for each token from `first_asked` on."""
        node, asked = ROOT, []
        for index, token in enumerate(tokens):
            if index >= first_asked:
                asked.append(self.queries.setdefault((node, token), len(self.queries)))
            if index < len(tokens) - 1 or not self.nodes:  # the last token is predicted, but predicts nothing
                node = self.nodes.setdefault((node, token), len(self.nodes))
        return asked

    def finish(self) -> Queries:
        tree = Tree([token for _, token in self.nodes], [parent for parent, _ in self.nodes])
        return Queries(tree, list(self.queries))


def plan(text: str, edited_texts: Sequence[str], tokenizer: Tokenizer, lead: int | None = None) -> Plan:
    """With `lead`, GPT-2 reads only so many tokens before the first edit."""
    old, *edited = (tokenizer.encode(for_model(each)).ids for each in (text, *edited_texts))
    if lead is not None:
        start = max(0, min(difference(old, new).first for new in edited) - lead)
        old, edited = old[start:], [new[start:] for new in edited]
    tree, by_edit = PrefixTree(), []
    for new in edited:
        change = difference(old, new)
        tail = min(len(old) - change.first - len(change.old), TAIL)
        asked_old = tree.add(old[: change.first + len(change.old) + tail], change.first)
        asked_new = tree.add(new[: change.first + len(change.new) + tail], change.first)
        by_edit.append(EditQueries(asked_old, asked_new, tail))
    return Plan(tree.finish(), by_edit)


def compare(old: np.ndarray, new: np.ndarray, tail: int) -> LogProbabilities:
    was, after_old = np.split(old, [len(old) - tail])
    becomes, after_new = np.split(new, [len(new) - tail])
    old_tail, new_tail = np.zeros((2, TAIL))
    old_tail[:tail], new_tail[:tail] = after_old, after_new
    gains = new_tail - old_tail
    return LogProbabilities(
        total=new.sum() - old.sum(),
        old=was.sum(),
        new=becomes.sum(),
        old_first=was[:1].sum(),
        new_first=becomes[:1].sum(),
        old_tokens=len(was),
        new_tokens=len(becomes),
        old_next=old_tail[0],
        new_next=new_tail[0],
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
