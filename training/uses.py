"""How often the rest of its project would use each rare word of a training sentence."""

from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np

from gptad_lint.project.words import LETTERS
from training.examples import rows
from training.trials import Case

SMALL_PROJECT = 700, 150  # sentences that are published, and sentences with an error that was later fixed


def terms(text: str) -> list[str]:
    """Its words, and each plural with the word after it."""
    words = text.encode().translate(LETTERS).decode().split()
    return [*words, *(f"{one} {other}" for one, other in pairwise(words) if one[-1] == "s")]


class Projects:
    def __init__(self, folder: Path) -> None:
        self.words: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
        self.sizes: Counter[tuple[str, int]] = Counter()
        for part, (name, field) in enumerate((("clean", "text"), ("pairs", "bad"))):
            for row in rows(folder, f"train.{name}"):
                self.words[row["repo"], part].update(terms(row[field]))
                self.sizes[row["repo"], part] += 1

    def uses(self, case: Case, small: bool, random: np.random.Generator) -> np.ndarray:
        """For each edit. A small project is drawn by thinning the real one."""
        repo, source, found = case.example.repo, case.example.source, {"": 0}
        home = {"bad": 1, "good": 1, "comments": None}.get(source, 0)  # the part that holds the sentence itself
        for word in sorted({*case.rare_words, *case.kin} - {""}):
            own = terms(case.example.text).count(word)
            found[word] = max(0, own - 1)
            for part, size in enumerate(SMALL_PROJECT):
                others = self.words[repo, part][word] - own * (part == home)
                share = min(1, size / max(1, self.sizes[repo, part])) if small else 1
                found[word] += random.binomial(max(0, others), share)
        return np.array([found[word] + found[kin] for word, kin in zip(case.rare_words, case.kin, strict=True)])
