"""What the linter reports."""

from dataclasses import dataclass, field
from typing import NamedTuple

RULES = {
    "spelling": "A misspelled word",
    "repeated-word": "A word or phrase typed twice",
    "word-form": "The wrong form of a word: number, tense or agreement",
    "wrong-word": "A real word where a similar one is meant",
    "article": 'The wrong one of "a" and "an"',
    "missing-word": "A small word left out",
    "extra-word": "A word left over",
    "word-order": "Two words the wrong way round",
    "unlikely-word": "A word that the model finds improbable, with no repair to offer",
}
UNUSED_COMMENT = "unused-comment"
Shade = tuple[int, int, float]  # a span of a sentence, and how suspect it is, from 0 to 1


class Place(NamedTuple):
    """Counted from 1, in code points. The end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int


class Excerpt(NamedTuple):
    """The source on a finding's lines, before and after its text."""

    before: str
    after: str


class Finding(NamedTuple):
    path: str
    place: Place
    rule: str
    message: str
    text: str
    suggestion: str | None
    score: float
    sentence: str
    excerpt: Excerpt
    context: str = ""  # the words around it, by which it is known once accepted
    safe: bool = False  # whether `--fix` applies the suggestion
    pinned: bool = False  # whether a link, an anchor or a table's layout depends on the text
    shades: tuple[Shade, ...] = ()


class Problem(NamedTuple):
    path: str
    reason: str


@dataclass
class Outcome:
    findings: list[Finding] = field(default_factory=list)
    fixed: list[Finding] = field(default_factory=list)
    unchecked: list[Problem] = field(default_factory=list)
    skipped: list[Problem] = field(default_factory=list)  # named on the command line, but excluded or not prose
    files: int = 0
    sentences: int = 0
    not_english: int = 0
    accepted: int = 0
    scored: int = 0  # sentences that were not in the cache
    device: str | None = None

    @property
    def exit_code(self) -> int:
        return 2 if self.unchecked else int(bool(self.findings))
