"""Which words are English, by the shipped word list."""

from functools import cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.files import MODEL_DATA

UNLISTED = 100  # the level of a word that SCOWL lacks
ORDINARY = 40  # a level of SCOWL's: up to it, the words of a small dictionary
MANY_PROJECTS = 15  # a rarer word is known to writers of docs if more of the training projects than this use it


class Entry(NamedTuple):
    level: int  # in the SCOWL word lists
    projects: int  # how many training projects use the word


UNSEEN = Entry(UNLISTED, 0)


@cache
def groups(folder: Path) -> list[tuple[Entry, str]]:
    """Each entry with the words that have it, which spaces part."""
    lines = (line.split(maxsplit=2) for line in (folder / "words.txt").read_text("utf-8").splitlines())
    return [(Entry(int(level), int(projects)), words) for level, projects, words in lines]


@cache
def entries(folder: Path) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for entry, words in groups(folder):
        found.update(zip(words.split(), repeat(entry)))
    return found


@cache
def ordinary_words() -> frozenset[str]:
    """Those of a small dictionary, which has no names."""
    return frozenset(" ".join(words for entry, words in groups(MODEL_DATA) if entry.level <= ORDINARY).split())


@cache
def english_words() -> frozenset[str]:
    shared = (words for entry, words in groups(MODEL_DATA) if entry.projects > MANY_PROJECTS)
    return ordinary_words().union(" ".join(shared).split())
