"""The training sentences, with code replaced as the linter replaces it, and their errors."""

from collections import Counter
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple

from gptad_lint.core.candidates import Scope
from gptad_lint.core.difference import difference
from gptad_lint.core.errors import LintError
from gptad_lint.core.rules import ErrorFamily
from gptad_lint.core.text import units
from gptad_lint.detectors.english import Phrase
from gptad_lint.detectors.repair.edits import Replacement
from gptad_lint.detectors.repair.kinds import OTHER, TagSet
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.sentence import WINDOW_UNITS
from gptad_lint.prose.inline import mask_code
from training.data import rows

# "bad" and "good" are the sides of a real fix. Of published sentences, only "live" and "comments" are fair samples.
Origin = Literal["clean", "bad", "good", "live", "hard", "comments", "synthetic", "written"]
LABELLED: tuple[Origin, ...] = ("live", "hard", "comments")
LONGEST_TO_DIVIDE = 11  # units on both sides of an error; a longer one is a rewrite


class Error(NamedTuple):
    """The units `old`, from index `first` on, should be `new`."""

    first: int
    old: Phrase
    new: Phrase

    @property
    def last(self) -> int:
        return self.first + len(self.old)


class Mend(NamedTuple):
    """An error of mechanics in the units `first` up to `last`. Any tag stands on the first."""

    first: int
    last: int
    tag: str | None
    change: Replacement | None  # None where editors would disagree


class Example(NamedTuple):
    repo: str
    text: str
    errors: tuple[Error, ...] = ()
    origin: Origin = "clean"
    family: ErrorFamily = "words"  # what it was read for. It may have unmarked errors of the other.
    mends: tuple[Mend, ...] = ()

    @property
    def is_terse(self) -> bool:
        return self.origin == "comments"

    @property
    def scope(self) -> Scope:
        return "terse" if self.is_terse else "full"


def words_of(text: str) -> Phrase:
    return tuple(unit.text.lower() for unit in units(text))


def example(repo: str, text: str, origin: Origin, edits: list[rows.Row]) -> Example:
    masked, errors = mask_code(text).text, []
    for edit in edits:
        fixed = mask_code(text[: edit["start"]] + edit["replacement"] + text[edit["end"] :]).text
        error = Error(*difference(words_of(masked), words_of(fixed)))
        if error.old or error.new:
            errors.append(error)
    return Example(repo, masked, tuple(errors), origin)


def fits_a_window(text: str) -> bool:
    return bool(text) and (len(text) <= WINDOW_UNITS or len(units(text)) <= WINDOW_UNITS)  # the first test is quicker


def clean(folder: Path) -> list[Example]:
    found = (example(row["repo"], row["text"], "clean", []) for row in rows.read(folder, "train.clean"))
    return [each for each in found if fits_a_window(each.text)]


def pairs(folder: Path, split: str) -> list[Example]:
    found = []
    for row in rows.read(folder, f"{split}.pairs"):
        found.append(example(row["repo"], row["bad"], "bad", row["edits"]))
        found.append(example(row["repo"], row["good"], "good", []))
    return [each for each in found if fits_a_window(each.text)]


def labelled(folder: Path) -> list[Example]:
    found = []
    for origin in LABELLED:
        for row in rows.read(folder, f"train.{origin}"):
            if row["label"] != "unsure":
                edits = [row, *row.get("more", [])] if row["label"] == "error" else []
                found.append(example(row["repo"], row["text"], origin, edits))
    return pairs(folder, "train") + [each for each in found if fits_a_window(each.text)]


def groups_of(examples: list[Example], groups: int) -> dict[str, int]:
    """Each project's group. The groups have about as many sentences each."""
    sizes, found = [0] * groups, {}
    for repo, count in Counter(each.repo for each in examples).most_common():
        found[repo] = sizes.index(min(sizes))
        sizes[found[repo]] += count
    if len(found) < groups:
        raise LintError(f"data.groups is {groups}, but the data has only {len(found)} training projects")
    return found


def simple_errors(error: Error, tags: TagSet, lexicon: Lexicon) -> list[Error]:
    """An error that no tag describes may be two that tags do: "in" for "at the"."""

    def has_a_tag(part: Error) -> bool:
        return bool(part.old or part.new) and tags.tag_for(part.old, part.new, lexicon) != OTHER.tag

    def between(first: int, old: Phrase, new: Phrase) -> Error:
        change = difference(old, new)
        return Error(first + change.first, change.old, change.new)

    first, old, new = error
    if not has_a_tag(error) and len(old) + len(new) <= LONGEST_TO_DIVIDE:
        for cut, new_cut in product(range(len(old) + 1), range(len(new) + 1)):
            parts = [between(first, old[:cut], new[:new_cut]), between(first + cut, old[cut:], new[new_cut:])]
            if all(map(has_a_tag, parts)):
                return parts
    return [error]
