"""Scan many files, pooling their new sentences into full batches while holding only a few files in memory."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from gptad_lint.core.candidates import Sentence, Verdict
from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.files import digest
from gptad_lint.core.findings import Problem
from gptad_lint.lint.scans import Scan, assemble
from gptad_lint.lint.sources import Page, Source
from gptad_lint.lint.verdicts import Judge

MOST_WAITING = 2_000_000  # characters of parsed files


class Scanned(NamedTuple):
    source: Source
    content: bytes  # a digest of what was read
    scan: Scan
    unscored: list[str] | None = None  # where only changed lines count: the other sentences


class Scanner:
    def __init__(self, judge: Judge, advance: Callable[[float], None]) -> None:
        """`advance` is told of each file done, or share of one."""
        self.judge, self.advance = judge, advance
        self.waiting: list[tuple[Source, bytes, Page]] = []
        self.held = 0
        self.verdicts: dict[Sentence, Verdict | None] = {}
        self.misses: list[Sentence] = []

    def key(self, source: Source, content: bytes) -> bytes:
        return self.judge.key(self.judge.readers.parsing_version, source.form, content)

    def start(self, source: Source) -> Scanned | None:
        """The file's scan if the cache has it. Otherwise the file joins those that wait for verdicts."""
        data = source.read()
        content = digest(data)
        if source.lines is None and (scan := self.judge.store.get(self.key(source, content), Scan)):
            return Scanned(source, content, scan)
        page = source.page(data)
        self.waiting.append((source, content, page))
        self.held += len(page.document.source) + 1000
        for sentence in (each.unmapped for each in page.sentences):
            if sentence not in self.verdicts:
                self.verdicts[sentence] = self.judge.recall(sentence)
                self.misses += [sentence] * (self.verdicts[sentence] is None)
        return None

    def finish(self) -> Iterator[Scanned]:
        waiting, misses = self.waiting, self.misses
        verdicts = {sentence: verdict for sentence, verdict in self.verdicts.items() if verdict}
        self.waiting, self.held, self.verdicts, self.misses = [], 0, {}, []
        rounds = max(1, len(misses) // self.judge.appetite)
        for turn in range(rounds):
            if misses:
                verdicts |= self.judge.score(misses[len(misses) * turn // rounds : len(misses) * (turn + 1) // rounds])
            self.advance(len(waiting) / rounds)
        whole = {}
        for source, content, page in waiting:
            scan = assemble(page, [verdicts[each.unmapped] for each in page.sentences])
            if page.unscored is None:
                whole[self.key(source, content)] = scan
            yield Scanned(source, content, scan, page.unscored)
        self.judge.store.put(whole)

    def scan(self, sources: Iterable[Source], unchecked: list[Problem]) -> Iterator[Scanned]:
        for source in sources:
            try:
                scanned = self.start(source)
            except UncheckableError as error:
                unchecked.append(Problem(source.name, str(error)))
                self.advance(1)
                continue
            if scanned:
                self.advance(1)
                yield scanned
            elif len(self.misses) >= self.judge.appetite or self.held > MOST_WAITING:
                yield from self.finish()
        yield from self.finish()
