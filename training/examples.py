"""The training sentences, with code replaced as the linter replaces it, and their edits as the screen's tags."""

import gzip
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gptad_lint.core.text import units
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.tags import TAG, edit_tag
from gptad_lint.prose.inline import mask_code

LONGEST = 500  # characters


class Example(NamedTuple):
    repo: str
    text: str
    fixes: tuple[str, ...] = ()  # the sentence with each one of its errors mended
    source: str = "clean"  # or "bad", "good", "fine", "error"


def rows(folder: Path, name: str) -> list[dict]:
    return [json.loads(line) for line in gzip.decompress((folder / f"{name}.jsonl.gz").read_bytes()).splitlines()]


def example(repo: str, text: str, source: str, edits: list[dict]) -> Example:
    fixes = (mask_code(text[: edit["start"]] + edit["replacement"] + text[edit["end"] :]).text for edit in edits)
    return Example(repo, mask_code(text).text, tuple(fixes), source)


def usable(examples: list[Example]) -> list[Example]:
    return [each for each in examples if 0 < len(each.text) <= LONGEST]


def clean(folder: Path, split: str = "train") -> list[Example]:
    return usable([example(row["repo"], row["text"], "clean", []) for row in rows(folder, f"{split}.clean")])


def labelled(folder: Path, split: str = "train") -> list[Example]:
    found = []
    for row in rows(folder, f"{split}.pairs"):
        found.append(example(row["repo"], row["bad"], "bad", row["edits"]))
        found.append(example(row["repo"], row["good"], "good", []))
    for row in rows(folder, f"{split}.live"):
        if row["label"] != "unsure":
            found.append(example(row["repo"], row["text"], row["label"], [row] if row["label"] == "error" else []))
    return usable(found)


def difference(text: str, fixed: str) -> tuple[int, list[str], list[str]]:
    """The index of the first unit that differs, the units that go, and those that come."""
    old, new = ([unit.text.lower() for unit in units(each)] for each in (text, fixed))
    first = 0
    while first < min(len(old), len(new)) and old[first] == new[first]:
        first += 1
    old, new = old[first:], new[first:]
    while old and new and old[-1] == new[-1]:
        del old[-1], new[-1]
    return first, old, new


def tags(each: Example, count: int, lexicon: Lexicon) -> np.ndarray:
    found = np.zeros(count, np.int16)
    for fixed in each.fixes:
        first, old, new = difference(each.text, fixed)
        if old or new:
            tag = edit_tag(old, new, lexicon)
            first = min(first, count - 1)
            found[first : first + (len(old) if tag == "delete" else 1)] = TAG[tag]
    return found
