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

GATE = 0.04  # the least chance at which an edit goes on to GPT-2
RARE = 8  # a word that fewer training projects use is looked up in the user's project
# Taken off the logit at each step of `USES`. Few training sentences have a word that their project uses so often,
# so the network cannot learn this.
HABIT = np.array([0, 0, 0.4, 1.2, 2.5, 4, 6])
LIMIT = 6.0  # in standard deviations
REACHES = {"here": 0, "near": 3, "anywhere": 1000}  # how many units away a rival edit may be
INPUTS = (
    *evidence.NAMES,
    *(f"gain.{name}" for name in (*Gains._fields, "clipped")),
    *(f"{part}.{reach}" for part in ("rival", "lead") for reach in REACHES),
    *("project.looked_up", "project.unused", "project.uses"),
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


def through_gate(logits: np.ndarray) -> np.ndarray:
    """The indexes of one sentence's edits that go on."""
    best = np.argsort(-logits, kind="stable")[:EDITS_TRIED]
    return np.sort(best[sigmoid(logits[best]) >= GATE])


def rare_word(edit: Edit, reading: Reading, lexicon: Lexicon) -> str:
    """The word whose use elsewhere in the project would speak against this edit, if there is one."""
    word = reading.units[edit.first].text.lower()
    is_respelled = edit.last == edit.first + 1 and edit.new and edit.tag[0] != "="
    is_rare = edit.tag == "spell" or (is_respelled and lexicon.entry(word).projects < RARE)
    return vocabulary_key(word) if is_rare else ""


def inputs(edits: list[Edit], own: np.ndarray, gains: np.ndarray) -> np.ndarray:
    """Each edit's own numbers, and how its gain compares with its rivals'."""
    gain, places = gains[:, Gains._fields.index("total")], np.array([edit.first for edit in edits])
    apart = np.abs(places[:, None] - places)
    others = ~np.eye(len(edits), dtype=bool)
    rivals = [np.where(others & (apart <= reach), gain, 0).max(1) for reach in REACHES.values()]
    leads = [(gain - rival).clip(-10, 10) for rival in rivals]
    return np.column_stack([own, gains, gain.clip(-2, 8), *rivals, *leads]).astype(np.float32)


def with_uses(rows: np.ndarray, looked_up: np.ndarray, uses: np.ndarray) -> np.ndarray:
    uses = np.where(looked_up, np.minimum(uses, USES[-1]), 0)
    return np.column_stack([rows, looked_up, looked_up & (uses == 0), np.log1p(uses)]).astype(np.float32)


def plural_label(edit: Edit, reading: Reading) -> str:
    """A plural with the word after it, which is a name if the project keeps using it: "the users table"."""
    pair = [unit.text.lower() for unit in reading.units[edit.first : edit.first + 2]]
    if edit.tag not in ("base", "possessive") or len(pair) < 2 or not all(map(str.isalpha, pair)):
        return ""
    return " ".join(pair) if pair[0].endswith("s") and pair[1] not in english.CLOSED else ""


def confidences(decider: Committee, rows: np.ndarray, looked_up: np.ndarray, known_slips: np.ndarray) -> np.ndarray:
    """For each edit, the chance that it mends a real error, at each step of `USES`. More use never raises it."""
    logits = np.stack([decider.logits(with_uses(rows, looked_up, np.array(uses))) for uses in USES], 1)
    logits -= np.where(known_slips, 0.2, 1)[:, None] * HABIT
    return np.minimum.accumulate(sigmoid(logits), 1)
