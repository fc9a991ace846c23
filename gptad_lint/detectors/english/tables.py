"""Read the files of `data/english/`."""

from functools import cache
from itertools import permutations

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import DATA

FOLDER = DATA / "english"


def lines(name: str) -> list[str]:
    stripped = (line.strip() for line in (FOLDER / name).read_text("utf-8-sig").splitlines())
    return [line for line in stripped if line and not line.startswith("#")]


def rows(name: str) -> list[list[str]]:
    """Each line's entries, which commas part."""
    return [[" ".join(entry.lower().split()) for entry in line.split(",") if entry.strip()] for line in lines(name)]


def pairs(name: str) -> list[tuple[str, str]]:
    found = rows(name)
    if odd := [row for row in found if len(row) != 2]:
        raise LintError(f'{FOLDER / name}: "{", ".join(odd[0])}" is not two entries with a comma between them')
    return [(first, second) for first, second in found]


def partners(name: str) -> dict[str, list[str]]:
    """For each entry, the others that share a line with it, in the order of the file."""
    found: dict[str, dict[str, None]] = {}
    for row in rows(name):
        for one, other in permutations(row, 2):
            found.setdefault(one, {})[other] = None
    return {word: list(others) for word, others in found.items()}


@cache
def word_classes() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    words: list[str] = []
    for line in lines("word_classes.txt"):
        if line.startswith("["):
            words = found[line.strip("[]")] = []
        else:
            words += line.lower().split()
    return found


def word_class(name: str) -> frozenset[str]:
    return frozenset(word_classes()[name])
