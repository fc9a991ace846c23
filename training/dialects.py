"""Pair the American and British spellings in SCOWL's lists."""

import re
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from gptad_lint.detectors.repair.english import americanise, look_like_variants

RAREST = 50  # of SCOWL's levels
# Each is right in both, for one of its meanings.
BOTH = re.compile(
    r"dialog|analog|program|practi[cs]|license|meter|check|dis[ck]|tire|stor[ei]?[ye]|curb|draft|math|prize|patin|chil"
    r"|afterward|\w*dge?ment"
)


def listed(scowl: Path, name: str, rarest: int = RAREST) -> set[str]:
    files = (file for file in scowl.glob(f"{name}-words.*") if int(file.suffix[1:]) <= rarest)
    return {word for file in files for word in file.read_text("utf-8").split() if re.fullmatch("[a-z]{4,}", word)}


def counterpart(word: str, others: list[str]) -> str | None:
    near = process.extract(word, others, scorer=Levenshtein.distance, score_cutoff=2, limit=None)
    return next((other for other, _, _ in near if other != word and look_like_variants(word, other)), None)


def build(scowl: Path, file: Path) -> None:
    """Each line holds a dialect, a spelling that it does not have, and its own. British English also has -ize."""
    american, british, shared = (listed(scowl, name) for name in ("american", "british", "english"))
    oxford, lines = listed(scowl, "british_z", 95), []
    for dialect, foreign, own in (("american", british, american), ("british", american - oxford, british)):
        choices = [*sorted(own), *sorted(shared)]
        for word in sorted(foreign - own - shared):
            if not BOTH.match(word) and (
                other := americanise(word) if americanise(word) in own else counterpart(word, choices)
            ):
                lines.append(f"{dialect} {word} {other}\n")
    file.write_text("".join(lines), "utf-8")
