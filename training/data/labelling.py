"""Our own labels, which are kept without their sentences. `labels/README.md` has the format."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.difference import difference
from gptad_lint.core.files import digest
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.detectors.repair.edits import Replacement
from gptad_lint.prose.inline import mask_code, without_bare_code
from gptad_lint.prose.mapped import Mapped
from training.data.rows import Row

FOLDER = Path(__file__).with_name("labels")
SETS = ("live", "hard", "comments", "mechanics", "hard-mechanics")
DIGEST_LENGTH = 11  # hex digits. In the largest project, a wrong sentence has one chance in 100,000 of taking a label.
UNSURE = "?"
CODE = "`code`"  # in a replacement, for whatever code stands there
PIECE = re.compile(r"[\w']+|.")
OPENING_ANCHOR, OPENING_NAME = re.compile(r"\w+\[\S+\] "), re.compile(r"`(\w+)`")
Labels = dict[str, dict[str, list[str]]]  # the fields of each label, by project and by digest


class Mark(NamedTuple):
    """The words from `first` up to `last` should read `new`. Words are what spaces part."""

    first: int
    last: int
    kind: str
    new: str


def as_read(text: str) -> Mapped:
    """As the detector reads it, so that a digest does not depend on how code or quotation marks were written."""
    return without_bare_code(mask_code(text))


def key(text: str) -> str:
    return digest(as_read(text).text.encode(errors="replace")).hex()[:DIGEST_LENGTH]


def mark_for(text: str, edit: Row) -> Mark | None:
    words = as_read(text).text.split(" ")
    fixed = as_read(text[: edit["start"]] + edit["replacement"] + text[edit["end"] :]).text.split(" ")
    first, old, new = difference(words, fixed)
    return Mark(first, first + len(old), edit.get("kind", ""), " ".join(new)) if old or new else None


def unsure_mark(text: str, place: Row) -> Mark:
    read = as_read(text)
    spaces = [start for char, start in zip(read.text, read.starts, strict=True) if char == " "]
    first = sum(space < place["start"] for space in spaces)
    return Mark(first, max(first, sum(space < place["end"] for space in spaces)) + 1, UNSURE, "")


def fields_of(row: Row) -> list[str]:
    if row.get("label") == "unsure":
        return [UNSURE]
    edits = [row, *row.get("more", [])] if row.get("label") == "error" else row.get("errors", [])
    marks = [mark for edit in edits if (mark := mark_for(row["text"], edit))]
    if edits and not marks and "label" in row:  # its error is inside code, where the detector cannot see it
        return [UNSURE]
    marks += [unsure_mark(row["text"], place) for place in row.get("unsure", [])]
    return [",".join(map(str, mark)).replace(PLACEHOLDER, CODE) for mark in marks]


def replacement_for(read: str, mark: Mark) -> Replacement:
    words = read.split(" ")
    if mark.kind == UNSURE:
        start = sum(len(word) + 1 for word in words[: mark.first])
        return Replacement(start, start + len(" ".join(words[mark.first : mark.last])), "")
    new = mark.new.replace(CODE, PLACEHOLDER).split()
    pieces = PIECE.findall(read)
    change = difference(pieces, PIECE.findall(" ".join([*words[: mark.first], *new, *words[mark.last :]])))
    start = len("".join(pieces[: change.first]))
    return Replacement(start, start + len("".join(change.old)), "".join(change.new).replace(PLACEHOLDER, CODE))


def edit_for(text: str, field: str) -> Row:
    first, last, kind, new = field.split(",", 3)
    read = as_read(text)
    start, end, replacement = replacement_for(read.text, Mark(int(first), int(last), kind, new))
    start, end = read.span(start, end)
    return {"start": start, "end": end, "replacement": replacement} | ({"kind": kind} if kind else {})


def labelled_row(name: str, row: Row, fields: list[str]) -> Row:
    if fields == [UNSURE]:
        return row | {"label": "unsure"}
    edits = [edit_for(row["text"], field) for field in fields]
    if name.endswith("mechanics"):
        unsure = [{"start": each["start"], "end": each["end"]} for each in edits if each["kind"] == UNSURE]
        return row | {"errors": [each for each in edits if each["kind"] != UNSURE], "unsure": unsure}
    return row | edits[0] | {"label": "error", "more": edits[1:]} if edits else row | {"label": "fine"}


def other_readings(text: str) -> Iterator[str]:
    """A label may have been made where a sentence's opening anchor was left off, or its opening name was a word."""
    if anchor := OPENING_ANCHOR.match(text):
        yield text[anchor.end() :]
    if name := OPENING_NAME.match(text):
        yield name[1] + text[name.end() :]


def apply(name: str, labels: dict[str, list[str]], sentences: dict[str, Row]) -> list[Row]:
    """Those of one project's sentences, by their keys, that have a label."""
    if not labels.keys() <= sentences.keys():
        others = {key(text): row | {"text": text} for row in sentences.values() for text in other_readings(row["text"])}
        sentences = others | sentences
    return [labelled_row(name, sentences[each], fields) for each, fields in labels.items() if each in sentences]


def read(folder: Path, name: str) -> Labels:
    found: Labels = {}
    file, repo = folder / f"{name}.txt", ""
    for line in filter(None, file.read_text("utf-8").splitlines()) if file.exists() else ():
        if line.startswith("["):
            repo = line.strip("[]")
        else:
            sentence, *fields = line.split("\t")
            found.setdefault(repo, {})[sentence] = fields
    return found


def add(folder: Path, name: str, rows: Iterable[Row]) -> None:
    """A sentence's new label takes the place of its old one."""
    labels, lines = read(folder, name), []
    for row in rows:
        labels.setdefault(row["repo"], {})[key(row["text"])] = fields_of(row)
    for repo, own in sorted(labels.items()):
        lines += [f"[{repo}]", *("\t".join([sentence, *fields]) for sentence, fields in sorted(own.items()))]
    (folder / f"{name}.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")
