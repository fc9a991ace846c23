"""The files of DATA: gzipped JSON lines, such as `train.clean.jsonl.gz`. docs/training.md has their fields."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gptad_lint.core.files import write_atomically

Row = dict[str, Any]


def file_of(folder: Path, part: str) -> Path:
    return folder / f"{part}.jsonl.gz"


def read(folder: Path, part: str) -> list[Row]:
    return [json.loads(line) for line in gzip.decompress(file_of(folder, part).read_bytes()).splitlines()]


def write(folder: Path, part: str, rows: Iterable[Row]) -> None:
    """With no time stamp, so the same rows make the same file, and training finds its stored results."""
    lines = "".join(json.dumps(row) + "\n" for row in rows)
    write_atomically(file_of(folder, part), gzip.compress(lines.encode(), mtime=0))
