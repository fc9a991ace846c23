"""Ask git for tracked files and changed lines."""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.errors import LintError

Hunk = tuple[int, int]  # the first and last line; for a deletion, the line after it and the line before
HUNK = re.compile(rb"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
DIFF = ("diff", "--no-ext-diff", "--no-textconv", "--no-color", "--no-relative", "--find-renames")


def attempt(root: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    try:
        # A repository's own configuration could otherwise name a program to run.
        command = ["git", "-c", "core.fsmonitor=false", "--literal-pathspecs", *arguments]
        return subprocess.run(command, cwd=root, capture_output=True, stdin=subprocess.DEVNULL, check=False)
    except FileNotFoundError as error:
        raise LintError("git is needed inside a git repository, but is not installed") from error


def run(root: Path, *arguments: str) -> bytes:
    result = attempt(root, *arguments)
    if result.returncode:
        reason = os.fsdecode(result.stderr).strip().partition("\n")[0]
        raise LintError(f"git {arguments[0]} failed: {reason}")
    return result.stdout


def names(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def tracked(root: Path) -> list[Path]:
    return [root / name for name in dict.fromkeys(names(run(root, "ls-files", "-z")))]


def comment_mark(folder: Path) -> str:
    mark = os.fsdecode(attempt(folder, "config", "core.commentChar").stdout).strip()
    return mark if mark and mark != "auto" else "#"


def base_of(root: Path, reference: str) -> str:
    """Where this branch left `reference`. A shallow clone may lack that commit; then it is the reference itself."""
    commit = attempt(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{reference}^{{commit}}")
    if commit.returncode:
        shallow = run(root, "rev-parse", "--is-shallow-repository").strip() == b"true"
        advice = "; this clone is shallow, so fetch it or more history first" if shallow else ""
        raise LintError(f'--since: git knows no commit "{reference}"{advice}')
    name = commit.stdout.decode().strip()
    return attempt(root, "merge-base", name, "HEAD").stdout.decode().strip() or name


class Changes(NamedTuple):
    """What differs between HEAD and the index, or between a commit and the working tree."""

    root: Path
    against: str  # "--cached", or a commit
    files: dict[Path, list[str]]  # each changed file's old and new name; none where all of it is new

    @classmethod
    def find(cls, root: Path, since: str | None) -> "Changes":
        against = base_of(root, since) if since else "--cached"
        fields = iter(names(run(root, *DIFF, "--name-status", "-z", against, "--")))
        files = {}
        for status in fields:
            both = [next(fields) for _ in range(2 if status[0] in "RC" else 1)]
            if status[0] != "D":
                files[root / both[-1]] = both if status[0] in "MR" else []
        if since:
            files |= {root / name: [] for name in names(run(root, "ls-files", "-z", "--others", "--exclude-standard"))}
        return cls(root, against, files)

    def hunks(self, path: Path) -> list[Hunk] | None:
        if not self.files[path]:
            return None
        options = "--text", "--unified=0", "--inter-hunk-context=0", "--ignore-cr-at-eol"
        patch = run(self.root, *DIFF, *options, self.against, "--", *self.files[path])
        spans = [(int(first), int(count or 1)) for first, count in HUNK.findall(patch)]
        return [(first, first + count - 1) if count else (first + 1, first) for first, count in spans]

    def staged_content(self, path: Path) -> bytes | None:
        """What would be committed, which the working tree may have moved on from."""
        if self.against != "--cached" or path.is_symlink():
            return None
        return run(self.root, "cat-file", "--filters", f":0:{path.relative_to(self.root).as_posix()}")
