"""What the linter reports."""

from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from gptad_lint.core.candidates import TokenScore
from gptad_lint.core.rules import Severity


class Token(NamedTuple):
    text: str
    score: float


# What an edit changes. A "comment" is a whole new line that holds a silencing comment.
EditKind = Literal["prose", "comment", "code", "markup"]


class Edit(NamedTuple):
    """Characters `start` to `end` of a file, counted with LF line ends, should read as `new`. That is not escaped."""

    start: int
    end: int
    new: str
    kind: EditKind = "prose"


class Fault(NamedTuple):
    """What is wrong with characters `start` to `end` of a file, where those need be part of no sentence."""

    start: int
    end: int
    selector: str
    message: str
    edit: Edit | None = None
    unless_defined: str = ""  # a name that the project's source may give a meaning, and so excuse
    confidence: float = 1.0


class InCell(Struct, frozen=True, array_like=True):
    """A finding as it stands in its notebook's cell."""

    number: int
    line: int
    text: str
    suggestion: str | None
    before: str
    after: str


class Finding(Struct, frozen=True, array_like=True):
    """Lines and columns count from 1, in code points. The end is exclusive."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    rule: str
    message: str
    text: str
    suggestion: str | None = None
    score: float = 1.0
    sentence: str = ""
    fixable: bool = False  # whether `--fix` applies the suggestion
    before: str = ""  # the source on the finding's lines, on either side of its text
    after: str = ""
    context: str = ""  # the words around it, by which it is known once accepted
    pinned: bool = False  # whether a link, an anchor or a table's layout depends on the text
    offset: int = 0  # where in the sentence it starts
    byte_columns: tuple[int, int] = (1, 1)  # `column` and `end_column`, in UTF-8
    cell: InCell | None = None
    token_scores: tuple[TokenScore, ...] = ()
    start: int = 0  # where in the file it starts, counted as for an edit
    edit: Edit | None = None  # the change inside `text` that gives `suggestion`
    severity: Severity = "error"
    is_unsafe: bool = False  # whether only --unsafe-fixes would apply it
    in_code: bool = False  # whether it stands in a sample, in inline code or in a string

    @property
    def place(self) -> tuple[int, int, int, int]:
        return self.line, self.column, self.end_line, self.end_column

    @property
    def word(self) -> str | None:
        """The word that would end this finding if it were among the project's own."""
        is_word = (
            self.rule in ("spelling", "unlikely-word", "name-case", "capital") and self.text.replace("'", "").isalpha()
        )
        return self.text if is_word or self.rule in ("identifier", "code-spelling") else None

    @property
    def tokens(self) -> list[Token]:
        return [Token(self.sentence[token.start : token.end], token.score) for token in self.token_scores]


class Problem(NamedTuple):
    path: str
    reason: str


class Outcome(Struct):
    findings: list[Finding] = []
    fixed: list[Finding] = []
    unchecked: list[Problem] = []
    skipped: list[Problem] = []  # passed over without failing the run
    files: int = 0
    sentences: int = 0
    not_english: int = 0
    accepted: int = 0
    scored: int = 0  # sentences that were not in the cache
    device: str | None = None
    root: Path | None = None  # the top of the repository that holds the working directory
    patch: bytes = b""  # where fixes were asked for as a patch, and not written
    recorded_in: list[Path] = []  # the files of accepted findings that were written
    strict: bool = False  # whether warnings fail the run too

    @property
    def errors(self) -> int:
        return sum(finding.severity == "error" for finding in self.findings)

    @property
    def exit_code(self) -> int:
        return 2 if self.unchecked else int(bool(self.errors or (self.strict and self.findings)))
