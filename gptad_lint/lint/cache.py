"""Results kept by content in SQLite. The cache is expendable: whatever goes wrong with it counts as a miss."""

import os
import sqlite3
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from gptad_lint.core.files import make_private

Value = TypeVar("Value")
LARGEST = 200_000_000  # bytes
TABLE = "CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value BLOB, crc INTEGER, used INTEGER)"
DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


def default_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("GPTAD_CACHE_DIR") or user_cache_path("gptad-lint", appauthor=False))


class Cache:
    def __init__(self, folder: Path | None, largest: int = LARGEST) -> None:
        """With no folder, nothing is kept."""
        self.file = folder / "results.sqlite3" if folder else None
        self.largest = largest
        self.today = int(time.time() // 86400)
        self.still_used: list[bytes] = []
        self.db: sqlite3.Connection | None = None
        for _ in range(2):  # the first try may find a damaged file, and remove it
            if self.file and not self.db:
                self.open(self.file)

    def fall_back_on_memory(self) -> None:
        """For a run that checks the same text several times."""
        if not self.db:
            self.file, self.db = None, sqlite3.connect(":memory:")
            self.db.execute(TABLE)

    def open(self, file: Path) -> None:
        with self.guarded():
            make_private(file)  # it holds pieces of users' documents
            self.db = sqlite3.connect(file, timeout=2)
            if not file.stat().st_size:
                self.db.execute("PRAGMA auto_vacuum = FULL")
            self.db.execute(TABLE)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeError, msgspec.DecodeError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith((*DAMAGED, "SQLITE_BUSY")):  # do not wait for a lock again and again
                self.close_file()
            if self.file and name.startswith(DAMAGED):
                with suppress(OSError):
                    self.file.unlink()

    def get(self, key: bytes, shape: type[Value]) -> Value | None:
        with self.guarded():
            row = self.db and self.db.execute("SELECT value, crc, used FROM results WHERE key = ?", [key]).fetchone()
            # SQLite does not notice a changed byte inside a value.
            if row and isinstance(row[0], bytes) and zlib.crc32(key + row[0]) == row[1]:
                if row[2] != self.today:
                    self.still_used.append(key)
                return msgspec.json.decode(row[0], type=shape)
        return None

    def put(self, results: Mapping[bytes, object]) -> None:
        if not self.db or not (results or self.still_used):
            return
        values = {key: msgspec.json.encode(result) for key, result in results.items()}
        rows = [(key, value, zlib.crc32(key + value), self.today) for key, value in values.items()]
        used, self.still_used = self.still_used, []
        with self.guarded(), self.db as db:
            db.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)", rows)
            db.executemany("UPDATE results SET used = ? WHERE key = ?", [(self.today, key) for key in used])
            while (
                self.size(db) > self.largest
                and db.execute(
                    "DELETE FROM results WHERE rowid IN "
                    "(SELECT rowid FROM results ORDER BY used, rowid LIMIT (SELECT count(*) / 4 + 1 FROM results))"
                ).rowcount
            ):
                pass

    def size(self, db: sqlite3.Connection) -> int:
        pages, free, size = (
            db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count", "page_size")
        )
        return (pages - free) * size

    def close_file(self) -> None:
        if self.db:
            self.db.close()
        self.db = None

    def close(self) -> None:
        self.put({})
        self.close_file()
