"""An index of a project's words.

It is SQLite's full-text index, over terms such as "daemon3": a word, and how often the file has it. That index has no
letter case, so a page's "GitHub" is "_github_ullull3".
"""

from array import array
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.candidates import USES
from gptad_lint.project import bare_names, names, words
from gptad_lint.project.content_index import ContentIndex

SCHEMA = """
-- Version 3. The file is named for this text, so raise that when the terms change.
CREATE TABLE IF NOT EXISTS files (number INTEGER PRIMARY KEY, id TEXT UNIQUE, sketch BLOB);
CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5(
    text, content='', detail=none, columnsize=0, tokenize="ascii tokenchars '_'"
);
CREATE VIRTUAL TABLE IF NOT EXISTS hits USING fts5vocab(terms, instance);
"""
LOOKUP = "SELECT id, term, sketch FROM hits JOIN files ON number = doc WHERE term >= ? AND term <= ?"
CASES = bytes(ord("u" if chr(code).isupper() else "l") for code in range(256))
LONGEST_TERM = 64


class Use(NamedTuple):
    content: str  # the id of a file's content
    times: int
    sketch: words.Sketch


def cased_term(name: bytes) -> bytes:
    return b"_%b_%b" % (name.lower(), name.translate(CASES))


def in_cases(name: str, cases: str) -> str:
    return "".join(letter.upper() if case == "u" else letter for letter, case in zip(name, cases, strict=True))


class WordIndex(ContentIndex):
    SCHEMA = SCHEMA
    CLEARING = "DELETE FROM files; INSERT INTO terms (terms) VALUES ('delete-all')"

    def add(self, content: str, data: bytes, path: Path) -> None:
        found = words.split(data)
        sketch = array("I", words.sketch(found)).tobytes()
        added = self.db.execute("INSERT OR IGNORE INTO files (id, sketch) VALUES (?, ?)", [content, sketch])
        if added.rowcount:
            is_page = self.project.is_page(path)
            counts = [*words.count(found).items(), *(bare_names.count(data).items() if is_page else ())]
            terms = b"\n".join([b"%b%d" % (word, min(n, USES[-1])) for word, n in counts if len(word) <= LONGEST_TERM])
            cased = names.count(data).items() if is_page else ()
            terms += b"".join(b"\n%b%d" % (cased_term(name), n) for name, n in cased)
            text = terms.replace(b" ", b"_").decode()
            self.db.execute("INSERT INTO terms (rowid, text) VALUES (?, ?)", [added.lastrowid, text])

    def uses(self, word: str) -> Iterator[Use]:
        term = word.replace(" ", "_")
        for content, found, sketch in self.db.execute(LOOKUP, [f"{term}0", f"{term}99"]):
            yield Use(content, int(found.removeprefix(term)), frozenset(array("I", sketch)))

    def spellings(self, name: str) -> Counter[str]:
        """For a name in lower case: how often the project's pages write it in each way."""
        by_cases, size = Counter[str](), len(name)
        for content, term, _ in self.db.execute(LOOKUP, [f"_{name}_", f"_{name}_v"]):
            if content in self.project.files:
                by_cases[term[size + 2 : 2 * size + 2]] += int(term[2 * size + 2 :])
        return Counter({in_cases(name, cases): times for cases, times in by_cases.items()})
