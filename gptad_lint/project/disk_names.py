"""Paths as the disk spells them. On Windows and on a Mac, `docs/a.md` opens `Docs/a.md`, but git, patterns and
accepted findings know it only by its own name."""

import os
import unicodedata
from functools import cache
from pathlib import Path

from gptad_lint.core.files import absolute


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def ignores_case(path: Path) -> bool:
    """Of the disk that holds this path. It is False for a path that is not there."""
    named = next((each for each in (path, *path.parents) if each.name != each.name.swapcase()), None)
    try:
        return bool(named and os.path.samestat(os.lstat(named), os.lstat(named.with_name(named.name.swapcase()))))
    except OSError:
        return False


def names_in(folder: Path) -> dict[str, str]:
    """Each name, under itself and under its folded form."""
    try:
        names = os.listdir(folder)
    except OSError:
        return {}
    return {folded(name): name for name in names} | {name: name for name in names}


class DiskNames:
    """It lists each folder once."""

    def __init__(self) -> None:
        self.names_in = cache(names_in)
        self.spelled = cache(self.find_spelling)

    def find_spelling(self, path: Path) -> Path:
        if path.parent == path:
            return path
        folder = self.spelled(path.parent)
        if not ignores_case(path):
            return folder / path.name
        names = self.names_in(folder)
        return folder / (names.get(path.name) or names.get(folded(path.name)) or path.name)

    def locate(self, name: str | os.PathLike[str]) -> Path:
        return self.spelled(absolute(name))
