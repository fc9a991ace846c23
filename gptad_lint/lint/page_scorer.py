"""Score many files, pooling their new sentences into full batches while holding only a few files in memory."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from gptad_lint.core.candidates import Detection, Sentence
from gptad_lint.core.errors import UncheckableError, contained
from gptad_lint.core.files import digest
from gptad_lint.core.findings import Fault, Problem
from gptad_lint.core.names import Suspect
from gptad_lint.core.workers import Job, Workers
from gptad_lint.lint.cached_detector import CachedDetector, Pending
from gptad_lint.lint.page_result import PageResult
from gptad_lint.lint.sources import Page, Source

MOST_WAITING = 1_000_000  # characters of parsed files that are held at once, since each takes about 50 bytes
PAGE_OVERHEAD = 1000  # characters that even an empty file counts for


class ScoredPage(NamedTuple):
    source: Source
    content: bytes  # a digest of what was read
    result: PageResult
    unscored: list[str] | None = None  # where only changed lines count: the other sentences


class ByRules(NamedTuple):
    detections: list[Detection]  # one for each sentence
    faults: list[Fault]
    suspects: list[Suspect]


class Pool:
    """Parsed files that wait for the detections of their new sentences."""

    def __init__(self) -> None:
        self.pages: list[tuple[Source, bytes, Page]] = []
        self.held = 0  # characters
        self.detections: dict[Sentence, Detection] = {}
        self.misses: dict[Sentence, None] = {}  # in order, and each once
        self.borrowed: set[Sentence] = set()  # misses that the pool before it has asked for
        self.batches: list[Pending] = []


class PageScorer:
    """While the model works on one pool, the files of the one before it are finished, and the next are parsed."""

    def __init__(self, detector: CachedDetector, advance: Callable[[float], None]) -> None:
        """`advance` is told of each file done, or share of one."""
        self.detector, self.advance = detector, advance
        self.scored: list[ScoredPage] = []
        self.unchecked: list[Problem] = []
        self.filling, self.sent = Pool(), Pool()

    def key(self, source: Source, content: bytes) -> bytes:
        return self.detector.key(self.detector.pipelines.parsing_version, source.form, content)

    def uncached(self, sources: Iterable[Source]) -> Iterator[Job[tuple[Source, bytes], Page]]:
        """The parsing of each file whose result the cache lacks, with the digest of what was read."""
        for source in sources:
            with source.noting_faults(self.unchecked):
                content = digest(data := source.read())
                is_whole = source.lines is None
                result = self.detector.store.get(self.key(source, content), PageResult) if is_whole else None
                if not result:
                    yield Job((source, content), source.parsing(data), len(data))
                    continue
                self.scored.append(ScoredPage(source, content, result))
            self.advance(1)

    def add(self, source: Source, content: bytes, page: Page) -> None:
        """It joins the files that wait for detections."""
        pool = self.filling
        pool.pages.append((source, content, page))
        pool.held += len(page.document.source) + PAGE_OVERHEAD
        for sentence in (each.unmapped for each in page.sentences):
            if sentence in pool.detections or sentence in pool.misses:
                continue
            if sentence in self.sent.misses:
                pool.borrowed.add(sentence)
            elif detection := self.detector.cached(sentence):
                pool.detections[sentence] = detection
            else:
                pool.misses[sentence] = None

    def send(self, pool: Pool) -> None:
        """In batches of even size. The sentences of one that fails are tried again, a page at a time."""
        misses = list(pool.misses)
        batches = max(1, len(misses) // self.detector.batch_size)
        for number in range(batches if misses else 0):
            batch = misses[len(misses) * number // batches : len(misses) * (number + 1) // batches]
            with suppress(UncheckableError), contained():
                pool.batches.append(self.detector.submit(batch))

    def receive(self, pool: Pool) -> None:
        for pending in pool.batches:
            with suppress(UncheckableError), contained():
                pool.detections |= pending()
            self.advance(len(pool.pages) / len(pool.batches))
        if not pool.batches:
            self.advance(len(pool.pages))

    def by_rules(self, page: Page) -> ByRules:
        if "punctuation" not in self.detector.detector.RULES:  # the paper's detectors stay as the paper has them
            return ByRules([Detection()] * len(page.sentences), [], [])
        from gptad_lint import checks
        from gptad_lint.checks import code

        suspects = [] if page.document.parsed.skipped else code.suspects(page.document)
        return ByRules(checks.of_sentences(page.document, page.sentences), checks.of_parser(page.document), suspects)

    def result_of(self, source: Source, page: Page, ruled: ByRules, known: dict[Sentence, Detection]) -> PageResult:
        from gptad_lint.lint.assembler import assemble

        sentences = [each.unmapped for each in page.sentences]
        if left := [sentence for sentence in sentences if sentence not in known]:
            known |= self.detector.submit(left)()
        detections = [known[sentence] for sentence in sentences]
        result = assemble(page, detections, ruled.detections, faults=ruled.faults, lines=source.lines)
        return replace(result, suspects=ruled.suspects)

    def finish(self, pool: Pool) -> None:
        """The rules that need no model run first, while the model is still at work."""
        waiting, scored = [], []
        for source, content, page in pool.pages:
            with source.noting_faults(self.unchecked):
                waiting.append((source, content, page, self.by_rules(page)))
        self.receive(pool)
        for source, content, page, ruled in waiting:
            with source.noting_faults(self.unchecked):
                result = self.result_of(source, page, ruled, pool.detections)
                scored.append(ScoredPage(source, content, result, page.unscored))
        whole = (each for each in scored if each.source.lines is None)
        self.detector.store.put({self.key(each.source, each.content): each.result for each in whole})
        self.scored += scored

    def move_on(self) -> None:
        earlier, self.sent, self.filling = self.sent, self.filling, Pool()
        self.send(self.sent)
        self.finish(earlier)
        self.sent.detections |= {
            each: earlier.detections[each] for each in self.sent.borrowed & earlier.detections.keys()
        }

    def score(self, sources: Iterable[Source], workers: Workers, meanwhile: Callable[[Source], None]) -> None:
        """Each joins `scored` or `unchecked`. `meanwhile` is told of the latest whenever the model has a full pool."""
        for (source, content), parse in workers.map(self.uncached(sources)):
            page = None
            with source.noting_faults(self.unchecked):
                page = parse()
            if not page:
                self.advance(1)
                continue
            self.add(source, content, page)
            if len(self.filling.misses) >= self.detector.batch_size or self.filling.held > MOST_WAITING:
                self.move_on()
                if len(self.sent.misses) >= self.detector.batch_size:
                    meanwhile(source)
        self.move_on()
        self.finish(self.sent)
