"""Corpora of named fields: JSON lines, and tables saved from a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from gptad_lint.evaluation.formats import Line, MalformedError
from gptad_lint.evaluation.items import Error, Item, differences, from_pair, from_text, from_tokens, look_tokenised

Record = tuple[int, dict[str, Any]]
TEXT_FIELDS = ("text", "sentence")
# Each name of a label field, and whether 1, true or yes in it means an error.
LABEL_FIELDS = {"label": True, "error": True, "has_error": True, "is_error": True,
                "correct": False, "acceptable": False, "grammatical": False}  # fmt: skip
NAMED_LABELS = {
    **dict.fromkeys(("error", "bad", "wrong", "incorrect", "ungrammatical", "anomaly", "i"), True),
    **dict.fromkeys(("fine", "good", "ok", "correct", "grammatical", "clean", "normal", "c"), False),
    "unsure": None,
}
TRUTHS = {**dict.fromkeys(("1", "true", "yes", "y"), True), **dict.fromkeys(("0", "false", "no", "n"), False)}
HEADER_ROWS = 10  # a title may stand above the header


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]


def field_name(name: str) -> str:
    return "_".join(name.lower().split())


def find_header(lines: list[Line]) -> Header | None:
    for number, line in [each for each in lines[:1000] if each[1].strip()][:HEADER_ROWS]:
        for delimiter in ",\t;|":
            names = [
                field_name(name)
                for name in next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            ]
            if {*names} >= {"bad", "good"} or ({*names} & {*TEXT_FIELDS} and {*names} & {*LABEL_FIELDS}):
                return Header(number, delimiter, names)
    return None


def table_rows(lines: list[Line], header: Header) -> Iterator[Record]:
    for name in {*header.names} & {*TEXT_FIELDS, *LABEL_FIELDS, "bad", "good"}:
        if header.names.count(name) > 1:
            raise MalformedError(header.line, f'two columns are named "{name}"')
    body = io.StringIO("\n".join(line for _, line in lines[header.line :]))
    reader = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            number, cells = header.line + reader.line_num, [cell.strip() for cell in row]
            if any(cells[len(header.names) :]):
                raise MalformedError(
                    number, f"more cells than the header has; put quotes around text that holds {header.delimiter!r}"
                )
            if any(cells) and [field_name(cell) for cell in cells] != header.names:
                yield number, {name: cell for name, cell in zip(header.names, cells, strict=False) if cell}
    except csv.Error as error:
        raise MalformedError(
            header.line + reader.line_num, f"{error}; a quote inside a cell must be doubled"
        ) from error


def json_rows(lines: list[Line]) -> Iterator[Record]:
    for number, line in lines:
        if line.strip():
            try:
                record = json.loads(line)
            except ValueError as error:
                raise MalformedError(number, f"not JSON: {getattr(error, 'msg', error)}") from error
            if not isinstance(record, dict):
                raise MalformedError(number, "expected a JSON object")
            yield number, {field_name(name): value for name, value in record.items()}


def sentence(record: dict[str, Any], *names: str) -> str:
    text = next((record[name] for name in names if name in record), None)
    if not isinstance(text, str) or not text.strip():
        raise ValueError(f'"{names[0]}" must hold a sentence')
    return text


def span(edit: Any, text: str, kind: str) -> Error:
    try:
        start, end = int(edit["start"]), int(edit["end"])
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise ValueError('an edit needs whole numbers for "start" and "end"') from error
    if not 0 <= start <= end <= len(text):
        raise ValueError("the edit lies outside its sentence")
    return start, end, str(edit.get("kind") or kind)


def pair(record: dict[str, Any], tokenised: bool) -> list[Item | None]:
    bad, good, kind = sentence(record, "bad"), sentence(record, "good"), str(record.get("kind") or "")
    if edits := record.get("edits"):
        return [from_text(bad, True, [span(edit, bad, kind) for edit in edits]), from_text(good, False, [])]
    if tokenised:
        old, new = bad.split(), good.split()
        return [from_tokens(old, True, differences(old, new, kind)), from_tokens(new, False, [])]
    return [from_pair(bad, good, kind), from_text(good, False, [])]


def of_mechanics(record: dict[str, Any]) -> Item | None:
    """One with no error, but a place that editors would disagree on, is left out."""
    text = sentence(record, *TEXT_FIELDS)
    errors = [span(each, text, "") for each in record["errors"]]
    if record.get("unsure") and not errors:
        return None
    return from_text(text, bool(errors), errors)._replace(families=("mechanics",))


def single(record: dict[str, Any], tokenised: bool, notes: set[str]) -> Item | None:
    text = sentence(record, *TEXT_FIELDS)
    if not (name := next((name for name in LABEL_FIELDS if name in record), None)):
        raise ValueError('the sentence has no "label"')
    label = re.sub(r"[.,]0+$", "", str(record[name]).strip().lower())
    if label in TRUTHS:
        bad: bool | None = TRUTHS[label] == LABEL_FIELDS[name]
        if name == "label":
            notes.add(
                'A label of 1, true or yes was read as an error. If it means the opposite, name the column "correct".'
            )
    elif label in NAMED_LABELS:
        bad = NAMED_LABELS[label]
    else:
        raise ValueError(f'the label "{record[name]}" is not error, fine or unsure, nor 1 or 0')
    if bad is None:
        return None
    kind = str(record.get("kind") or "")
    if bad and record.get("start") is not None:
        return from_text(text, True, [span(record, text, kind)])
    errors: list[Error] | None = None if bad else []
    item = from_tokens(text.split(), bad, errors) if tokenised else from_text(text, bad, errors)
    return item._replace(kinds=frozenset([kind] if bad and kind else []))


def items(rows: Iterator[Record], notes: set[str]) -> Iterator[Item | None]:
    records = list(rows)
    tokenised = look_tokenised(
        [str(next((row[name] for name in ("bad", *TEXT_FIELDS) if name in row), "")) for _, row in records]
    )
    for number, record in records:
        try:
            if "bad" in record or "good" in record:
                yield from pair(record, tokenised)
            elif isinstance(record.get("errors"), list) and record.keys().isdisjoint(LABEL_FIELDS):
                yield of_mechanics(record)
            else:
                yield single(record, tokenised, notes)
        except (ValueError, TypeError) as error:
            raise MalformedError(number, str(error)) from error
