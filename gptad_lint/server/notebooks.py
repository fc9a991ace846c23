"""The notebooks that an editor has open as cells. Each is checked as the file that it would be saved as."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lsprotocol import types
from msgspec.structs import replace
from pygls.workspace import PositionCodec

from gptad_lint.core.findings import Finding
from gptad_lint.server.actions import Result
from gptad_lint.server.positions import Positions

SYNC = types.NotebookDocumentSyncOptions(
    [types.NotebookDocumentFilterWithNotebook(types.NotebookDocumentFilterPattern("**/*.ipynb", scheme="file"))],
    save=True,
)


class Cell(NamedTuple):
    uri: str
    language: str
    version: int
    text: str

    @property
    def line(self) -> str:
        """In the file."""
        kind = self.language if self.language in ("markdown", "raw") else "code"
        return json.dumps({"cell_type": kind, "source": self.text}, ensure_ascii=False)

    def offset_of(self, column: int) -> int:
        """In its text, of a column of that line."""
        return len(json.loads(self.line[: column - 1] + '"}')["source"])


def as_file(cells: list[Cell]) -> str:
    """Each cell has a line, from the second on."""
    language = next((cell.language for cell in cells if cell.language not in ("markdown", "raw")), "python")
    metadata, lines = json.dumps({"language_info": {"name": language}}), ",\n".join(cell.line for cell in cells)
    return f'{{"metadata": {metadata}, "cells": [\n{lines}\n]}}'


def in_cell(finding: Finding, cell: Cell, positions: Positions) -> Finding:
    start, end = (positions.own_place(cell.offset_of(column)) for column in (finding.column, finding.end_column))
    shown = finding.cell or finding
    place = {"line": start[0], "column": start[1], "end_line": end[0], "end_column": end[1]}
    return replace(finding, **place, text=shown.text, suggestion=shown.suggestion)


@dataclass
class CellResult(Result):
    notebook: str = ""  # as a file
    index: int = 0

    def fixed_text(self) -> str:
        return json.loads(self.session.fixed_text(self.notebook, self.path))["cells"][self.index]["source"]

    def silencing_line(self, finding: Finding) -> tuple[int, str] | None:
        if self.language != "markdown":
            return None
        return self.session.silencing_line(self.positions.text, self.path.with_suffix(".md"), finding)


def by_cell(whole: Result, cells: list[Cell]) -> Iterator[tuple[Result, int]]:
    """Each with its cell's version."""
    for index, cell in enumerate(cells):
        positions = Positions(cell.text, whole.positions.measure)
        found = [in_cell(each, cell, positions) for each in whole.findings if each.line == index + 2]
        own = CellResult(
            whole.session, cell.uri, whole.path, cell.language, positions, found, whole.positions.text, index
        )
        yield own, cell.version


class Notebooks:
    """An editor sends a cell's changes by range, even to a server that asks for whole texts. pygls would take each
    for the whole, so the cells are kept here."""

    def __init__(self) -> None:
        self.order: dict[str, list[str]] = {}  # the cells of each notebook
        self.cells: dict[str, Cell] = {}

    def owner(self, uri: str) -> str:
        """The notebook of a cell. Any other document is its own."""
        return next((notebook for notebook, cells in self.order.items() if uri in cells), uri)

    def cells_of(self, uri: str) -> list[Cell]:
        return [self.cells[cell] for cell in self.order.get(uri, ())]

    def add(self, documents: Iterable[types.TextDocumentItem]) -> None:
        for each in documents:
            language = getattr(each.language_id, "value", each.language_id)
            self.cells[each.uri] = Cell(each.uri, language, each.version, each.text)

    def open(self, params: types.DidOpenNotebookDocumentParams) -> None:
        self.order[params.notebook_document.uri] = [cell.document for cell in params.notebook_document.cells]
        self.add(params.cell_text_documents)

    def change(self, params: types.DidChangeNotebookDocumentParams, codec: PositionCodec) -> list[str]:
        """Gives the cells that are gone."""
        changes, gone = params.change.cells, []
        if changes and (structure := changes.structure):
            start, added = structure.array.start, [cell.document for cell in structure.array.cells or ()]
            self.order[params.notebook_document.uri][start : start + structure.array.delete_count] = added
            gone = [self.cells.pop(each.uri).uri for each in structure.did_close or ()]
            self.add(structure.did_open or ())
        for content in (changes and changes.text_content) or ():
            cell = self.cells[content.document.uri]
            for change in content.changes:
                cell = cell._replace(text=Positions(cell.text, codec.client_num_units).after(change))
            self.cells[cell.uri] = cell._replace(version=content.document.version)
        return gone

    def close(self, uri: str) -> list[str]:
        return [self.cells.pop(cell).uri for cell in self.order.pop(uri, ())]
