"""Ask git which lines have changed, in a number of calls that does not follow the number of files."""

import codecs
import hashlib
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.errors import LintError, UncheckableError
from gptad_lint.core.files import read_document
from gptad_lint.project.git import GitError, Repository, names

DIFF = ("diff", "--no-ext-diff", "--no-textconv", "--no-color", "--no-relative", "--find-renames")
PATCH = ("--text", "--unified=0", "--inter-hunk-context=0", "--ignore-cr-at-eol", "--dst-prefix=b/")
FILE_START = re.compile(rb"^diff --git ", re.MULTILINE)
NEW_NAME = re.compile(rb'^\+\+\+ (?:"b/(.*)"|b/(.*?))\t?$', re.MULTILINE)
HUNK = re.compile(rb"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
FILES_AT_ONCE = 100  # keeps a command line short enough for Windows
STAGED = "--cached"


class Lines(NamedTuple):
    changed: frozenset[int] = frozenset()
    before_gaps: frozenset[int] = frozenset()  # the line before each deletion

    def touch(self, lines: range) -> bool:
        return not (self.changed.isdisjoint(lines) and self.before_gaps.isdisjoint(lines[:-1]))


class Change(NamedTuple):
    lines: Lines | None = None  # None where the whole file is new
    staged_id: str = ""  # of the content to check, where that is the index's


def base_of(repository: Repository, reference: str) -> str:
    """Where this branch left `reference`. A shallow clone may lack that commit; then it is the reference itself."""
    commit = repository.attempt("rev-parse", "--verify", "--quiet", "--end-of-options", f"{reference}^{{commit}}")
    if commit.returncode:
        shallow = repository.run("rev-parse", "--is-shallow-repository").strip() == b"true"
        advice = "; this clone is shallow, so fetch it or more history first" if shallow else ""
        raise LintError(f'--since: git knows no commit "{reference}"{advice}')
    name = commit.stdout.decode().strip()
    return repository.attempt("merge-base", name, "HEAD").stdout.decode().strip() or name


def being_merged(repository: Repository) -> list[str]:
    """The other parents of a merge that is under way. Its hook runs before git lists them in a file."""
    file = repository.root / os.fsdecode(repository.run("rev-parse", "--git-path", "MERGE_HEAD")).removesuffix("\n")
    told = [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]
    heads = file.read_text("ascii", "replace").split() if file.is_file() else told * repository.is_current
    return [head for head in heads if re.fullmatch("[0-9a-f]{40,64}", head)]


def lines_by_name(patch: bytes) -> dict[str, Lines]:
    found = {}
    for part in FILE_START.split(patch):
        if name := NEW_NAME.search(part):
            spans = [(int(first), int(count or 1)) for first, count in HUNK.findall(part)]
            changed = frozenset(line for first, count in spans for line in range(first, first + count))
            unquoted = name[2] or codecs.decode(name[1], "unicode_escape").encode("latin-1")
            found[os.fsdecode(unquoted)] = Lines(changed, frozenset(first for first, count in spans if not count))
    return found


def differences(repository: Repository, against: list[str], wanted: Callable[[Path], object]) -> dict[str, Change]:
    fields = iter(names(repository.run(*DIFF, "--raw", "--no-abbrev", "-z", *against, "--")))
    found, edited = {}, []
    for record in fields:
        _, mode, old_id, new_id, status = record.split()
        both = [next(fields) for _ in range(2 if status[0] in "RC" else 1)]
        if status[0] in "DU" or mode == "160000" or old_id == new_id != "0" * len(new_id):
            continue
        if wanted(repository.root / both[-1]):
            is_staged = STAGED in against and mode != "120000"  # a symlink is checked by what it points to
            found[both[-1]] = Change(Lines() if status[0] in "MR" else None, new_id if is_staged else "")
            if status[0] in "MR":
                edited.append(both)
    for first in range(0, len(edited), FILES_AT_ONCE):
        paths = [f":(literal){name}" for both in edited[first : first + FILES_AT_ONCE] for name in both]
        for name, lines in lines_by_name(repository.run(*DIFF, *PATCH, *against, "--", *paths)).items():
            if name in found:
                found[name] = found[name]._replace(lines=lines)
    return found


def common(one: Change, other: Change) -> Change:
    if one.lines is None or other.lines is None:
        return one._replace(lines=one.lines or other.lines)
    return one._replace(lines=Lines(*(own & theirs for own, theirs in zip(one.lines, other.lines, strict=True))))


def has_id(data: bytes, object_id: str) -> bool:
    hashed = hashlib.new("sha1" if len(object_id) == 40 else "sha256", usedforsecurity=False)
    hashed.update(b"blob %d\0%b" % (len(data), data))
    return hashed.hexdigest() == object_id


class Changes:
    """What differs between HEAD and the index, or between a commit and the working tree.

    In a merge, only what differs from every parent counts.
    """

    def __init__(self, repository: Repository, since: str | None, wanted: Callable[[Path], object]) -> None:
        self.repository, root = repository, repository.root
        found = differences(repository, [base_of(repository, since) if since else STAGED], wanted)
        for head in being_merged(repository):
            theirs = differences(repository, [head] if since else [STAGED, head], wanted)
            found = {name: common(change, theirs[name]) for name, change in found.items() if name in theirs}
        if since:
            untracked = names(repository.run("ls-files", "-z", "--others", "--exclude-standard"))
            found |= {name: Change() for name in untracked if wanted(root / name)}
        unmerged = {entry.split("\t", 1)[1] for entry in names(repository.run("ls-files", "-z", "--unmerged"))}
        self.unmerged = {root / name for name in unmerged if wanted(root / name)}
        self.files = {root / name: change for name, change in found.items() if name not in unmerged}

    def read(self, path: Path, largest: int) -> bytes:
        """What would be committed, which the working tree may have moved on from."""
        if not (staged_id := self.files[path].staged_id):
            return read_document(path, largest)
        try:
            data = read_document(path, largest)
            if has_id(data, staged_id) or has_id(data.replace(b"\r\n", b"\n"), staged_id):
                return data
        except UncheckableError:
            pass
        try:
            name = path.relative_to(self.repository.root).as_posix()
            return self.repository.run("cat-file", "--filters", f"--path={name}", staged_id)
        except GitError as error:
            raise UncheckableError(str(error)) from error


def is_committed(repository: Repository, path: Path, data: bytes) -> bool:
    """Whether the last commit has these bytes at that path, so that git can bring them back."""
    answer = repository.attempt("rev-parse", "--verify", "--quiet", f"HEAD:./{path.name}", folder=path.parent)
    return any(has_id(each, answer.stdout.decode().strip()) for each in (data, data.replace(b"\r\n", b"\n")))
