"""An index of the names in all of a project's files, which also finds those that are nearly some other name.

Its terms are such as "dryrun_lllull3": a name folded, how it is written, and how often the file has it.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits

from gptad_lint.core.names import LONGEST_NAME, NAME, SHORTEST_NAME, Usage
from gptad_lint.project.content_index import ContentIndex, Project

SCHEMA = """
-- Version 2. The file is named for this text, so raise that when the terms change.
CREATE TABLE IF NOT EXISTS files (number INTEGER PRIMARY KEY, id TEXT UNIQUE, packed_terms BLOB);
CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5(
    text, content='', detail=none, columnsize=0, tokenize="ascii tokenchars '_'"
);
CREATE VIRTUAL TABLE IF NOT EXISTS hits USING fts5vocab(terms, instance);
CREATE TABLE IF NOT EXISTS halves (half BLOB, folded BLOB, PRIMARY KEY (half, folded)) WITHOUT ROWID;
"""
LOOKUP = "SELECT id, term FROM hits JOIN files ON number = doc WHERE term >= ? AND term <= ?"
NAMES = re.compile(NAME.encode())
AFTER_AN_ESCAPE = re.compile(rb"\\[nrt](%b)" % NAME.encode())
SHAPES = bytes.maketrans(
    (ascii_uppercase + ascii_lowercase + digits + "_-").encode(), b"u" * 26 + b"l" * 36 + b"sh"
)  # upper, lower, underscore, hyphen
SEPARATORS = {"s": "_", "h": "-"}
LIKE_A_HASH = re.compile(rb"(?:\D*+\d++){4}")
MOST_FILES = 200  # that are counted for one name. More would change no verdict.
Listing = dict[str, bool]  # the id of each content that a project has, and whether that is a page


def names_in(data: bytes) -> Counter[bytes]:
    """A hyphen may be a minus, so what stands on each side of one counts too."""
    found = Counter(NAMES.findall(data) + AFTER_AN_ESCAPE.findall(data))
    for name, times in [each for each in found.items() if b"-" in each[0]]:
        for piece in name.split(b"-"):
            found[piece] += times
    return found


def spelled(folded: str, shape: str) -> str:
    letters = iter(folded)
    return "".join(SEPARATORS.get(each) or (next(letters).upper() if each == "u" else next(letters)) for each in shape)


def halves(folded: bytes, length: int) -> tuple[bytes, bytes]:
    """One slip in a name of that length leaves its start or its end as it was. Two swapped letters take the middle."""
    size = (length - 1) // 2
    return b"%d<%b" % (length, folded[:size]), b"%d>%b" % (length, folded[-size:])


class NameIndex(ContentIndex):
    SCHEMA = SCHEMA
    CLEARING = "DELETE FROM files; DELETE FROM halves; INSERT INTO terms (terms) VALUES ('delete-all')"

    def __init__(self, file: Path | str, project: Project) -> None:
        super().__init__(file, project)
        self.added: set[bytes] = set()
        self.is_page = cache(lambda content: project.is_page(Path(project.files[content])))
        self.uses = cache(lambda name: list(islice(self.all_uses(name), MOST_FILES)))
        self.spellings, self.sharing_a_half = cache(self.find_spellings), cache(self.find_sharing_a_half)
        self.is_in_source = cache(lambda name: not all(self.is_page(content) for content, _ in self.all_uses(name)))

    def add(self, content: str, data: bytes, path: Path) -> None:
        terms, new = [], []
        for name, times in names_in(data).items():
            if SHORTEST_NAME <= len(name) <= LONGEST_NAME and (name.isalpha() or not LIKE_A_HASH.match(name)):
                folded = name.lower().translate(None, b"_-")
                terms.append(b"%b_%b%d" % (folded, name.translate(SHAPES), times))
                if folded not in self.added and len(folded) >= SHORTEST_NAME:
                    self.added.add(folded)
                    new += [(half, folded) for half in halves(folded, len(folded))]
        text = b" ".join(terms)
        packed = zlib.compress(text, level=zlib.Z_BEST_SPEED)
        added = self.db.execute("INSERT OR IGNORE INTO files (id, packed_terms) VALUES (?, ?)", [content, packed])
        if added.rowcount and terms:
            self.db.execute("INSERT INTO terms (rowid, text) VALUES (?, ?)", [added.lastrowid, text.decode()])
        self.db.executemany("INSERT OR IGNORE INTO halves VALUES (?, ?)", new)

    @cached_property
    def listing(self) -> Listing:
        indexed = (content for (content,) in self.db.execute("SELECT id FROM files"))
        return {content: self.is_page(content) for content in indexed if content in self.project.files}

    def changed_since(self, earlier: Listing) -> set[str] | None:
        """The folded names whose uses differ. None if the index has dropped one of the earlier files."""
        balance = Counter[tuple[bool, str]]()
        for content, is_page in earlier.items() ^ self.listing.items():
            if not (row := self.db.execute("SELECT packed_terms FROM files WHERE id = ?", [content]).fetchone()):
                return None
            terms = ((is_page, term) for term in zlib.decompress(row[0]).decode().split())
            (balance.subtract if earlier.get(content) == is_page else balance.update)(terms)
        return {term.partition("_")[0] for (_, term), difference in balance.items() if difference}

    def rows(self, first: str, last: str) -> Iterator[tuple[str, str]]:
        return (row for row in self.db.execute(LOOKUP, [first, last]) if row[0] in self.project.files)

    def all_uses(self, name: str) -> Iterator[tuple[str, int]]:
        """Each content that has it, written just so, and how often."""
        data = name.encode()
        term = (b"%b_%b" % (data.lower().translate(None, b"_-"), data.translate(SHAPES))).decode()
        return ((content, int(found.removeprefix(term))) for content, found in self.rows(f"{term}0", f"{term}9999999"))

    def usage(self, name: str, apart_from: str | None = None) -> Usage:
        """`apart_from` is the id of some content."""
        uses = [(self.is_page(content), times) for content, times in self.uses(name) if content != apart_from]
        in_pages = sum(times for is_page, times in uses if is_page)
        return Usage(sum(times for _, times in uses) - in_pages, in_pages, len(uses))

    def find_spellings(self, folded: str) -> set[str]:
        found, after = set(), f"{folded}_"
        while row := next(self.rows(after, f"{folded}_v"), None):
            term = row[1].rstrip(digits)
            found.add(spelled(folded, term[len(folded) + 1 :]))
            after = f"{term}a"  # past the counts of this spelling
        return found

    def find_sharing_a_half(self, folded: str) -> list[str]:
        """The folded names among which are all that are one slip from this one. Some may be gone from the project."""
        lengths = range(max(SHORTEST_NAME, len(folded) - 1), len(folded) + 2)
        keys = [half for length in lengths for half in halves(folded.encode(), length)]
        query = f"SELECT DISTINCT folded FROM halves WHERE half IN ({', '.join('?' * len(keys))})"
        return [found.decode() for (found,) in self.db.execute(query, keys)]
