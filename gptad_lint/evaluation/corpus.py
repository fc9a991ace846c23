"""Read a labelled corpus, in whichever format it is."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import DATA, decode, digest, display
from gptad_lint.core.text import with_line_feeds
from gptad_lint.evaluation.formats import Line, learner, records
from gptad_lint.evaluation.items import Item

SAMPLE = DATA / "sample.jsonl"
LARGEST = 200_000_000


class InProject(NamedTuple):
    """A detector's confidence in each sentence, with its project's words, and the threshold that holds for its file."""

    detector: str
    scores: list[float]
    thresholds: list[float]
    least: float  # a lower confidence was not scored, and counts as 0


class Corpus(NamedTuple):
    name: str
    items: list[Item]
    left_out: int = 0  # empty, or labelled unsure
    notes: tuple[str, ...] = ()
    in_project: InProject | None = None

    @property
    def fingerprint(self) -> str:
        return digest(sorted(item.text for item in self.items)).hex()[:12]


def recognise(lines: list[Line], annotator: int, notes: set[str]) -> Iterator[Item | None]:
    number, first = next((line for line in lines if line[1].strip()), (0, ""))
    if first.lstrip().startswith("{") and "\t" not in first.strip()[:2]:
        return records.items(records.json_rows(lines), notes)
    if header := records.find_header(lines):
        return records.items(records.table_rows(lines, header), notes)
    if learner.TOKEN.fullmatch(first):
        return learner.token_table(lines)
    if learner.LANG8.fullmatch(first):
        return learner.lang8(lines)
    if learner.COLA.fullmatch(first):
        return learner.cola(lines)
    if first.startswith("S "):
        return learner.m2(lines, annotator)
    if not first:
        return iter(())
    raise LintError(
        f'{number}: not M2, token TSV, Lang-8, CoLA, JSON lines, or a table with "text" and "label" columns'
    )


def load(path: Path, annotator: int = 0) -> Corpus:
    name, notes = "sample" if path == SAMPLE else display(path), set[str]()
    try:
        with path.open("rb") as file:
            data = (gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file).read(LARGEST + 1)
        if len(data) > LARGEST:
            raise LintError(f"larger than the {LARGEST // 1_000_000} MB limit")
        lines = list(enumerate(with_line_feeds(decode(data).text).split("\n"), 1))
    except (LintError, OSError, EOFError, zlib.error) as error:
        raise LintError(f"{name}: {getattr(error, 'strerror', None) or error}") from error
    try:
        found = list(recognise(lines, annotator, notes))
    except LintError as error:
        raise LintError(f"{name}:{error}") from error
    items = [item for item in found if item and item.words]
    if not items:
        raise LintError(f"{name}: holds no labelled sentences")
    return Corpus(name, items, len(found) - len(items), tuple(sorted(notes)))
