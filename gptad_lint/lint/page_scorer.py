"""Score many files, pooling their new sentences into full batches while holding only a few files in memory."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from gptad_lint.core.candidates import Detection, Sentence
from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.files import digest
from gptad_lint.core.findings import Problem
from gptad_lint.lint.cached_detector import CachedDetector
from gptad_lint.lint.page_result import PageResult, assemble
from gptad_lint.lint.sources import Page, Source

MOST_WAITING = 2_000_000  # characters of parsed files


class ScoredPage(NamedTuple):
    source: Source
    content: bytes  # a digest of what was read
    result: PageResult
    unscored: list[str] | None = None  # where only changed lines count: the other sentences


class PageScorer:
    def __init__(self, detector: CachedDetector, advance: Callable[[float], None]) -> None:
        """`advance` is told of each file done, or share of one."""
        self.detector, self.advance = detector, advance
        self.waiting: list[tuple[Source, bytes, Page]] = []
        self.held = 0
        self.detections: dict[Sentence, Detection | None] = {}
        self.misses: list[Sentence] = []

    def key(self, source: Source, content: bytes) -> bytes:
        return self.detector.key(self.detector.pipelines.parsing_version, source.form, content)

    def start(self, source: Source) -> ScoredPage | None:
        """The file's result if the cache has it. Otherwise the file joins those that wait for detections."""
        data = source.read()
        content = digest(data)
        if source.lines is None and (result := self.detector.store.get(self.key(source, content), PageResult)):
            return ScoredPage(source, content, result)
        page = source.page(data)
        self.waiting.append((source, content, page))
        self.held += len(page.document.source) + 1000
        for sentence in (each.unmapped for each in page.sentences):
            if sentence not in self.detections:
                self.detections[sentence] = self.detector.cached(sentence)
                self.misses += [sentence] * (self.detections[sentence] is None)
        return None

    def finish(self) -> Iterator[ScoredPage]:
        waiting, misses = self.waiting, self.misses
        detections = {sentence: detection for sentence, detection in self.detections.items() if detection}
        self.waiting, self.held, self.detections, self.misses = [], 0, {}, []
        rounds = max(1, len(misses) // self.detector.batch_size)
        for turn in range(rounds):
            if misses:
                detections |= self.detector.detect(
                    misses[len(misses) * turn // rounds : len(misses) * (turn + 1) // rounds]
                )
            self.advance(len(waiting) / rounds)
        whole = {}
        for source, content, page in waiting:
            result = assemble(page, [detections[each.unmapped] for each in page.sentences])
            if page.unscored is None:
                whole[self.key(source, content)] = result
            yield ScoredPage(source, content, result, page.unscored)
        self.detector.store.put(whole)

    def score(self, sources: Iterable[Source], unchecked: list[Problem]) -> Iterator[ScoredPage]:
        for source in sources:
            try:
                scored = self.start(source)
            except UncheckableError as error:
                unchecked.append(Problem(source.name, str(error)))
                self.advance(1)
                continue
            if scored:
                self.advance(1)
                yield scored
            elif len(self.misses) >= self.detector.batch_size or self.held > MOST_WAITING:
                yield from self.finish()
        yield from self.finish()
