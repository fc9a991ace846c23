"""How the training projects capitalise each word that they often do not write in lower case."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.files import MODEL_DATA

FILE = "casings.txt"  # on each line: how many projects use a word, and then each of its forms with its percentage


class Casing(NamedTuple):
    projects: int
    shares: dict[str, float]  # of its forms inside sentences. Every project has the same weight.


class Casings(NamedTuple):
    by_word: dict[str, Casing]  # in lower case

    @classmethod
    @cache
    def load(cls, folder: Path) -> "Casings":
        by_word = {}
        for line in (folder / FILE).read_text("utf-8").splitlines():
            projects, *fields = line.split()
            shares = {form: int(percent) / 100 for form, percent in zip(fields[::2], fields[1::2], strict=True)}
            by_word[fields[0].lower()] = Casing(int(projects), shares)
        return cls(by_word)

    def save(self, folder: Path) -> None:
        lines = (
            " ".join([str(projects), *(f"{form} {round(100 * share)}" for form, share in shares.items())]) + "\n"
            for _, (projects, shares) in sorted(self.by_word.items())
        )
        (folder / FILE).write_text("".join(lines), "utf-8")

    def projects(self, word: str) -> int:
        return self.by_word[word].projects if word in self.by_word else 0

    def shares(self, word: str) -> dict[str, float]:
        return self.by_word[word].shares if word in self.by_word else {}

    def name_share(self, word: str) -> float:
        return sum(share for form, share in self.shares(word).items() if form != word)


def shipped_casings() -> Casings:
    return Casings.load(MODEL_DATA)
