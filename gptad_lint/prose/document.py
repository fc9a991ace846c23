"""One file's prose, within limits on time and depth."""

import _thread
import signal
import threading
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate

from gptad_lint.errors import UncheckableError
from gptad_lint.prose import language, plain, sentences
from gptad_lint.prose.blocks import Parsed, Span
from gptad_lint.prose.sentences import Sentence
from gptad_lint.prose.silence import Silence, silences

PARSE_SECONDS = 15


@dataclass(frozen=True)
class Document:
    source: str  # with LF line ends
    line_starts: list[int]
    sentences: list[Sentence]  # those in English
    foreign: int
    silences: list[Silence]
    pinned: list[Span]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def lines(self, sentence: Sentence) -> range:
        return range(self.position(sentence.text.starts[0])[0], self.position(sentence.text.ends[-1] - 1)[0] + 1)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    def expire(*_: object) -> None:
        raise UncheckableError(f"took more than {seconds:g} seconds to parse")

    # A real alarm can stop a regular expression too. Windows has none, so there a thread stands in.
    number = getattr(signal, "SIGALRM", signal.SIGTERM)
    previous = signal.signal(number, expire)
    timer = threading.Timer(seconds, _thread.interrupt_main, [number])
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_REAL, seconds)
    else:
        timer.start()
    try:
        yield
    finally:
        if hasattr(signal, "setitimer"):
            signal.setitimer(signal.ITIMER_REAL, 0)
        timer.cancel()
        signal.signal(number, previous)


def parse(source: str, syntax: str) -> Parsed:
    """Each parser is imported only for a file that needs it."""
    if syntax in ("markdown", "mdx"):
        from gptad_lint.prose import markdown

        return markdown.parse(source, mdx=syntax == "mdx")
    if syntax == "rst":
        from gptad_lint.prose import rst

        return rst.parse(source)
    if syntax.startswith("commit "):  # followed by git's comment character
        return plain.parse_commit_message(source, syntax.removeprefix("commit "))
    return plain.parse(source)


def with_line_feeds(text: str) -> str:
    """Lines and columns stay as they were."""
    return text.replace("\r\n", "\n").replace("\r", " " if "\n" in text else "\n")


def extract(text: str, syntax: str) -> Document:
    source = with_line_feeds(text)
    try:
        with time_limit(PARSE_SECONDS):
            # An editor can put a no-break space after a list marker or a heading's hashes.
            parsed = parse(source.replace("\u00a0", " ").replace("\u202f", " "), syntax)
            silenced = silences(parsed, source)
    except RecursionError:
        raise UncheckableError("nested too deeply to parse") from None
    found = sorted((each for block in parsed.blocks for each in sentences.split(block)), key=lambda s: s.text.starts[0])
    kept = [each for each, keep in zip(found, language.in_english([s.text.text for s in found]), strict=True) if keep]
    line_starts = [0, *accumulate(len(line) + 1 for line in source.split("\n")[:-1])]
    return Document(source, line_starts, kept, len(found) - len(kept), silenced, parsed.pinned)
