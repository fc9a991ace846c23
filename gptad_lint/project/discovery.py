"""Which files a folder holds."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from gptad_lint.core.files import display
from gptad_lint.core.findings import Problem
from gptad_lint.project.patterns import Patterns

NEVER_WALKED = frozenset({".git", ".hg", ".svn", ".tox", ".nox", "node_modules", "site-packages", ".pytest_cache"})


def ignore_file(folder: Path, name: str = ".gitignore") -> list[Patterns]:
    if not (folder / name).is_file():
        return []
    # Git passes over a pattern that ends in a backslash or is a lone "!". pathspec would raise.
    text = (folder / name).read_text("utf-8-sig", "surrogateescape")  # git knows no other encoding
    lines = [line for line in text.splitlines() if not re.search(r"\\$|^!?\s*$|^#", line)]
    return [Patterns(folder, lines)]


def is_ignored(path: Path, is_folder: bool, ignores: list[Patterns]) -> bool:
    verdicts = (patterns.verdict(path, is_folder) for patterns in reversed(ignores))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def walk(
    top: Path, git_root: Path | None, problems: list[Problem], wanted: Callable[[Path], object] = bool
) -> Iterator[Path]:
    """Files in a fixed order. Like git, this follows no symlink to a folder."""
    inherited: list[Patterns] = []
    if root := git_root or (Path.cwd() if top.is_relative_to(Path.cwd()) else None):
        inherited = ignore_file(root, ".git/info/exclude")
        inherited += [
            each for folder in reversed(top.parents) if folder.is_relative_to(root) for each in ignore_file(folder)
        ]
    # A folder that is asked for by name is wanted, even if git ignores it.
    pending = [(top, [] if is_ignored(top, True, inherited) else inherited)]
    while pending:
        folder, ignores = pending.pop()
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            problems.append(Problem(display(folder), error.strerror or str(error)))
            continue
        ignores = ignores + ignore_file(folder)
        for entry in entries:
            path, is_folder = Path(entry.path), entry.is_dir(follow_symlinks=False)
            if not (is_folder or wanted(path)) or is_ignored(path, is_folder, ignores):
                continue
            if not is_folder:
                yield path
            elif entry.name not in NEVER_WALKED and not os.path.exists(path / "pyvenv.cfg"):
                pending.append((path, ignores))
