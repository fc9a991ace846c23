"""One file's prose."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from gptad_lint.core.text import with_line_feeds
from gptad_lint.prose import language, limits, sentences
from gptad_lint.prose.blocks import Span
from gptad_lint.prose.formats import Format
from gptad_lint.prose.sentences import MappedSentence
from gptad_lint.prose.silence import Silence, silences


@dataclass(frozen=True)
class Document:
    source: str  # with LF line ends
    line_starts: list[int]
    sentences: list[MappedSentence]  # those in English
    foreign: int
    silences: list[Silence]
    pinned: list[Span]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def lines(self, sentence: MappedSentence) -> range:
        return range(self.position(sentence.text.starts[0])[0], self.position(sentence.text.ends[-1] - 1)[0] + 1)


def extract(text: str, form: Format) -> Document:
    source, parser = with_line_feeds(text), form.parser()
    with limits.limited():
        # An editor can put a no-break space after a list marker or a heading's hashes.
        parsed = parser.parse(source.replace("\u00a0", " ").replace("\u202f", " "), form.variant)
        silenced = silences(parsed, source)
    found = sorted((each for block in parsed.blocks for each in sentences.split(block)), key=lambda s: s.text.starts[0])
    kept = [each for each, keep in zip(found, language.in_english([s.text.text for s in found]), strict=True) if keep]
    line_starts = [0, *accumulate(len(line) + 1 for line in source.split("\n")[:-1])]
    return Document(source, line_starts, kept, len(found) - len(kept), silenced, parsed.pinned)
