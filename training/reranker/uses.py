"""How often the rest of its project would use each rare word of a training sentence."""

from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gptad_lint.project.words import LETTERS
from training.data import rows
from training.reranker.cases import Case


class Part(NamedTuple):
    """Of the data. Together they stand for a project's files."""

    field: str
    small_size: int  # how many sentences a small project has of this part
    origins: tuple[str, ...]  # of the examples that are themselves in it


PARTS = {
    "clean": Part("text", 700, ("clean", "live", "hard", "synthetic", "written")),
    "pairs": Part("bad", 150, ("bad", "good")),
}


def terms(text: str) -> list[str]:
    """Its words, and each plural with the word after it."""
    words = text.encode().translate(LETTERS).decode().split()
    return [*words, *(f"{one} {other}" for one, other in pairwise(words) if one.endswith("s"))]


class ProjectWords:
    def __init__(self, folder: Path) -> None:
        self.words: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.sizes: Counter[tuple[str, str]] = Counter()
        for name, part in PARTS.items():
            for row in rows.read(folder, f"train.{name}"):
                self.words[row["repo"], name].update(terms(row[part.field]))
                self.sizes[row["repo"], name] += 1

    def uses(self, case: Case, is_small: bool, random: np.random.Generator) -> np.ndarray:
        """For each edit. A small project is drawn by thinning the real one."""
        example, found = case.example, {"": 0}
        for word in sorted({word for lookup in case.lookups for word in lookup if word}):
            own = terms(example.text).count(word)
            found[word] = max(0, own - 1)
            for name, part in PARTS.items():
                others = self.words[example.repo, name][word] - (own if example.origin in part.origins else 0)
                share = min(1, part.small_size / max(1, self.sizes[example.repo, name])) if is_small else 1
                found[word] += random.binomial(max(0, others), share)
        return np.array([found[lookup.word] + found[lookup.singular] for lookup in case.lookups])
