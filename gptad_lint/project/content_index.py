"""An index of a project's files in SQLite, kept by content, so that each version of a file is read once."""

import contextlib
import sqlite3
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, NamedTuple, TypeVar

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.files import digest, make_private, read_document
from gptad_lint.project import words

FILES_AT_ONCE = 500  # an interrupted run loses no more
SPARE_FILES = 2000  # earlier versions that are kept, beyond as many as there are files
UNUSED_DAYS = 30
Answer = TypeVar("Answer")


class Project(NamedTuple):
    root: Path
    files: dict[str, str]  # a name for each id of content
    is_page: Callable[[Path], bool]


def content_of(path: Path) -> bytes | None:
    """None where the file may yet become readable."""
    try:
        return words.as_ascii(read_document(path))
    except UncheckableError as error:
        return None if isinstance(error.__cause__, OSError) else b""


class ContentIndex:
    SCHEMA: ClassVar[str]  # it has a table `files`, with a column `id`
    CLEARING: ClassVar[str]  # the statements that empty it

    def __init__(self, file: Path | str, project: Project) -> None:
        self.db, self.project = sqlite3.connect(file, timeout=2), project

    def close(self) -> None:
        self.db.close()

    def add(self, content: str, data: bytes, path: Path) -> None:
        raise NotImplementedError

    def update(self) -> None:
        root, files, _ = self.project
        self.db.executescript(self.SCHEMA)
        known = {content for (content,) in self.db.execute("SELECT id FROM files")}
        if len(known - files.keys()) > len(files) + SPARE_FILES:
            self.db.executescript(f"BEGIN; {self.CLEARING}; COMMIT")
            known = set()
        new = sorted(files.keys() - known)
        for first in range(0, len(new), FILES_AT_ONCE):
            with self.db:
                for content in new[first : first + FILES_AT_ONCE]:
                    if (data := content_of(path := root / files[content])) is not None:
                        self.add(content, data, path)


Index = TypeVar("Index", bound=ContentIndex)


def file_for(folder: Path, root: Path, schema: str) -> Path:
    """One file for each index of a project. Those that have gone unused are removed."""
    file = folder / f"words-{digest(root, schema).hex()}.sqlite3"
    make_private(file)  # it holds the words of every file, secrets among them
    file.touch()
    for other in folder.glob("words-*.sqlite3"):
        with contextlib.suppress(OSError):
            if other.stat().st_mtime < time.time() - UNUSED_DAYS * 86400:
                other.unlink()
    return file


def consult(kind: type[Index], file: Path | str, project: Project, ask: Callable[[Index], Answer]) -> Answer:
    with contextlib.closing(kind(file, project)) as index:
        index.update()
        return ask(index)


def look_up(kind: type[Index], folder: Path, project: Project, ask: Callable[[Index], Answer]) -> Answer | None:
    """The index is expendable: None if anything goes wrong with it."""
    with contextlib.suppress(OSError):
        file = file_for(folder, project.root, kind.SCHEMA)
        try:
            return consult(kind, file, project, ask)
        except (sqlite3.Error, zlib.error, ValueError, TypeError) as error:
            if not getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                file.unlink()
    return None
