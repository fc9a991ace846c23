"""From sentences to suspect spans. This file is what the rest of the program knows, and it imports no model."""

import math
from typing import NamedTuple

from gptad_lint.findings import Shade

Thresholds = dict[str, float]
MOST_FAVOURITES = 10
PROBABILITY, RATIO, ANY = (0.0, 1.0), (0.0, math.inf), (-math.inf, math.inf)
# Each detector's parameters, with their bounds.
PARAMETERS: dict[str, dict[str, tuple[float, float]]] = {
    "repair": {"threshold": PROBABILITY},
    "baseline": {"threshold": PROBABILITY},
    "frequency": {"threshold": RATIO},
    "frequency-youden": {"threshold": RATIO},
    "cosine": {"threshold": PROBABILITY, "loss": (-1.0, 1.0), "k": (1, MOST_FAVOURITES)},
    "position": {"threshold": ANY},
    "position-youden": {"threshold": ANY},
}
PAPER = [name for name in PARAMETERS if name != "repair"]
USES = (0, 1, 2, 3, 5, 10, 25)  # steps in how often the rest of the project uses a word


class Suspect(NamedTuple):
    """Characters `start` to `end` of a sentence should perhaps be `new`."""

    start: int
    end: int
    new: str | None
    rule: str
    message: str
    scores: list[float]  # one for each step of `USES` where `word` is set, and otherwise one
    word: str = ""  # a rare word or a pair of words, to look up in the project
    mechanical: bool = False  # a misspelling or a doubled word, which `--fix` may mend


class Verdict(NamedTuple):
    suspects: list[Suspect]
    shades: list[Shade]
