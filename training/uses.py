"""How often the rest of its project would use each rare word of a training sentence."""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from gptad_lint.project.words import LETTERS
from training.examples import rows
from training.trials import Case

SMALL_PROJECT = 700, 150  # sentences that are published, and sentences with an error that was later fixed


def letters(text: str) -> list[str]:
    return text.encode().translate(LETTERS).decode().split()


class Projects:
    def __init__(self, folder: Path, split: str = "train") -> None:
        self.words: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
        self.sizes: Counter[tuple[str, int]] = Counter()
        for part, (name, field) in enumerate((("clean", "text"), ("pairs", "bad"))):
            for row in rows(folder, f"{split}.{name}"):
                self.words[row["repo"], part].update(letters(row[field]))
                self.sizes[row["repo"], part] += 1

    def uses(self, case: Case, small: bool, random: np.random.Generator) -> np.ndarray:
        """For each edit. A small project is drawn by thinning the real one."""
        repo, source, own = case.example.repo, case.example.source, Counter(letters(case.example.text))
        found = {"": 0}
        for word in sorted(set(case.rare_words) - {""}):
            found[word] = max(0, own[word] - 1)
            for part, size in enumerate(SMALL_PROJECT):
                others = self.words[repo, part][word] - own[word] * (part == (source in ("bad", "good")))
                share = min(1, size / max(1, self.sizes[repo, part])) if small else 1
                found[word] += random.binomial(max(0, others), share)
        return np.array([found[word] for word in case.rare_words])
