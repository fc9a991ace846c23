"""An index of a project's words, kept by content, so that each version of a file is read once.

It is SQLite's full-text index, over terms such as "daemon3": a word, and how often the file has it. That index has no
letter case, so a page's "GitHub" is "_github_ullull3".
"""

import contextlib
import sqlite3
import time
from array import array
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.candidates import USES
from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.files import digest, make_private, read_document
from gptad_lint.project import names, words

SCHEMA = """
-- Version 2. The file is named for this text, so raise that when the terms change.
CREATE TABLE IF NOT EXISTS files (number INTEGER PRIMARY KEY, id TEXT UNIQUE, sketch BLOB);
CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5(
    text, content='', detail=none, columnsize=0, tokenize="ascii tokenchars '_'"
);
CREATE VIRTUAL TABLE IF NOT EXISTS hits USING fts5vocab(terms, instance);
"""
LOOKUP = "SELECT id, term, sketch FROM hits JOIN files ON number = doc WHERE term >= ? AND term <= ?"
CASES = bytes(ord("u" if chr(code).isupper() else "l") for code in range(256))
LONGEST_TERM = 64
FILES_AT_ONCE = 500  # an interrupted run loses no more
SPARE_FILES = 2000  # earlier versions that are kept, beyond as many as there are files
UNUSED_DAYS = 30


class Use(NamedTuple):
    content: str  # the id of a file's content
    times: int
    sketch: words.Sketch


def content_of(path: Path) -> bytes | None:
    """None where the file may yet become readable."""
    try:
        return words.as_ascii(read_document(path))
    except UncheckableError as error:
        return None if isinstance(error.__cause__, OSError) else b""


def cased_term(name: bytes) -> bytes:
    return b"_%b_%b" % (name.lower(), name.translate(CASES))


def file_for(folder: Path, root: Path) -> Path:
    """One file a project. Those of projects that have gone unused are removed."""
    file = folder / f"words-{digest(root, SCHEMA).hex()}.sqlite3"
    make_private(file)  # it holds the words of every file, secrets among them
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

    def add(self, content: str, data: bytes, is_page: bool) -> None:
        found = words.split(data)
        sketch = array("I", words.sketch(found)).tobytes()
        added = self.db.execute("INSERT OR IGNORE INTO files (id, sketch) VALUES (?, ?)", [content, sketch])
        if added.rowcount:
            counts = words.count(found).items()
            terms = b"\n".join([b"%b%d" % (word, min(n, USES[-1])) for word, n in counts if len(word) <= LONGEST_TERM])
            cased = names.count(data).items() if is_page else ()
            terms += b"".join(b"\n%b%d" % (cased_term(name), n) for name, n in cased)
            text = terms.replace(b" ", b"_").decode()
            self.db.execute("INSERT INTO terms (rowid, text) VALUES (?, ?)", [added.lastrowid, text])

    def update(self, root: Path, files: Mapping[str, str], is_page: Callable[[Path], bool]) -> None:
        """`files` has a file for each id of content."""
        self.db.executescript(SCHEMA)
        known = {content for (content,) in self.db.execute("SELECT id FROM files")}
        if len(known - files.keys()) > len(files) + SPARE_FILES:
            self.db.executescript("BEGIN; DELETE FROM files; INSERT INTO terms (terms) VALUES ('delete-all'); COMMIT")
            known = set()
        new = sorted(files.keys() - known)
        for first in range(0, len(new), FILES_AT_ONCE):
            with self.db:
                for content in new[first : first + FILES_AT_ONCE]:
                    if (data := content_of(path := root / files[content])) is not None:
                        self.add(content, data, is_page(path))

    def uses(self, word: str) -> Iterator[Use]:
        term = word.replace(" ", "_")
        for content, found, sketch in self.db.execute(LOOKUP, [f"{term}0", f"{term}99"]):
            yield Use(content, int(found.removeprefix(term)), frozenset(array("I", sketch)))

    def spellings(self, name: str) -> Iterator[tuple[str, str, int]]:
        """For a name in lower case: the id of some content, a way in which it is written there, and how often."""
        for content, term, _ in self.db.execute(LOOKUP, [f"_{name}_", f"_{name}_v"]):
            cases, times = term[len(name) + 2 : 2 * len(name) + 2], int(term[2 * len(name) + 2 :])
            yield content, "".join(a.upper() if case == "u" else a for a, case in zip(name, cases, strict=True)), times
