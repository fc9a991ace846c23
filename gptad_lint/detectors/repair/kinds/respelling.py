"""Rank the words that a word may be a misspelling of."""

import math
from collections.abc import Iterator

from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.kinds.base import Context

NEAREST = 12  # options that are ranked, since each takes a look-up of n-grams
TRIED = 3  # of those go on
# The weights of a rough ranking, which only has to keep the right word among the first three. One edit further costs
# about as much as fitting its neighbours 30 times worse, and a fix that even one project has made outweighs that.
WORD_WEIGHT, PAIR_WEIGHT = 0.35, 0.5  # of log counts
OBSERVED_WEIGHT = 6
DISTANCE_WEIGHT = 3.5
SAME_FIRST_LETTER = 1.5  # writers seldom miss that one
SLIP_OF_THE_HAND = 1  # a letter is more often dropped or misplaced than added


def promise(context: Context, index: int, other: str, distance: int) -> float:
    words, lexicon = context.sentence.words, context.lexicon
    word, before, after = words[index], words[max(index - 1, 0) : index], words[index + 1 : index + 2]
    word_counts, pair_counts, _ = lexicon.log_counts([*before, other, *after])
    at = len(before)
    fit = WORD_WEIGHT * word_counts[at] + PAIR_WEIGHT * (pair_counts[at] + pair_counts[at + 1])
    observed = math.log1p(lexicon.observed_fixes.get(word, {}).get(other, 0))
    likeness = SAME_FIRST_LETTER if other[0] == word[0] else 0
    if len(other) > len(word) or set(other) == set(word):
        likeness += SLIP_OF_THE_HAND
    return float(fit) + OBSERVED_WEIGHT * observed + likeness - DISTANCE_WEIGHT * distance


def best_respellings(context: Context, index: int, options: dict[str, int], tag: str) -> Iterator[Edit]:
    """`options` has each word's edit distance."""
    nearest = sorted(options, key=lambda other: (options[other], -context.lexicon.entry(other).projects, other))
    ranked = sorted(((promise(context, index, each, options[each]), each) for each in nearest[:NEAREST]), reverse=True)
    for score, other in ranked[:TRIED]:
        best, _ = ranked[0]
        yield Edit(index, index + 1, (other,), tag, lag=best - score)
