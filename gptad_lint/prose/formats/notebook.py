"""Jupyter notebooks: each Markdown cell, parsed alone. Where they are asked for, code cells are samples."""

import json
import re
from collections.abc import Iterator
from functools import partial

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.files import check_size
from gptad_lint.prose import front_matter, limits
from gptad_lint.prose.blocks import Cell, Parsed, Sample
from gptad_lint.prose.escapes import unescaped, with_backslashes
from gptad_lint.prose.formats import CODE_CELLS, markdown
from gptad_lint.prose.mapped import Mapped

DECODER = json.JSONDecoder()
PROSE_CELLS = ("markdown", "raw")
CELL_TYPES = (*PROSE_CELLS, "code")
SEPARATORS = re.compile(r"[\s,:]*")


def parts(source: str, start: int) -> Iterator[tuple[object, int, int]]:
    """Each value of the array that opens here, or each key and value of the object, with its span."""
    position = start + 1
    while (skipped := SEPARATORS.match(source, position)) and source[skipped.end()] not in "]}":
        limits.check_time()
        value, position = DECODER.raw_decode(source, skipped.end())
        yield value, skipped.end(), position


def start_of(source: str, start: int, wanted: str) -> int:
    """Of a key's value, in the object that opens here. As in JSON's own reader, the last of two counts."""
    found = parts(source, start)
    return [at for (key, _, _), (_, at, _) in zip(found, found, strict=True) if key == wanted][-1]


def text_of(source: str, cell: dict, start: int) -> Mapped:
    at = start_of(source, start, "source")
    is_list = isinstance(cell["source"], list)
    spans = [span for _, *span in parts(source, at)] if is_list else [[at, DECODER.raw_decode(source, at)[1]]]
    return Mapped.join((unescaped(Mapped.at(source[low + 1 : high - 1], low + 1)) for low, high in spans), "")


def cells_of(source: str, wanted: tuple[str, ...]) -> list[dict]:
    try:
        cells = json.loads(source)["cells"]
        if not isinstance(cells, list):
            raise TypeError
        check_size(sum(len("".join(cell["source"])) for cell in cells if cell["cell_type"] in wanted))
        if any(isinstance(cell.get("source"), dict) for cell in cells):
            raise TypeError
    except ValueError as error:
        raise UncheckableError(f"is not valid JSON: {error}") from error
    except (KeyError, TypeError) as error:
        raise UncheckableError("is not a notebook in format 4") from error
    for number, cell in enumerate(cells, 1):
        if cell["cell_type"] not in CELL_TYPES:
            raise UncheckableError(f"cell {number} has the type {json.dumps(cell['cell_type'])}, which is not known")
    return cells


def language_of(source: str) -> str:
    """Of its code cells. A notebook that does not say is most likely in Python."""
    match json.loads(source).get("metadata"):
        case {"kernelspec": {"language": str(name)}} | {"language_info": {"name": str(name)}}:
            return name
    return "python"


def parse(source: str, variant: str) -> Parsed:
    parsed, wanted = Parsed(), CELL_TYPES if variant == CODE_CELLS else PROSE_CELLS
    if not source.strip() or not cells_of(source, wanted):
        return parsed
    language = language_of(source) if variant == CODE_CELLS else ""
    for number, (cell, start, _) in enumerate(parts(source, start_of(source, source.index("{"), "cells")), 1):
        if isinstance(cell, dict) and cell["cell_type"] in wanted and cell["source"]:
            text, own = text_of(source, cell, start), Parsed()
            has_front_matter = number == 1 and cell["cell_type"] != "code"  # Quarto keeps it in a raw cell
            body = front_matter.take(text.text, own) if has_front_matter else text.text
            parsed.embed(text, own)
            if cell["cell_type"] == "markdown":
                parsed.embed(text, markdown.parse(body, ""))
            elif cell["cell_type"] == "code":
                parsed.samples.append(Sample(text, language))
            parsed.quote(text, partial(with_backslashes, '"'))
            if text.text:
                parsed.cells.append(Cell(number, text))
    return parsed
