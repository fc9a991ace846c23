"""Mine a history for the words that were respelled in files of any kind, in names as well as in sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import OSA

from gptad_lint.core.names import parts_of
from gptad_lint.evaluation.history.mining import SPEAKS_OF_FIXES
from gptad_lint.project import words
from gptad_lint.project.history import History

MOST_EDITS = 3  # between a word and its respelling
MOST_ON_A_LINE = 3  # more changes are a rewrite
LONGEST_LINE = 500  # characters; a longer one is data, or minified
LARGEST_FILE = 300_000  # bytes, for the same reason
SHORTEST = 3  # letters
CONTRACTION = re.compile(r"(?<=[A-Za-z])'(?=[a-z])")


class Mined(NamedTuple):
    respelled: set[tuple[str, str]]  # each word, with what was put in its place
    kept: set[str]  # the words that those files still had afterwards


def announced(history: History, commit: str) -> list[str]:
    """The commits whose subject speaks of typos."""
    subjects = history.repository.run("log", "--no-merges", "--format=%H %s", commit, "--").decode(errors="replace")
    return [line.split()[0] for line in subjects.split("\n") if SPEAKS_OF_FIXES.search(line)]


def changed_lines(old: bytes, new: bytes) -> Iterator[tuple[str, str]]:
    """Of a file that keeps its number of lines, as most do when only their typos are mended."""
    old_lines, new_lines = old.split(b"\n"), new.split(b"\n")
    for before, after in zip(old_lines, new_lines, strict=True) if len(old_lines) == len(new_lines) else ():
        if before != after and len(before) <= LONGEST_LINE:
            yield before.decode(errors="replace"), after.decode(errors="replace")


def respelled(old_line: str, new_line: str) -> list[tuple[str, str]]:
    old, new = (parts_of(CONTRACTION.sub("", line)) for line in (old_line, new_line))
    changed = [pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]]
    if len(old) != len(new) or len(changed) > MOST_ON_A_LINE:
        return []
    return [(a, b) for a, b in changed if (a + b).isalpha() and len(a) >= SHORTEST and OSA.distance(a, b) <= MOST_EDITS]


def mine(history: History, commit: str) -> Mined:
    mined, seen = Mined(set(), set()), set()
    for file in (file for each in history.commits(announced(history, commit)) for file in each.files):
        old, new = (history.content(each, LARGEST_FILE) or b"" for each in (file.old_id, file.new_id))
        mined.respelled.update(pair for lines in changed_lines(old, new) for pair in respelled(*lines))
        if file.name not in seen:  # the latest commit comes first
            seen.add(file.name)
            mined.kept.update(map(bytes.decode, set(words.split(new))))
    return mined
