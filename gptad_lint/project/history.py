"""Read a repository's commits and their files, without changing it and without fetching anything."""

import subprocess
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gptad_lint.project.git import REGULAR_FILE, GitError, Repository, names

COMMITS_AT_ONCE = 200  # enough that starting git costs little, and few enough to stop soon after the last one needed
DISCARDED_AT_ONCE = 1 << 20  # bytes


class Modified(NamedTuple):
    name: str  # from the top of the repository
    old_id: str
    new_id: str


class Commit(NamedTuple):
    id: str
    message: str
    files: list[Modified]


class History:
    """Close it after use."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository.offline()
        self.missing = 0  # versions of files that were asked for, and that a partial clone lacks
        self.reader: subprocess.Popen[bytes] | None = None

    def close(self) -> None:
        if self.reader:
            self.reader.communicate()
        self.reader = None

    @property
    def is_shallow(self) -> bool:
        return self.repository.run("rev-parse", "--is-shallow-repository").strip() == b"true"

    def commit_ids(self, start: str) -> list[str]:
        """The latest first, without merges. There are none before the first commit."""
        return self.repository.run("rev-list", "--no-merges", "--ignore-missing", start, "--").decode().split()

    def commits(self, ids: Sequence[str]) -> Iterator[Commit]:
        """Those that changed a file in place."""
        options = "--stdin", "-r", "-z", "--no-renames", "--diff-filter=M", "--encoding=UTF-8", "--format=%H %B"
        for first in range(0, len(ids), COMMITS_AT_ONCE):
            asked = "".join(f"{each}\n" for each in ids[first : first + COMMITS_AT_ONCE]).encode()
            fields = iter(names(self.repository.checked("diff-tree", *options, given=asked).stdout))
            commits: list[Commit] = []
            for field in filter(None, (each.lstrip("\n") for each in fields)):
                if field.startswith(":"):
                    _, mode, old_id, new_id, _ = field.split()
                    name = next(fields)
                    if mode.startswith(REGULAR_FILE):
                        commits[-1].files.append(Modified(name, old_id, new_id))
                else:
                    commit_id, _, message = field.partition(" ")
                    commits.append(Commit(commit_id, message, []))
            yield from commits

    def files(self, commit: str) -> dict[str, str]:
        """The id of each regular file's content."""
        found = {}
        for entry in names(self.repository.run("ls-tree", "-r", "-z", commit)):
            facts, name = entry.split("\t", 1)
            mode, _, content_id = facts.split()
            if mode.startswith(REGULAR_FILE):
                found[name] = content_id
        return found

    def content(self, content_id: str, largest: int) -> bytes | None:
        """None if it is larger than that, or if the clone lacks it."""
        reader = self.reader = self.reader or self.repository.start("cat-file", "--batch")
        assert reader.stdin and reader.stdout
        reader.stdin.write(f"{content_id}\n".encode())
        reader.stdin.flush()
        answer = reader.stdout.readline().split()
        if not answer or answer[-1] == b"missing":
            if not answer:  # some versions of git stop where they may not fetch
                self.close()
            self.missing += 1
            return None
        size = int(answer[-1])
        if size > largest:
            for done in range(0, size + 1, DISCARDED_AT_ONCE):
                reader.stdout.read(min(DISCARDED_AT_ONCE, size + 1 - done))
            return None
        data = reader.stdout.read(size + 1)  # a line feed follows it
        if len(data) <= size:
            raise GitError(f"git cat-file failed on {content_id}")
        return data[:size]
