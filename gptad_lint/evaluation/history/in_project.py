"""Score sentences of old versions of a project's files, with the vocabulary and settings that it has now."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.errors import LintError
from gptad_lint.core.findings import Finding, Outcome
from gptad_lint.core.rules import WORDS
from gptad_lint.core.text import units
from gptad_lint.evaluation.history.mining import Version
from gptad_lint.evaluation.history.word_fixes import WordFix
from gptad_lint.lint.assembler import assemble
from gptad_lint.lint.page_scorer import ScoredPage
from gptad_lint.lint.run import Run
from gptad_lint.lint.sources import Page, Source
from gptad_lint.project.settings import Choices

LEAST_CONFIDENCE = 0.1  # that is scored, so that --tune has room to lower the threshold


class LenientRun(Run):
    """It finds what is under each file's threshold too."""

    def own_threshold(self, source: Source) -> float:
        return self.limits_for(super().choices(source)).profile.thresholds("sentence")["threshold"]

    def choices(self, source: Source) -> Choices:
        return super().choices(source)._replace(threshold=min(LEAST_CONFIDENCE, self.own_threshold(source)))


class Wanted(NamedTuple):
    path: Path
    version: Version
    fix: WordFix | None  # None in a mended sentence


class Scored(NamedTuple):
    page: ScoredPage
    place: tuple[int, int] | None  # the characters of the sentence at which a finding catches its error


def place_of(fix: WordFix, sentence: str) -> tuple[int, int]:
    """With a unit on each side, since an error can often be mended from either end."""
    found = units(sentence)
    start = max((unit.start for unit in found if unit.end <= fix.start), default=0)
    end = min((unit.end for unit in found if unit.start >= fix.end), default=len(sentence))
    return start, end


def score(run: Run, wanted: Sequence[Wanted]) -> list[Scored]:
    """The results are small, so the documents need not be kept."""
    sources = [Source(each.path, each.version.document.form) for each in wanted]
    detectors = [run.detector(run.choices(source)) for source in sources]
    detections = {}
    for detector in dict.fromkeys(detectors):
        own = {
            each.version.sentence.unmapped: None for each, its in zip(wanted, detectors, strict=True) if its is detector
        }
        cached = {sentence: detection for sentence in own if (detection := detector.cached(sentence))}
        misses = [sentence for sentence in own if sentence not in cached]
        detections[detector] = cached | (detector.submit(misses)() if misses else {})
    scored = []
    for (_, version, fix), source, detector in zip(wanted, sources, detectors, strict=True):
        page = Page(source.name, version.document, [version.sentence])
        result = assemble(page, [detections[detector][version.sentence.unmapped]], with_suggestions=False)
        scored.append(Scored(ScoredPage(source, b"", result), fix and place_of(fix, version.text)))
    return scored


def is_at(finding: Finding, place: tuple[int, int] | None) -> bool:
    if not place:
        return True
    start, end = place
    return finding.offset < end and finding.offset + max(1, len(finding.text)) > start


def confidences(run: Run, scored: Sequence[Scored]) -> list[float]:
    """For each sentence, that of its best finding: at its error, or anywhere in a mended one."""
    outcome = Outcome()
    pages = run.select([each.page for each in scored], outcome, with_style=False)
    if outcome.unchecked:
        raise LintError("{}: {}".format(*outcome.unchecked[0]))
    return [
        max((found.score for found in page.findings if found.rule in WORDS and is_at(found, each.place)), default=0)
        for page, each in zip(pages, scored, strict=True)
    ]
