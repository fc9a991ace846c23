"""An index of a project's words, kept by content, so that each version of a file is read once.

It is SQLite's full-text index, over terms such as "daemon3": a word, and how often the file has it.
"""

import contextlib
import sqlite3
import time
from array import array
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.candidates import USES
from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.files import digest, read_document
from gptad_lint.project import words

SCHEMA = """
CREATE TABLE IF NOT EXISTS files (number INTEGER PRIMARY KEY, id TEXT UNIQUE, sketch BLOB);
CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5(
    text, content='', detail=none, columnsize=0, tokenize="ascii tokenchars '_'"
);
CREATE VIRTUAL TABLE IF NOT EXISTS hits USING fts5vocab(terms, instance);
"""
LOOKUP = "SELECT id, term, sketch FROM hits JOIN files ON number = doc WHERE term >= ? AND term <= ?"
LONGEST_TERM = 64
FILES_AT_ONCE = 500  # an interrupted run loses no more
SPARE_FILES = 2000  # earlier versions that are kept, beyond as many as there are files
UNUSED_DAYS = 30


class Use(NamedTuple):
    content: str  # the id of a file's content
    times: int
    sketch: words.Sketch


def words_of(path: Path) -> list[bytes] | None:
    """None where the file may yet become readable."""
    try:
        return words.letters(read_document(path)).split()
    except UncheckableError as error:
        return None if isinstance(error.__cause__, OSError) else []


def file_for(folder: Path, root: Path) -> Path:
    """One file a project. Those of projects that have gone unused are removed."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = folder / f"words-{digest(root, SCHEMA).hex()}.sqlite3"
    file.touch()
    for other in folder.glob("words-*.sqlite3"):
        with contextlib.suppress(OSError):
            if other.stat().st_mtime < time.time() - UNUSED_DAYS * 86400:
                other.unlink()
    return file


class WordIndex:
    def __init__(self, file: Path) -> None:
        self.db = sqlite3.connect(file, timeout=2)

    def close(self) -> None:
        self.db.close()

    def add(self, content: str, found: list[bytes]) -> None:
        sketch = array("I", words.sketch(found)).tobytes()
        added = self.db.execute("INSERT OR IGNORE INTO files (id, sketch) VALUES (?, ?)", [content, sketch])
        if added.rowcount:
            counts = words.count(found).items()
            terms = b"\n".join([b"%b%d" % (word, min(n, USES[-1])) for word, n in counts if len(word) <= LONGEST_TERM])
            text = terms.replace(b" ", b"_").decode()
            self.db.execute("INSERT INTO terms (rowid, text) VALUES (?, ?)", [added.lastrowid, text])

    def update(self, root: Path, names: Mapping[str, str]) -> None:
        """`names` has a file for each id of content."""
        self.db.executescript(SCHEMA)
        known = {content for (content,) in self.db.execute("SELECT id FROM files")}
        if len(known - names.keys()) > len(names) + SPARE_FILES:
            self.db.executescript("BEGIN; DELETE FROM files; INSERT INTO terms (terms) VALUES ('delete-all'); COMMIT")
            known = set()
        new = sorted(names.keys() - known)
        for first in range(0, len(new), FILES_AT_ONCE):
            with self.db:
                for content in new[first : first + FILES_AT_ONCE]:
                    if (found := words_of(root / names[content])) is not None:
                        self.add(content, found)

    def uses(self, word: str) -> Iterator[Use]:
        term = word.replace(" ", "_")
        for content, found, sketch in self.db.execute(LOOKUP, [f"{term}0", f"{term}99"]):
            yield Use(content, int(found.removeprefix(term)), frozenset(array("I", sketch)))
