"""What each format's parser hands back."""

import re
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.findings import Edit, EditKind, Fault
from gptad_lint.prose import limits
from gptad_lint.prose.mapped import Cut, Mapped

# A label is a title that no link depends on. A note, such as a comment or a summary, may leave out small words.
Kind = Literal["paragraph", "item", "cell", "heading", "label", "note"]
Span = tuple[int, int]
# What stands between two words that only follow each other: white space, or a line end with the marks that carry a
# quotation, a comment or a notebook's cell on to the next line.
WORD_GAP = re.compile(
    r"""\s*
      | [ \t]*(?:\*/[ \t]*)?\n[\s>]*(?:(?://[/!]?|/\*+|\#+[:'|]?)[ \t]*|\*[ \t]+)?
      | [ \t]*(?:\\r)?\\n(?:",\s*")?[ >]*""",
    re.VERBOSE,
)
# What closes emphasis, a link or an element after its last word.
CLOSING_MARKUP = re.compile(
    r"(?:\s<[^<>]{1,500}>`_+|[*_`~]|\]\((?:[^()]|\([^()]*\))*+\)|\](?:\[[^\[\]]*\])?|</(?:a|b|i|em|strong)>)+"
)
NEXT_LINES = re.compile(r"\s*?^( *)\S.*(?:\n.*\S.*|\n(?:[ \t]*\n)*\1[ \t]+\S.*)*+", re.MULTILINE)


class Block(NamedTuple):
    text: Mapped
    kind: Kind


class Comment(NamedTuple):
    text: str
    start: int
    end: int


class String(NamedTuple):
    """The content of a quoted string, and how new text is written in it."""

    span: Span
    escape: Callable[[str], str]


class Cell(NamedTuple):
    """Of a notebook. Reports for people show its text, and not the file's."""

    number: int
    text: Mapped


class Sample(NamedTuple):
    """A block of code that says its language."""

    text: Mapped
    language: str


def edit_in(text: Mapped, span: Span, new: str, kind: EditKind) -> Edit:
    return Edit(*text.span(*span), new, kind)


@dataclass
class Parsed:
    blocks: list[Block] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    regions: list[Span] = field(default_factory=list)  # what `ignore-next` can mean: a paragraph, a list, a table
    pinned: list[Span] = field(default_factory=list)  # text that a link, an anchor or a table's layout depends on
    doubtful: list[Span] = field(default_factory=list)  # text that is checked, but may not be prose, so is never fixed
    cells: list[Cell] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)
    in_code: list[Span] = field(default_factory=list)  # the blocks that are strings, or comments in samples
    unseen: list[Span] = field(default_factory=list)  # neither prose nor code: drafts in comments, keys, formulas
    faults: list[Fault] = field(default_factory=list)  # that only the parser can see
    names: Callable[[], set[str]] = set  # in lower case, those that the file's own code uses
    strings: list[String] = field(default_factory=list)
    # Each gives something that no edit may change, beyond the blocks: the file's code, or the shape of its lists.
    invariants: list[Callable[[], object]] = field(default_factory=list)
    unbreakable: list[Span] = field(default_factory=list)  # lines that no comment may come between
    is_guessed: bool = False  # its parser gave up in part, so no edit can be shown to be harmless
    skipped: str = ""  # why the file holds no prose to check, such as "generated"

    def __getstate__(self) -> dict[str, object]:
        """Its parser's tree cannot go to another process, so what would be read from that on demand is read now."""
        state = vars(self) | {"names": partial(copy, self.names()), "invariants": []}
        try:
            with limits.limited():
                return state | {"invariants": [partial(copy, compute()) for compute in self.invariants]}
        except UncheckableError:
            return state | {"is_guessed": True}

    def embed(self, outer: Mapped, inner: "Parsed") -> None:
        """Add what was parsed from `outer.text`."""
        if not outer.text:
            return
        self.blocks += [block._replace(text=block.text.through(outer)) for block in inner.blocks]
        self.comments += [Comment(each.text, *outer.span(each.start, each.end)) for each in inner.comments]
        for own, theirs in (self.regions, inner.regions), (self.pinned, inner.pinned), (self.doubtful, inner.doubtful):
            own += [outer.span(*span) for span in theirs]
        self.strings += [String(outer.span(*each.span), each.escape) for each in inner.strings]
        self.invariants += inner.invariants
        self.samples += [Sample(each.text.through(outer), each.language) for each in inner.samples if each.text.text]
        for fault in inner.faults:
            (start, end), edit = outer.span(fault.start, fault.end), fault.edit
            moved = edit and edit_in(outer, (edit.start, edit.end), edit.new, edit.kind)
            self.faults.append(fault._replace(start=start, end=end, edit=moved))

    def add(self, text: Mapped, kind: Kind) -> None:
        if text.text.strip():
            self.blocks.append(Block(text, kind))
            if kind == "heading":
                self.pin(text)

    def add_in_code(self, blocks: list[Block]) -> None:
        """They are checked like comments, and are fixed only if that is asked for."""
        spans = [(text.starts[0], text.ends[-1]) for text, _ in blocks]
        self.blocks += [Block(text, "note" if kind == "note" else "label") for text, kind in blocks]
        self.in_code += spans
        self.doubtful += spans

    def fault(self, text: Mapped, span: Span, message: str, cut: Cut | None = None, unless_defined: str = "") -> None:
        """Of markup. The span and the cut that would mend it are places in `text`."""
        edit = cut and edit_in(text, cut[:2], cut[2], "markup")
        self.faults.append(Fault(*text.span(*span), "markup", message, edit, unless_defined))

    def pin(self, text: Mapped) -> None:
        if text.text:
            self.pinned.append((text.starts[0], text.ends[-1]))

    def doubt(self, text: Mapped) -> None:
        if text.text:
            self.doubtful.append((text.starts[0], text.ends[-1]))

    def quote(self, text: Mapped, escape: Callable[[str], str]) -> None:
        if text.text:
            self.strings.append(String((text.starts[0], text.ends[-1]), escape))

    def comment(self, text: Mapped) -> None:
        if "gptad-lint" in text.text.lower():
            self.comments.append(Comment(text.text, text.starts[0], text.ends[-1]))

    def add_regions_by_layout(self, source: str) -> None:
        """After each comment: the lines up to a blank one, with all that is indented under them."""
        for comment in self.comments:
            if match := NEXT_LINES.match(source, comment.end):
                self.regions.append((match.end(1), match.end()))
