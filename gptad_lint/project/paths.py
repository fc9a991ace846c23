"""Paths that lead nowhere, and are a slip of one that a project has."""

import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

SHORTEST_STEM = 5  # letters. Shorter names are often one letter apart on purpose: "v1", "en", "css", "scss".


def listing(folder: Path) -> frozenset[str]:
    with suppress(OSError, ValueError):
        return frozenset(os.listdir(folder))
    return frozenset()


def is_a_slip(wrong: str, right: str) -> bool:
    """Another number or suffix makes another file, and so does a mark before the name."""
    (stem, _, suffix), (right_stem, _, right_suffix) = wrong.lower().partition("."), right.lower().partition(".")
    is_near = abs(len(stem) - len(right_stem)) <= 1 and len(set(stem) - set(right_stem)) <= 1
    if suffix != right_suffix or stem[:1] != right_stem[:1] or not is_near:
        return False
    if re.findall(r"\d+", stem) != re.findall(r"\d+", right_stem):
        return False
    from rapidfuzz.distance import OSA  # a run with nothing new seldom gets this far

    return stem == right_stem or (
        len(right_stem) >= SHORTEST_STEM and OSA.distance(stem, right_stem, score_cutoff=1) == 1
    )


class Paths:
    """It lists only the folders that it is asked about, and none outside the project."""

    def __init__(self, root: Path) -> None:
        self.root, self.listing, self.starts = root, cache(listing), cache(self.find_starts)

    def find_starts(self, folder: Path) -> list[Path]:
        """A path may start from its page's folder, or from any above that."""
        return [each for each in (folder, *folder.parents) if each.is_relative_to(self.root)]

    def followed(self, folder: Path, steps: list[str], slips: int) -> list[str] | None:
        """The steps as they should be, if they lead to something after at most that many changes."""
        if not steps:
            return []
        step, rest = steps[0], steps[1:]
        if step in (".", "") or (step == ".." and folder != self.root) or step in self.listing(folder):
            choices = [step]
        else:
            choices, slips = [each for each in self.listing(folder) if slips and is_a_slip(step, each)], 0
        found = [
            (each, self.followed(folder.parent if each == ".." else folder / each, rest, slips)) for each in choices
        ]
        ways = [[each, *tail] for each, tail in found if tail is not None]
        return ways[0] if len(ways) == 1 else None

    def meant(self, path: str, page: Path) -> str | None:
        starts, steps = self.starts(page.parent), path.split("/")
        if any(self.followed(folder, steps, 0) for folder in starts):
            return None
        if len(steps) == 1 or steps[0] in (".", ".."):
            starts = starts[:1]
        mended = next(filter(None, (self.followed(folder, steps, 1) for folder in starts)), None)
        return "/".join(mended) if mended else None
