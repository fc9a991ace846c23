"""Pair the American and British spellings in SCOWL's lists."""

import re
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from gptad_lint.detectors.english.regional import americanise, look_like_variants
from training.tables.scowl import level_of

RAREST, ALL_LEVELS = 50, 95  # of SCOWL's levels. Rarer words are seldom met, and their pairs are less sure.
# Each is right in both, for one of its meanings.
BOTH = re.compile(
    r"dialog|analog|program|practi[cs]|license|meter|check|dis[ck]|tire|stor[ei]?[ye]|curb|draft|math|prize|patin|chil"
    r"|afterward|\w*dge?ment"
)


def listed(scowl: Path, name: str, rarest: int = RAREST) -> set[str]:
    files = (file for file in scowl.glob(f"{name}-words.*") if level_of(file) <= rarest)
    return {word for file in files for word in file.read_text("utf-8").split() if re.fullmatch("[a-z]{4,}", word)}


def counterpart(word: str, others: list[str]) -> str | None:
    near = process.extract(word, others, scorer=Levenshtein.distance, score_cutoff=2, limit=None)
    return next((other for other, _, _ in near if other != word and look_like_variants(word, other)), None)


def build(scowl: Path, file: Path) -> None:
    """Each line holds a dialect, a spelling that it does not have, and its own. British English also has -ize."""
    american, british, shared = (listed(scowl, name) for name in ("american", "british", "english"))
    oxford, lines = listed(scowl, "british_z", ALL_LEVELS), []
    for dialect, foreign, own in (("american", british, american), ("british", american - oxford, british)):
        choices = [*sorted(own), *sorted(shared)]
        for word in sorted(foreign - own - shared):
            if BOTH.match(word):
                continue
            other = americanise(word) if americanise(word) in own else counterpart(word, choices)
            if other:
                lines.append(f"{dialect} {word} {other}\n")
    file.write_text("".join(lines), "utf-8")
