"""Stage 3: small networks weigh each edit. A first one, the gate, picks the edits that are worth GPT-2's time."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from gptad_lint.core.candidates import USES
from gptad_lint.core.text import vocabulary_key
from gptad_lint.detectors.repair import english, evidence, tags
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.gains import EDITS_TRIED, Gains
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.reading import Reading
from gptad_lint.model import weights

GATE = 0.02  # the least chance at which an edit goes on to GPT-2
RARE, RARE_AS_A_NAME = 24, 100  # a word that fewer training projects use is looked up in the user's project
# Taken off the logit at each step of `USES`. Hardly any training sentence has a word that looks like a slip, and
# that its project uses so often, so the network cannot learn this.
HABIT = np.array([0, 0, 0, 0.8, 2.5, 5, 7])
LIMIT = 6.0  # in standard deviations
REACHES = {"here": 0, "near": 3, "anywhere": 1000}  # how many units away a rival edit may be
INPUTS = (
    *evidence.NAMES,
    *(f"gain.{name}" for name in (*Gains._fields, "clipped")),
    *(f"{part}.{reach}" for part in ("rival", "lead") for reach in REACHES),
    *("project.looked_up", "project.label", "project.unused", "project.uses"),
)
GATE_TRAINED_WITH = weights.TrainedWith(evidence.NAMES, tuple(tags.NAMES))
DECIDER_TRAINED_WITH = weights.TrainedWith(INPUTS, tuple(tags.NAMES))


def sigmoid(x: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-x.clip(-30, 30)))


class Committee(NamedTuple):
    """Several networks with two hidden layers, whose logits are averaged. Unlike trees, they have no steps, so
    rounding in GPT-2 moves a score only a little."""

    mean: np.ndarray
    spread: np.ndarray
    w1: np.ndarray  # (members, inputs, hidden)
    b1: np.ndarray  # (members, 1, hidden)
    w2: np.ndarray
    b2: np.ndarray
    w3: np.ndarray
    b3: np.ndarray

    @classmethod
    def load(cls, file: Path, expected: weights.TrainedWith) -> "Committee":
        arrays = weights.read(file, expected)
        return cls(*(arrays[name].astype(np.float32) for name in cls._fields))

    def logits(self, rows: np.ndarray) -> np.ndarray:
        x = ((rows - self.mean) / self.spread).clip(-LIMIT, LIMIT)
        for weight, bias in ((self.w1, self.b1), (self.w2, self.b2)):
            x = x @ weight + bias
            x *= sigmoid(x)
        return (x @ self.w3 + self.b3).mean(0)[:, 0]


def through_gate(gate: Committee, rows: np.ndarray) -> np.ndarray:
    """The indexes of one sentence's edits that go on, from their evidence.

    The repair of a listed mistake always does: GPT-2 knows set phrases that the screen has hardly met.
    """
    logits = np.where(rows[:, evidence.NAMES.index("known.listed")], np.inf, gate.logits(rows))
    best = np.argsort(-logits, kind="stable")[:EDITS_TRIED]
    return np.sort(best[sigmoid(logits[best]) >= GATE])


def project_word(edit: Edit, reading: Reading, lexicon: Lexicon) -> str:
    """What would speak against this edit if the project kept using it: a rare word, or a plural with the word after
    it, as in "the users table"."""
    pair = [unit.text.lower() for unit in reading.units[edit.first : edit.first + 2]]
    is_respelled = edit.last == edit.first + 1 and edit.new and edit.tag[0] != "=" and edit.tag not in english.FORMS
    is_rare = lexicon.entry(pair[0]).projects < (RARE_AS_A_NAME if reading.units[edit.first].text.istitle() else RARE)
    if edit.tag == "spell" or (is_respelled and is_rare):
        return vocabulary_key(pair[0])
    is_label = edit.tag in ("base", "possessive") and len(pair) == 2 and all(map(str.isalpha, pair))
    return " ".join(pair) if is_label and pair[0].endswith("s") and pair[1] not in english.CLOSED else ""


def kin_of(word: str, lexicon: Lexicon) -> str:
    """The singular of a strange plural: a project that has one "frobnicator" may have many."""
    is_plural = word.endswith("s") and word.isalpha() and len(word) > 3
    return word[:-1] if is_plural and word not in lexicon.swaps and lexicon.is_strange(word[:-1]) else ""


def inputs(edits: list[Edit], own: np.ndarray, gains: np.ndarray) -> np.ndarray:
    """Each edit's own numbers, and how its gain compares with its rivals'."""
    gain, places = gains[:, Gains._fields.index("total")], np.array([edit.first for edit in edits])
    apart = np.abs(places[:, None] - places)
    others = ~np.eye(len(edits), dtype=bool)
    rivals = [np.where(others & (apart <= reach), gain, 0).max(1) for reach in REACHES.values()]
    leads = [(gain - rival).clip(-10, 10) for rival in rivals]
    return np.column_stack([own, gains, gain.clip(-2, 8), *rivals, *leads]).astype(np.float32)


def with_uses(rows: np.ndarray, words: list[str], uses: np.ndarray) -> np.ndarray:
    looked_up, is_label = np.array([(bool(word), " " in word) for word in words]).T
    uses = np.where(looked_up, np.minimum(uses, USES[-1]), 0)
    return np.column_stack([rows, looked_up, is_label, looked_up & (uses == 0), np.log1p(uses)]).astype(np.float32)


def confidences(decider: Committee, rows: np.ndarray, words: list[str], known_slips: list[bool]) -> np.ndarray:
    """For each edit, the chance that it mends a real error, at each step of `USES`. More use never raises it."""
    steps = USES if any(words) else USES[:1]
    logits = np.stack([decider.logits(with_uses(rows, words, np.array(uses))) for uses in steps], 1)
    logits -= np.where(known_slips, 0.2, 1)[:, None] * HABIT[: len(steps)]
    return np.minimum.accumulate(sigmoid(logits), 1)
