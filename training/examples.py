"""The training sentences, with code replaced as the linter replaces it, and their errors."""

import gzip
import json
from collections import Counter
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from gptad_lint.core.text import units
from gptad_lint.detectors.repair.english import Phrase
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.tags import TAG, difference, edit_tag
from gptad_lint.prose.inline import mask_code
from training import labels

LONGEST = 96  # units
GROUPS, FOLDS = 16, 2  # of projects. A sentence is described by a lexicon that never saw its group.
# "bad" and "good" are the sides of a real fix. Of published sentences, only "live" and "comments" are fair samples.
Source = Literal["clean", "bad", "good", "live", "hard", "comments", "planted", "written"]


class Error(NamedTuple):
    """The units `old`, from index `first` on, should be `new`."""

    first: int
    old: Phrase
    new: Phrase


class Example(NamedTuple):
    repo: str
    text: str
    errors: tuple[Error, ...] = ()
    source: Source = "clean"
    is_terse: bool = False


def rows(folder: Path, name: str) -> list[dict]:
    return [json.loads(line) for line in gzip.decompress((folder / f"{name}.jsonl.gz").read_bytes()).splitlines()]


def phrase(text: str) -> Phrase:
    return tuple(unit.text.lower() for unit in units(text))


def example(repo: str, text: str, source: Source, edits: list[dict]) -> Example:
    masked = mask_code(text).text
    fixes = (mask_code(text[: edit["start"]] + edit["replacement"] + text[edit["end"] :]).text for edit in edits)
    errors = (Error(*difference(phrase(masked), phrase(fixed))) for fixed in fixes)
    return Example(repo, masked, tuple(each for each in errors if each.old or each.new), source, source == "comments")


def usable(examples: list[Example]) -> list[Example]:
    return [each for each in examples if each.text and (len(each.text) <= LONGEST or len(units(each.text)) <= LONGEST)]


def clean(folder: Path) -> list[Example]:
    return usable([example(row["repo"], row["text"], "clean", []) for row in rows(folder, "train.clean")])


def labelled(folder: Path) -> list[Example]:
    found = []
    for row in rows(folder, "train.pairs"):
        found.append(example(row["repo"], row["bad"], "bad", row["edits"]))
        found.append(example(row["repo"], row["good"], "good", []))
    sources: tuple[Source, ...] = ("live", "hard", "comments")
    for source in sources:
        for row in rows(folder, f"train.{source}") + (
            labels.apply(rows(folder, "train.clean")) if source == "hard" else []
        ):
            if row["label"] != "unsure":
                edits = [row, *row.get("more", [])] if row["label"] == "error" else []
                found.append(example(row["repo"], row["text"], source, edits))
    return usable(found)


def groups_of(examples: list[Example]) -> dict[str, int]:
    """Each project's group. The groups have about as many sentences each."""
    sizes, found = [0] * GROUPS, {}
    for repo, count in Counter(each.repo for each in examples).most_common():
        found[repo] = sizes.index(min(sizes))
        sizes[found[repo]] += count
    return found


def simple_errors(error: Error, lexicon: Lexicon) -> list[Error]:
    """An error that no tag describes may be two that tags do: "in" for "at the"."""
    first, old, new = error
    if edit_tag(old, new, lexicon) == "other" and len(old) + len(new) < 12:
        for cut, new_cut in product(range(len(old) + 1), range(len(new) + 1)):
            left, right = difference(old[:cut], new[:new_cut]), difference(old[cut:], new[new_cut:])
            if all((was or now) and edit_tag(was, now, lexicon) != "other" for _, was, now in (left, right)):
                return [Error(first + left[0], *left[1:]), Error(first + cut + right[0], *right[1:])]
    return [error]


def tags(errors: list[tuple[Error, str]], count: int) -> np.ndarray:
    found = np.zeros(count, np.uint16)
    for (first, old, _), tag in errors:
        at = min(first, count - 1)
        found[at : at + (len(old) if tag == "delete" else 1)] = TAG[tag]
    return found
