"""Which non-words are known to be slips, and which are known to be meant."""

from pathlib import Path
from typing import NamedTuple


class Misspellings(NamedTuple):
    repairs: dict[str, str]  # the one word that projects have put in the place of each slip
    # Rare words, shared jargon, and slips that have had many repairs, each between line feeds. Few are ever
    # looked up, so a search of the text takes less time than making a set.
    spared: str

    @classmethod
    def load(cls, folder: Path) -> "Misspellings":
        repairs = dict(map(str.split, (folder / "misspellings.txt").read_text("utf-8").splitlines()))
        return cls(repairs, (folder / "spared.txt").read_text("utf-8"))

    def save(self, folder: Path) -> None:
        lines = (f"{old} {new}\n" for old, new in sorted(self.repairs.items()))
        (folder / "misspellings.txt").write_text("".join(lines), "utf-8")
        (folder / "spared.txt").write_text(self.spared, "utf-8")

    def is_spared(self, word: str) -> bool:
        return f"\n{word}\n" in self.spared
