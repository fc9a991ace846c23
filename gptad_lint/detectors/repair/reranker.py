"""Stage 5: give each edit the chance that it mends a real error."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gptad_lint.core.candidates import USES
from gptad_lint.core.text import vocabulary_key
from gptad_lint.detectors.english.inflection import FORMS
from gptad_lint.detectors.english.words import CLOSED
from gptad_lint.detectors.repair import rescoring
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.ensemble import sigmoid
from gptad_lint.detectors.repair.feature_table import FeatureTable
from gptad_lint.detectors.repair.kinds.base import Context
from gptad_lint.detectors.repair.lexicon import Lexicon

RARE, RARE_AS_A_NAME = 24, 100  # a word that fewer training projects use is looked up in the user's project
# Taken off the logit at each step of `USES`. Hardly any training sentence has a word that looks like a slip, and
# that its project uses so often, so the network cannot learn this.
JARGON_DISCOUNT = np.array([0, 0, 0, 0.8, 2.5, 5, 7])
KNOWN_SLIP_SHARE = 0.2  # of that discount, for a non-word that other projects have mended. Repeating it proves little.
RIVAL_REACHES = {"here": 0, "near": 3, "anywhere": 1000}  # how many units away another edit may be
# In nats. Outside these, an edit is plainly bad or plainly good, and the clipped copies show the range between.
GAIN_RANGE, LEAD_RANGE = (-2, 8), (-10, 10)
# What it reads beyond the prefilter's features.
LATER_FEATURES = (
    *rescoring.NAMES,
    "rescoring.clipped",
    *(f"{part}.{reach}" for part in ("rival", "lead") for reach in RIVAL_REACHES),
    *("project.looked_up", "project.label", "project.unused", "project.uses"),
)


class Lookup(NamedTuple):
    """What would speak against an edit if the project kept using it."""

    word: str = ""  # a rare word, or a plural with the word after it, as in "the users table"
    singular: str = ""  # of a strange plural: a project that has one "frobnicator" may have many


def word_to_look_up(edit: Edit, context: Context) -> str:
    sentence = context.sentence
    word, pair = sentence.words[edit.first], sentence.words[edit.first : edit.first + 2]
    is_grammar = edit.tag.startswith("=") or edit.tag in FORMS
    is_respelled = edit.last == edit.first + 1 and bool(edit.new) and not is_grammar
    fewest = RARE_AS_A_NAME if sentence.units[edit.first].text.istitle() else RARE
    if edit.tag == "spell" or (is_respelled and context.lexicon.entry(word).projects < fewest):
        return vocabulary_key(word)
    is_label = edit.tag in ("base", "possessive") and len(pair) == 2 and all(map(str.isalpha, pair))
    return " ".join(pair) if is_label and word.endswith("s") and pair[1] not in CLOSED else ""


def lookup_for(edit: Edit, context: Context) -> Lookup:
    if context.tags.kind(edit.tag).family != "words":
        return Lookup()
    word, lexicon = word_to_look_up(edit, context), context.lexicon
    is_plural = word.endswith("s") and word.isalpha() and len(word) > 3
    has_strange_singular = is_plural and word not in lexicon.observed_fixes and lexicon.is_strange(word[:-1])
    return Lookup(word, word[:-1] if has_strange_singular else "")


def with_rescoring(own: FeatureTable, rescored: FeatureTable, edits: Sequence[Edit]) -> FeatureTable:
    """Each edit's own features, GPT-2's, and how its gain compares with its rivals'."""
    gain, places = rescored.column("rescoring.total"), np.array([edit.first for edit in edits])
    apart, is_other = np.abs(places[:, None] - places), ~np.eye(len(edits), dtype=bool)
    rivals = {name: np.where(is_other & (apart <= reach), gain, 0).max(1) for name, reach in RIVAL_REACHES.items()}
    return own.with_columns(
        dict(zip(rescored.names, rescored.rows.T, strict=True))
        | {"rescoring.clipped": gain.clip(*GAIN_RANGE)}
        | {f"rival.{name}": rival for name, rival in rivals.items()}
        | {f"lead.{name}": (gain - rival).clip(*LEAD_RANGE) for name, rival in rivals.items()}
    )


def with_uses(table: FeatureTable, lookups: Sequence[Lookup], uses: np.ndarray | int) -> FeatureTable:
    """`uses` is how often the rest of the project has each edit's word."""
    is_looked_up = np.array([bool(each.word) for each in lookups])
    counted = np.where(is_looked_up, np.minimum(uses, USES[-1]), 0)
    return table.with_columns(
        {
            "project.looked_up": is_looked_up,
            "project.label": np.array([" " in each.word for each in lookups]),
            "project.unused": is_looked_up & (counted == 0),
            "project.uses": np.log1p(counted),
        }
    )


def confidences(
    logits_of: Callable[[FeatureTable], np.ndarray], table: FeatureTable, lookups: Sequence[Lookup], lexicon: Lexicon
) -> np.ndarray:
    """For each edit, its confidence at each step of `USES`, or at the first alone. More use never raises it."""
    steps = USES if any(each.word for each in lookups) else USES[:1]
    logits = np.stack([logits_of(with_uses(table, lookups, uses)) for uses in steps], 1)
    is_known_slip = [each.word in lexicon.observed_fixes and not lexicon.is_listed(each.word) for each in lookups]
    logits -= np.where(is_known_slip, KNOWN_SLIP_SHARE, 1)[:, None] * JARGON_DISCOUNT[: len(steps)]
    return np.minimum.accumulate(sigmoid(logits), 1)
