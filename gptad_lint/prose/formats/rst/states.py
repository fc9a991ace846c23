"""docutils' parser states, made to note prose instead of building a document.

No directive is ever run, so a document cannot make the parser read another file.
"""

import re
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import states
from docutils.statemachine import StringList

from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Kind, Parsed, Sample
from gptad_lint.prose.escapes import with_doubled
from gptad_lint.prose.formats import sphinx
from gptad_lint.prose.formats.rst import faults, inline
from gptad_lint.prose.formats.rst.lines import locate
from gptad_lint.prose.formats.rst.machines import NestedMachine
from gptad_lint.prose.mapped import Mapped

KINDS: dict[str, Kind] = {"entry": "cell", "list_item": "item", "field_body": "item", "description": "item"}
LITERAL_MARK = re.compile(r"(?<!\S)::\Z|(?<=:):\Z")
CLASSIFIER = re.compile(r" +: .*")
DOUBLED_QUOTE = re.compile('""')
CELL_BORDERS = re.compile(r"(?P<keep>``.{1,500}?``)|[|+]| {2,}")
NOT_PROSE_FIELD = re.compile(
    r":(r?type|vartype|ytype|kwtype|meta|tocdepth|orphan|nosearch|no-search|\w+_theme\S*)\b", re.IGNORECASE
)


@dataclass
class Notes:
    text: Mapped
    parsed: Parsed
    depth: int = 0
    bodies: list[Any] = field(default_factory=list)  # of directives, as docutils parsed them


def add_csv(lines: list[Mapped], parsed: Parsed, delimiter: str = ",") -> None:
    borders = re.compile(rf'(?P<keep>"(?:[^"]|"")*+")|{re.escape(delimiter)}|\n')
    for cell in Mapped.join(lines).split(borders):
        cell = cell.strip()
        if cell.text.startswith('"') and cell.text.endswith('"'):
            parsed.quote(cell[1:-1], partial(with_doubled, '"'))
            cell = cell[1:-1].sub(DOUBLED_QUOTE, '"')
        inline.add_prose(cell, "cell", parsed)


class Noting(states.RSTState):
    nested_sm = NestedMachine
    nested_sm_cache: ClassVar[list[Any]] = []

    def __init__(self, state_machine: Any, debug: bool = False) -> None:
        super().__init__(state_machine, debug)
        self.nested_sm_kwargs = {"state_classes": STATES, "initial_state": "Body"}

    def runtime_init(self) -> None:
        super().runtime_init()
        limits.check_time()

    @property
    def notes(self) -> Notes:
        return self.document.settings.notes

    def lines_at(self, lineno: int, count: int) -> list[Mapped]:
        limits.check_time()
        first = lineno - self.state_machine.input_offset - 1
        return locate(self.notes.text, self.state_machine.input_lines[first : first + count])

    def note(self, text: Mapped, kind: Kind) -> None:
        inline.add_prose(text, kind, self.notes.parsed)

    def inline_text(self, text: str, lineno: int) -> Any:
        return [], []

    def section(self, *_: Any) -> None:
        pass

    def split_attribution(self, indented: StringList, line_offset: int) -> Any:
        return indented, None, None, None, None

    def nested_parse(self, block: StringList, input_offset: int, node: Any = None, *args: Any, **options: Any) -> int:
        self.notes.depth += 1
        limits.check_depth(self.notes.depth)
        try:
            return super().nested_parse(block, input_offset, node, *args, **options)
        finally:
            self.notes.depth -= 1

    def paragraph(self, lines: list[str], lineno: int) -> Any:
        text = Mapped.join(self.lines_at(lineno, len(lines)))
        self.note(text.sub(LITERAL_MARK, ""), KINDS.get(self.parent.tagname, "paragraph"))
        return super().paragraph(lines, lineno)

    def term(self, lines: list[str], lineno: int) -> Any:
        self.note(self.lines_at(lineno, 1)[0].sub(CLASSIFIER, ""), "heading")  # a glossary's terms are link targets
        return super().term(lines, lineno)

    def line_block_line(self, match: re.Match[str], lineno: int) -> Any:
        first = self.state_machine.abs_line_number()
        result = super().line_block_line(match, lineno)
        lines = self.lines_at(first, self.state_machine.abs_line_number() - first + 1)
        self.note(Mapped.join(lines)[match.end() :], "item")
        return result

    def field(self, match: re.Match[str]) -> Any:
        if NOT_PROSE_FIELD.match(match.string):
            return nodes.field(), self.state_machine.get_first_known_indented(match.end())[-1]
        return super().field(match)

    def table(self, isolate_function: Any, parser_class: Any) -> Any:
        first = self.state_machine.abs_line_number()

        def isolate() -> Any:
            block, *rest = isolate_function()
            if block:  # after a grid with stray lines under it, docutils steps back too far and reads rows twice
                self.state_machine.goto_line(first + len(block) - 2)
            return block, *rest

        result = super().table(isolate, parser_class)
        lines = self.lines_at(first, self.state_machine.abs_line_number() - first + 1)
        self.notes.parsed.pin(Mapped.join(lines))  # a longer or shorter word would break the columns
        if not any(isinstance(node, nodes.table) for node in result[0]):  # malformed
            first_line = lines[0].strip()
            self.notes.parsed.fault(first_line, (0, len(first_line.text)), "This table's borders do not line up.")
            for line in lines:
                for cell in line.split(CELL_BORDERS):
                    self.note(cell, "label")
        return result

    def explicit_construct(self, match: re.Match[str]) -> Any:
        # docutils' table holds its own functions, which would bypass the overrides here and run directives.
        for method, pattern in self.explicit.constructs:
            if found := pattern.match(match.string):
                try:
                    return getattr(self, method.__name__)(found)
                except states.MarkupError:
                    return [], True
        return self.comment(match)

    def comment(self, match: re.Match[str]) -> Any:
        first = self.state_machine.abs_line_number()
        result = super().comment(match)
        lines = self.lines_at(first, self.state_machine.abs_line_number() - first + 1)
        self.notes.parsed.comment(text := Mapped.join(lines).strip())
        faults.check_comment(text, self.notes.parsed)
        return result

    def substitution_def(self, match: re.Match[str]) -> Any:
        block, _, _, blank_finish = self.state_machine.get_first_known_indented(match.end())
        text = Mapped.join(locate(self.notes.text, block))
        if replacement := re.match(r"[^|]*\|\s+replace::", text.text):
            self.note(text[replacement.end() :], "label")
        else:
            self.note_alt(text)
        return [], blank_finish

    def directive(self, match: re.Match[str], **_: Any) -> Any:
        name, shape = match[1].lower(), sphinx.shape(match[1])
        opening = self.lines_at(self.state_machine.abs_line_number(), 1)[0]
        sphinx.check_directive(opening, match.span(1), self.notes.parsed)
        block, _, offset, blank_finish = self.state_machine.get_first_known_indented(match.end(), strip_top=False)
        if not block:
            return [], blank_finish
        block.disconnect()
        head = next((index for index, line in enumerate(block.data) if index and not line), len(block))
        options = next((index for index in range(head) if sphinx.OPTION.match(block.data[index])), head)
        argument, body = block[:options], block[head:]
        self.note_alt(Mapped.join(locate(self.notes.text, block[options:head])))
        if name in sphinx.SAMPLES and block.data[0].strip():
            self.notes.parsed.samples.append(
                Sample(Mapped.join(locate(self.notes.text, body)), block.data[0].split()[0])
            )
            if options > 1 and name != "code-tab":
                message = "A blank line goes between this directive and its code. Without one, the code is not shown."
                self.notes.parsed.fault(opening, (0, len(opening.text)), message)
        if shape == "code":
            return [], blank_finish
        if (
            shape == "signature"
            and opening.text.endswith("`")
            and opening.text.count("`") < 3
            and " `" not in opening.text
        ):
            start = opening.text.rindex(" ") + 1
            self.notes.parsed.fault(opening, (start, len(opening.text)), "A signature takes no backquotes.")
        if shape == "unknown":
            self.notes.parsed.doubt(Mapped.join(locate(self.notes.text, block)))
        if shape == "version":
            first = int(not argument.data[0] and options > 1) if options else 0
            if options and (version := sphinx.VERSION.match(argument.data[first])):
                argument.data[first] = argument.data[first][version.end() :]
        if shape == "title":
            self.note(Mapped.join(locate(self.notes.text, argument)), "label")
        elif sphinx.starts_with_prose(shape, " ".join(argument.data)) or (not block.data[0] and ":" not in name):
            body = argument + body
        if name == "csv-table":
            delimiter = re.search(r":delim:\s*(\S)$", "\n".join(block.data[options:head]), re.MULTILINE)
            add_csv(locate(self.notes.text, body), self.notes.parsed, delimiter[1] if delimiter else ",")
        elif name == "glossary":
            self.glossary(body, offset)
        else:
            self.parse_body(body, offset)
        return [], blank_finish

    def parse_body(self, body: StringList, offset: int) -> None:
        self.notes.bodies.append(container := nodes.container())
        self.nested_parse(body, offset, container)

    def glossary(self, body: StringList, offset: int) -> None:
        """Several terms may stand on top of one definition. To docutils, those would be a paragraph."""
        for index, line in enumerate(locate(self.notes.text, body)):
            if line.text[:1].strip() and not line.text.startswith(".. "):
                self.note(line.sub(CLASSIFIER, ""), "heading")
                body.data[index] = ""
        self.parse_body(body, offset)

    def note_alt(self, options: Mapped) -> None:
        if alt := sphinx.ALT_OPTION.search(options.text):
            self.notes.parsed.add(options[alt.start(1) : alt.end(1)], "label")


class Text(Noting, states.Text):
    def underline(self, match: re.Match[str], context: list[str], next_state: str) -> Any:
        result = super().underline(match, context, next_state)
        self.note(self.lines_at(self.state_machine.abs_line_number() - 1, 1)[0], "heading")
        return result


class Line(Noting, states.Line):
    def text(self, match: re.Match[str], context: list[str], next_state: str) -> Any:
        first = self.state_machine.abs_line_number()
        result = super().text(match, context, next_state)
        for line in self.lines_at(first, 2):  # the second is prose too where the underline is missing
            self.note(line, "heading")
        return result

    indent = text


STATES = tuple(
    {"Text": Text, "Line": Line}.get(state.__name__) or type(state.__name__, (Noting, state), {})
    for state in states.state_classes
)
