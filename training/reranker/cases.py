"""The edits that the detector proposes for a labelled sentence, each marked right or wrong."""

from enum import IntEnum
from random import Random
from typing import NamedTuple

import numpy as np

from gptad_lint.core.candidates import Scope
from gptad_lint.detectors.repair import candidates, features, reranker
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.feature_table import FeatureTable
from gptad_lint.detectors.repair.kinds import TagSet
from gptad_lint.detectors.repair.kinds.base import Context
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.sentence import TokenizedSentence
from gptad_lint.detectors.repair.tagger import TagProbabilities
from training.examples import Example, simple_errors

FRAGMENT_REACHES = (0, 0, 1, 1, 2, 3, 6)  # units on each side of the doubted ones. Most headings are short.
CAPITALISED_FRAGMENTS = 0.7  # most headings are, and many labels and table cells are not


class Mark(IntEnum):
    """How an edit stands to its sentence's errors."""

    RIGHT = 0
    SAME_PLACE = 1
    BESIDE = 2
    WRONG = 3


class Case(NamedTuple):
    example: Example
    edits: list[Edit]
    features: FeatureTable
    marks: np.ndarray
    lookups: list[reranker.Lookup]

    def only(self, kept: np.ndarray) -> "Case":
        edits, lookups = [self.edits[index] for index in kept], [self.lookups[index] for index in kept]
        return Case(self.example, edits, self.features.only(kept), self.marks[kept], lookups)


def context_of(example: Example, lexicon: Lexicon, tags: TagSet) -> Context:
    return Context(TokenizedSentence.of(example.text), lexicon, tags)


def marks(example: Example, context: Context, edits: list[Edit]) -> np.ndarray:
    words, errors = context.sentence.words, set(example.errors)
    errors.update(part for error in example.errors for part in simple_errors(error, context.tags, context.lexicon))
    spans = [(error.first, error.last) for error in errors]
    mended = {words[: error.first] + error.new + words[error.last :] for error in errors}

    def mark(edit: Edit) -> Mark:
        if words[: edit.first] + tuple(map(str.lower, edit.new)) + words[edit.last :] in mended:
            return Mark.RIGHT
        if (edit.first, edit.last) in spans:
            return Mark.SAME_PLACE
        return Mark.BESIDE if any(edit.first <= last and edit.last >= first for first, last in spans) else Mark.WRONG

    return np.array([mark(edit) for edit in edits])


def case_of(example: Example, context: Context, probabilities: TagProbabilities | None) -> Case | None:
    """With no probabilities, it is a fragment."""
    scope: Scope = "terse" if example.is_terse else "full"
    if probabilities is None:
        scope, probabilities = "fragment", TagProbabilities.of_no_errors(len(context.sentence.units), context.tags)
    if not (edits := candidates.candidate_edits(context, scope, candidates.by_rules(context), probabilities)):
        return None
    table = features.edit_features(context, scope, edits, probabilities)
    halved = table._replace(rows=table.rows.astype(np.float16))  # there are millions
    lookups = [reranker.lookup_for(edit, context) for edit in edits]
    return Case(example, edits, halved, marks(example, context, edits), lookups)


def fragment_of(example: Example, context: Context, random: Random) -> Example | None:
    """A few words around one that a rule doubts, as a heading might have them. The data has no headings of its own."""
    if not (edits := candidates.by_rules(context)):
        return None
    edit, units = random.choice(edits), context.sentence.units
    before, after = (1, 2) if edit.is_listed else (0, 0)  # a phrase rule reads more than it changes
    first = max(0, edit.first_with_copy - before - random.choice(FRAGMENT_REACHES))
    last = min(len(units), edit.last + after + random.choice(FRAGMENT_REACHES))
    text = example.text[units[first].start : units[last - 1].end]
    inside = (error for error in example.errors if first <= error.first and error.last <= last)
    opening = text[0].upper() if random.random() < CAPITALISED_FRAGMENTS else text[0]
    errors = tuple(error._replace(first=error.first - first) for error in inside)
    return example._replace(text=opening + text[1:], errors=errors)
