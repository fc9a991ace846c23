"""The edits that the detector proposes for a labelled sentence, each marked right or wrong."""

from enum import IntEnum
from random import Random
from typing import NamedTuple

import numpy as np

from gptad_lint.detectors.repair import candidates, reranker
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.families import STAGES
from gptad_lint.detectors.repair.feature_table import FeatureTable
from gptad_lint.detectors.repair.kinds import TagSet
from gptad_lint.detectors.repair.kinds.base import Context
from gptad_lint.detectors.repair.kinds.commas import Splice
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.sentence import TokenizedSentence
from gptad_lint.detectors.repair.tagger import TagProbabilities
from training.examples import Example, Mend, simple_errors

FRAGMENT_REACHES = (0, 0, 1, 1, 2, 3, 6)  # units on each side of the doubted ones. Most headings are short.
CAPITALISED_FRAGMENTS = 0.7  # most headings are, and many labels and table cells are not


class Mark(IntEnum):
    """How an edit stands to its sentence's errors."""

    RIGHT = 0
    SAME_PLACE = 1
    BESIDE = 2
    WRONG = 3
    UNSURE = 4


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


def word_marks(example: Example, context: Context, edits: list[Edit]) -> np.ndarray:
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


def mechanics_marks(example: Example, context: Context, edits: list[Edit]) -> np.ndarray:
    def mark_by(mend: Mend, edit: Edit) -> Mark:
        if edit.first >= mend.last or edit.last <= mend.first:
            return Mark.WRONG
        if not mend.change:
            return Mark.UNSURE
        is_splice = edit.tag == mend.tag == Splice.tag  # it has several repairs
        is_right = is_splice or candidates.edited_text(context, edit) == mend.change.applied_to(example.text)
        return Mark.RIGHT if is_right else Mark.SAME_PLACE

    def mark(edit: Edit) -> Mark:
        return min({mark_by(mend, edit) for mend in example.mends} - {Mark.WRONG}, default=Mark.WRONG)

    return np.array([mark(edit) for edit in edits])


def case_of(example: Example, context: Context, probabilities: TagProbabilities | None) -> Case | None:
    """With no probabilities, it is a fragment."""
    scope = example.scope
    if probabilities is None:
        scope, probabilities = "fragment", TagProbabilities.of_no_errors(len(context.sentence.units), context.tags)
    proposed = candidates.candidate_edits(context, scope, candidates.by_rules(context), probabilities)
    if not (edits := proposed.get(example.family)):
        return None
    table = STAGES[example.family].edit_features(context, scope, edits, probabilities)
    marks = word_marks if example.family == "words" else mechanics_marks
    halved = table._replace(rows=table.rows.astype(np.float16))  # there are millions
    lookups = [reranker.lookup_for(edit, context) for edit in edits]
    return Case(example, edits, halved, marks(example, context, edits), lookups)


def moved(mend: Mend, units: int, characters: int) -> Mend:
    """As it stands once so much is cut from the start of its sentence."""
    change = mend.change and mend.change._replace(
        start=mend.change.start - characters, end=mend.change.end - characters
    )
    return Mend(mend.first - units, mend.last - units, mend.tag, change)


def fragment_of(example: Example, context: Context, random: Random) -> Example | None:
    """A few words around one that a rule doubts, as a heading might have them. The data has no headings of its own."""
    edits = [each for each in candidates.by_rules(context) if context.tags.kind(each.tag).family == example.family]
    if not edits:
        return None
    edit, units = random.choice(edits), context.sentence.units
    before, after = (1, 2) if edit.is_listed else (0, 0)  # a phrase rule reads more than it changes
    first = max(0, edit.first_with_copy - before - random.choice(FRAGMENT_REACHES))
    last = min(len(units), edit.last + after + random.choice(FRAGMENT_REACHES))
    text = example.text[units[first].start : units[last - 1].end]
    inside = (error for error in example.errors if first <= error.first and error.last <= last)
    opening = text[0].upper() if random.random() < CAPITALISED_FRAGMENTS else text[0]
    errors = tuple(error._replace(first=error.first - first) for error in inside)
    mends = tuple(moved(mend, first, units[first].start) for mend in example.mends if first <= mend.first < last)
    return example._replace(text=opening + text[1:], errors=errors, mends=mends)
