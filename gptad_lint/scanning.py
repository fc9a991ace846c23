"""Scan many files, pooling their new sentences into full batches while holding only a few files in memory."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from gptad_lint.detectors import Verdict
from gptad_lint.engine import Engine, Job
from gptad_lint.errors import UncheckableError
from gptad_lint.files import decode
from gptad_lint.findings import Problem
from gptad_lint.project.cache import digest
from gptad_lint.prose.document import Document, extract
from gptad_lint.prose.sentences import Sentence
from gptad_lint.scans import Scan, assemble
from gptad_lint.sources import Source

MOST_WAITING = 2_000_000  # characters of parsed files


class Scanned(NamedTuple):
    source: Source
    content: bytes  # a digest of what was read
    scan: Scan
    unscored: list[str] | None = None  # where only changed lines count: the other sentences


class Waiting(NamedTuple):
    source: Source
    content: bytes
    document: Document
    sentences: list[Sentence]
    unscored: list[str] | None


def job(sentence: Sentence) -> Job:
    return sentence.text.text, sentence.scope


class Scanner:
    def __init__(self, engine: Engine, advance: Callable[[float], None]) -> None:
        """`advance` is told of each file done, or share of one."""
        self.engine, self.advance = engine, advance
        self.waiting: list[Waiting] = []
        self.verdicts: dict[Job, Verdict] = {}
        self.misses: dict[Job, None] = {}

    def start(self, source: Source) -> Scanned | None:
        """The file's scan if the cache has it. Otherwise the file joins those that wait for verdicts."""
        data, counts = source.read(), source.line_filter()
        content = digest(data)
        if not counts and (stored := self.engine.store.get(self.engine.key(source.syntax, content))):
            return Scanned(source, content, Scan.load(stored))
        document = extract(decode(data).text, source.syntax)
        sentences = [each for each in document.sentences if not counts or counts(document.lines(each))]
        unscored = (
            [each.text.text for each in document.sentences if not counts(document.lines(each))] if counts else None
        )
        self.waiting.append(Waiting(source, content, document, sentences, unscored))
        for each in map(job, sentences):
            if verdict := self.verdicts.get(each) or self.engine.recall(each):
                self.verdicts[each] = verdict
            else:
                self.misses[each] = None
        return None

    def finish(self) -> Iterator[Scanned]:
        waiting, verdicts, misses = self.waiting, self.verdicts, list(self.misses)
        self.waiting, self.verdicts, self.misses = [], {}, {}
        rounds = max(1, len(misses) // self.engine.appetite)
        for turn in range(rounds):
            if misses:
                verdicts |= self.engine.score(misses[len(misses) * turn // rounds : len(misses) * (turn + 1) // rounds])
            self.advance(len(waiting) / rounds)
        whole = {}
        for source, content, document, sentences, unscored in waiting:
            scan = assemble(document, sentences, [verdicts[job(each)] for each in sentences])
            if unscored is None:
                whole[self.engine.key(source.syntax, content)] = scan
            yield Scanned(source, content, scan, unscored)
        self.engine.store.put(whole)

    def scan(self, sources: Iterable[Source], unchecked: list[Problem]) -> Iterator[Scanned]:
        for source in sources:
            try:
                scanned = self.start(source)
            except UncheckableError as error:
                unchecked.append(Problem(source.name, str(error)))
                self.advance(1)
                continue
            held = sum(len(each.document.source) + 1000 for each in self.waiting)
            if scanned:
                self.advance(1)
                yield scanned
            elif len(self.misses) >= self.engine.appetite or held > MOST_WAITING:
                yield from self.finish()
        yield from self.finish()
