"""One file's prose."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from gptad_lint.core.text import with_line_feeds
from gptad_lint.prose import changelogs, front_matter, language, limits, sentences
from gptad_lint.prose.blocks import Parsed, Span
from gptad_lint.prose.formats import Format
from gptad_lint.prose.mapped import line_starts
from gptad_lint.prose.mentions import mentions, verbatim_lines
from gptad_lint.prose.sentences import MappedSentence
from gptad_lint.prose.silence import Silence, silences

WHOLE_NAME = re.compile(r"(?<![\w/-])[A-Za-z]\w*+(?:-\w++)*+(?!/)")  # and no part of a path


@dataclass(frozen=True)
class Document:
    source: str  # with LF line ends
    form: Format
    parsed: Parsed
    silences: list[Silence]
    sentences: list[MappedSentence] = field(default_factory=list)  # those in English
    foreign: int = 0

    @cached_property
    def line_starts(self) -> list[int]:
        return line_starts(self.source)[:-1]

    @cached_property
    def pinned(self) -> bytearray:
        """For each character, whether a link, an anchor or a table's layout depends on it."""
        return self.mask(self.parsed.pinned)

    @cached_property
    def doubtful(self) -> bytearray:
        """For each character, whether it may be something other than the author's own prose."""
        mentioned = (span for block in self.parsed.blocks for span in mentions(block))
        return self.mask([*self.parsed.doubtful, *mentioned, *verbatim_lines(self.source)])

    @cached_property
    def in_code(self) -> bytearray:
        """For each character, whether it is prose that stands in code."""
        return self.mask(self.parsed.in_code)

    @cached_property
    def names(self) -> set[str]:
        return self.parsed.names()

    @cached_property
    def words_in_code(self) -> set[str]:
        """Those that stand outside its prose, as in a sample or a link's address, in their own letter case."""
        is_prose = bytearray(len(self.source))
        for text, _ in self.parsed.blocks:
            for char, start in zip(text.text, text.starts, strict=True):
                is_prose[start] |= char.isalpha()
        return {word[0] for word in WHOLE_NAME.finditer(self.source) if not is_prose[word.start()]}

    @cached_property
    def names_in_samples(self) -> set[str]:
        return {word.lower() for word in self.words_in_code}

    @property
    def text(self) -> str:
        """All that someone wrote, which in a notebook leaves out the outputs."""
        return "\n".join(cell.text.text for cell in self.parsed.cells) if self.parsed.cells else self.source

    def is_terse(self, sentence: MappedSentence) -> bool:
        return self.form.is_terse or sentence.in_code

    def mask(self, spans: Iterable[Span]) -> bytearray:
        found, done = bytearray(len(self.source)), 0
        for start, end in sorted(spans):
            start, done = max(start, done), max(done, min(end, len(found)))
            found[start:done] = b"\1" * (done - start)
        return found

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        return self.line_starts[line - 1] + column - 1

    def byte_column(self, offset: int) -> int:
        column = self.position(offset)[1]
        return column if self.source.isascii() else len(self.source[offset - column + 1 : offset].encode()) + 1

    def lines(self, sentence: MappedSentence) -> range:
        return range(self.position(sentence.text.starts[0])[0], self.position(sentence.text.ends[-1] - 1)[0] + 1)


def parse(text: str, form: Format) -> Document:
    """Its blocks, not yet split into sentences."""
    source, parser = with_line_feeds(text), form.parser()
    with limits.limited():
        # An editor can put a no-break space after a list marker or a heading's hashes.
        spaced, front = source.replace("\u00a0", " ").replace("\u202f", " "), Parsed()
        parsed = parser.parse(front_matter.take(spaced, front) if form.has_front_matter else spaced, form.variant)
        if not parsed.skipped:
            form.read_code(parsed)
            parsed.blocks[:0] = front.blocks
            parsed.doubtful += front.doubtful
            parsed.strings += front.strings
            parsed.invariants += front.invariants
        return Document(source, form, parsed, silences(parsed, source, form.is_code))


def extract(text: str, form: Format) -> Document:
    document = parse(text, form)
    in_code = document.in_code
    found = [
        each for block in document.parsed.blocks for each in sentences.split(block, bool(in_code[block.text.starts[0]]))
    ]
    if changelogs.is_changelog(document.source, document.parsed.blocks):
        found = [sentences.as_an_entry(each) for each in found]
    found.sort(key=lambda each: each.text.starts[0])
    kept = [each for each, keep in zip(found, language.in_english([s.text.text for s in found]), strict=True) if keep]
    return replace(document, sentences=kept, foreign=len(found) - len(kept))
