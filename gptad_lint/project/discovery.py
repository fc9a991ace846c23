"""Which files a folder holds. In a repository, git says."""

import contextlib
import os
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import display
from gptad_lint.core.findings import Problem
from gptad_lint.project.git import GitError, Repository
from gptad_lint.project.patterns import Patterns
from gptad_lint.project.workspace import Workspace

NEVER_ENTERED = (".git", ".hg", ".svn", ".tox", ".nox", "node_modules", "site-packages", ".pytest_cache")


def is_entered(folder: Path) -> bool:
    return folder.name not in NEVER_ENTERED and not os.path.exists(folder / "pyvenv.cfg")


def ignore_file(folder: Path) -> list[Patterns]:
    """Git passes over a line that is no pattern, and so do we."""
    if not os.path.isfile(folder / ".gitignore"):
        return []
    lines = []
    for line in (folder / ".gitignore").read_text("utf-8-sig", "surrogateescape").splitlines():
        with contextlib.suppress(LintError):
            if not re.match(r"!?\s*$|#", line) and Patterns(folder, [line]):
                lines.append(line)
    return [Patterns(folder, lines)]


def is_ignored(path: Path, is_folder: bool, ignores: list[Patterns]) -> bool:
    matches = (patterns.match(path, is_folder) for patterns in reversed(ignores))
    return next((match for match in matches if match is not None), False)


def walk(top: Path, root: Path, problems: list[Problem], wanted: Callable[[Path], object]) -> Iterator[Path]:
    """For where git cannot say. Like git, this heeds the ignore files from `root` down, and follows no symlink."""
    above = [folder for folder in reversed(top.parents) if folder.is_relative_to(root)]
    inherited = [each for folder in above for each in ignore_file(folder)]
    # A folder that is asked for by name is wanted, even if it is ignored.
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
            elif is_entered(path) and not os.path.isfile(path / ".git"):  # that marks a submodule
                pending.append((path, ignores))


def ask_git(repository: Repository, top: Path, problems: list[Problem], suffixes: tuple[str, ...]) -> list[Path]:
    @cache
    def is_reached(folder: Path) -> bool:
        return folder == top or (is_reached(folder.parent) and is_entered(folder))

    listed, unreadable = repository.files(top.resolve(), NEVER_ENTERED)
    problems += [Problem(display(repository.root / name), reason) for name, reason in unreadable]
    paths = (top / name for name in listed if name.lower().endswith(suffixes))
    return [path for path in paths if is_reached(path.parent) and not is_gone(path) and not os.path.isdir(path)]


def is_gone(path: Path | str) -> bool:
    """A file in a folder that we may not read is not gone."""
    try:
        os.lstat(path)
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def files_in(workspace: Workspace, top: Path, problems: list[Problem], suffixes: tuple[str, ...]) -> list[Path]:
    """Those with one of the suffixes. A submodule is a project of its own, and is left out."""
    if repository := workspace.repository(top.resolve()):
        with contextlib.suppress(GitError):
            return ask_git(repository, top, problems, suffixes)
    root = workspace.git_root(top) or (Path.cwd() if top.is_relative_to(Path.cwd()) else top)
    return list(walk(top, root, problems, lambda path: path.name.lower().endswith(suffixes)))
