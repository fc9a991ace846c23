"""reStructuredText, with Sphinx's roles and directives."""

import re
from typing import Any

from docutils.frontend import get_default_settings
from docutils.parsers.rst import Parser
from docutils.utils import new_document

from gptad_lint.prose.blocks import Parsed
from gptad_lint.prose.formats.rst.lines import prepare
from gptad_lint.prose.formats.rst.machines import PageMachine
from gptad_lint.prose.formats.rst.states import STATES, Notes, add_csv
from gptad_lint.prose.mapped import Mapped

__all__ = ["add_csv", "add_lines", "parse"]
ODD_SPACE = re.compile(r"[^\S\n\t ]")  # docutils would take some for indentation, and others for line ends
SETTINGS = get_default_settings(Parser)
SETTINGS.report_level = SETTINGS.halt_level = 5


def outline(tree: Any) -> list[str]:
    return [node.tagname for node in tree.findall() if node.tagname not in ("comment", "#text")]


def add_lines(source: list[Mapped], parsed: Parsed) -> None:
    text, lines = prepare([line.sub(ODD_SPACE, " ") for line in source])
    settings = SETTINGS.copy()
    settings.notes = Notes(text, parsed)
    document, complaints = new_document("", settings), list[Any]()
    document.reporter.attach_observer(complaints.append)  # such as "Title underline too short", which fails a build
    PageMachine(STATES, "Body").run(lines, document)
    parsed.invariants.append(lambda: (len(complaints), [outline(tree) for tree in (document, *settings.notes.bodies)]))


def parse(source: str, variant: str) -> Parsed:
    parsed = Parsed()
    add_lines(Mapped.at(source).lines(), parsed)
    parsed.add_regions_by_layout(source)
    return parsed
