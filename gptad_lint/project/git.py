"""Ask git which files there are."""

import copy
import os
import re
import shutil
import subprocess
import sys
from functools import cached_property
from pathlib import Path
from subprocess import DEVNULL, PIPE, CompletedProcess

from gptad_lint.core.errors import LintError

# What git sets for its hooks. They describe the repository of the working directory, and no other.
LOCATION = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
# These change what a question means, or the form of its answer. Magit, for one, commits with literal pathspecs.
UNWANTED = re.compile(r"GIT_(?:\w+_PATHSPECS|DIFF_OPTS|EXTERNAL_DIFF|REDIRECT_\w+|PREFIX)")
UNREADABLE_FOLDER = re.compile(r"^warning: could not open directory '(.*)': (.*)$", re.MULTILINE)
REGULAR_FILE = "100"  # how its mode starts


class GitError(LintError):
    """Git is missing, or refuses the folder or the question."""


def names(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def find_git() -> str:
    """On `PATH` alone. Windows would look in the working directory first, where a repository may have a git.exe."""
    name = "git.exe" if sys.platform == "win32" else "git"
    for folder in filter(os.path.isabs, os.get_exec_path()):
        if found := shutil.which(os.path.join(folder, name)):
            return found
    raise GitError("cannot run git: it is not on PATH")


class Repository:
    def __init__(self, root: Path, is_current: bool) -> None:
        self.root, self.is_current = root, is_current
        self.env = {
            name: value for name, value in os.environ.items() if name not in LOCATION and not UNWANTED.fullmatch(name)
        }
        self.env["LC_ALL"] = "C"
        if is_current:  # we run git from several folders
            self.env |= {name: str(root / os.environ[name]) for name in LOCATION if os.environ.get(name)}
            if "GIT_DIR" in self.env:
                self.env.setdefault("GIT_WORK_TREE", str(root))

    def offline(self) -> "Repository":
        """The same, where git may not fetch what a partial clone lacks. Before 2.45, only the second does that."""
        other = copy.copy(self)
        other.env = self.env | {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
        return other

    def start(self, *arguments: str, folder: Path | None = None, errors: int = DEVNULL) -> subprocess.Popen[bytes]:
        # A repository's own configuration could otherwise name a program to run.
        command = [find_git(), "-c", "core.fsmonitor=false", *arguments]
        try:
            return subprocess.Popen(
                command, cwd=folder or self.root, env=self.env, stdin=PIPE, stdout=PIPE, stderr=errors
            )
        except OSError as error:
            raise GitError(f"cannot run git: {error.strerror}") from error

    def attempt(self, *arguments: str, folder: Path | None = None, given: bytes = b"") -> CompletedProcess[bytes]:
        with self.start(*arguments, folder=folder, errors=PIPE) as process:
            output, errors = process.communicate(given)
        return CompletedProcess(process.args, process.returncode, output, errors)

    def checked(self, *arguments: str, folder: Path | None = None, given: bytes = b"") -> CompletedProcess[bytes]:
        if (result := self.attempt(*arguments, folder=folder, given=given)).returncode:
            reason = os.fsdecode(result.stderr).strip().partition("\n")[0]
            raise GitError(f"git {arguments[0]} failed: {reason}")
        return result

    def run(self, *arguments: str) -> bytes:
        return self.checked(*arguments).stdout

    def files(self, folder: Path, never: tuple[str, ...]) -> tuple[list[str], list[tuple[str, str]]]:
        """The tracked and the unignored files under a folder, and each folder in it that cannot be read, with why.

        A folder that is asked for by name is wanted, even if git ignores it.
        """
        name = f"./{folder.relative_to(self.root).as_posix()}"
        is_ignored = folder != self.root and self.attempt("check-ignore", "--quiet", name).returncode == 0
        excludes = [f"--exclude={each}/" for each in never if each not in folder.parts]
        excludes += [] if is_ignored else ["--exclude-standard"]
        result = self.checked("ls-files", "-z", "--cached", "--others", *excludes, folder=folder)
        return list(dict.fromkeys(names(result.stdout))), UNREADABLE_FOLDER.findall(os.fsdecode(result.stderr))

    def contents(self) -> dict[str, str | None]:
        """Each tracked file that is checked out, with the id of its content, or None if it has been edited."""
        entries = (entry.split("\t", 1) for entry in names(self.run("ls-files", "-z", "--stage", "-t")))
        found: dict[str, str | None] = {
            name: facts[9:-2] for facts, name in entries if facts[2:5] == REGULAR_FILE and facts[0] != "S"
        }
        edited = names(self.run("diff", "--name-only", "-z", "--no-relative", "--no-renames", "--ignore-submodules"))
        return found | dict.fromkeys(found.keys() & edited)

    @cached_property
    def outside_checkout(self) -> set[str]:
        """The tracked files that a sparse checkout leaves out."""
        return {entry[2:] for entry in names(self.run("ls-files", "-z", "-t")) if entry[0] == "S"}

    def comment_mark(self) -> str:
        """What starts a comment in a commit message. Nothing does where git opened no editor."""
        settings = self.attempt("config", "-z", "--get-regexp", r"^core\.comment(char|string)$|^commit\.cleanup$")
        values = {key.removesuffix("char").removesuffix("string"): value for key, _, value in
                  (each.partition("\n") for each in names(settings.stdout))}  # fmt: skip
        if os.environ.get("GIT_EDITOR") == ":" and values.get("commit.cleanup") != "strip":
            return ""
        mark = values.get("core.comment") or "#"
        return "" if mark.lower() == "auto" else mark
