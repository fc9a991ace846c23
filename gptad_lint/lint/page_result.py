"""All that can be said of a file from its content alone. This is what the cache keeps for a file."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from gptad_lint.core.candidates import Candidate, Detection
from gptad_lint.core.findings import Finding, InCell
from gptad_lint.core.rules import UNUSED_COMMENT
from gptad_lint.core.text import other_number, units
from gptad_lint.detectors.style import names_in
from gptad_lint.lint.locate import Placer
from gptad_lint.lint.sources import Page
from gptad_lint.project import words
from gptad_lint.prose import certainty, structure
from gptad_lint.prose.document import Document
from gptad_lint.prose.escapes import unescaped
from gptad_lint.prose.language import ordinary_words
from gptad_lint.prose.mapped import Cut, Mapped
from gptad_lint.prose.sentences import MappedSentence

EXCERPT = 300  # characters on either side


class PageResult(Struct, array_like=True):
    sentences: int
    not_english: int
    skipped: str = ""
    detections: list[Detection] = []  # those with a candidate
    findings: list[Finding] = []  # one for each of their candidates, still without what depends on the project
    own_uses: dict[str, int] = {}  # how often this file has each word that bears on a candidate
    names: list[str] = []  # the words whose letter case may be a slip
    sketch: list[int] = []  # by which copies of this file are known
    comments: list[Finding] = []  # what to report of each silencing comment, if it silences nothing
    silenced_by: dict[int, list[int]] = {}  # from the index of a finding to those of comments


def excerpt(text: str, start: int, end: int) -> dict[str, str]:
    before, after = text[max(0, start - EXCERPT) : start], text[end : end + EXCERPT]
    return {"text": text[start:end], "before": before.rpartition("\n")[2], "after": after.partition("\n")[0]}


def in_cell(document: Document, start: int, end: int, suggestion: str | None) -> InCell | None:
    if not (cells := document.parsed.cells):
        return None
    number, text = cells[bisect_right(cells, start, key=lambda cell: cell.text.starts[0]) - 1]
    first, last = bisect_left(text.starts, start), bisect_right(text.ends, end)
    shown = suggestion and unescaped(Mapped.at(suggestion)).text
    return InCell(number, text.text.count("\n", 0, first) + 1, suggestion=shown, **excerpt(text.text, first, last))


def finding_at(document: Document, cut: tuple[int, int, str | None], rule: str, message: str) -> Finding:
    start, end, suggestion = cut
    place, quoted = (*document.position(start), *document.position(end)), excerpt(document.source, start, end)
    found = Finding("", *place, rule, message, quoted["text"], suggestion, cell=in_cell(document, *cut))
    columns = document.byte_column(start), document.byte_column(end)
    return replace(found, before=quoted["before"], after=quoted["after"], byte_columns=columns)


class Assembler:
    def __init__(self, page: Page) -> None:
        self.document, self.result = (
            page.document,
            PageResult(len(page.sentences), page.document.foreign, page.document.parsed.skipped),
        )
        spans = sorted({silence.comment for silence in self.document.silences})
        self.comments = {span: index for index, span in enumerate(spans)}
        self.fixes: dict[Cut, int] = {}  # each with the index of its finding
        for span in spans:
            unused = finding_at(self.document, (*span, None), UNUSED_COMMENT, "This comment silences nothing.")
            self.result.comments.append(replace(unused, sentence=unused.text))

    def is_own_name(self, sentence: str, candidate: Candidate) -> bool:
        word = sentence[candidate.start : candidate.end].lower().removesuffix("'s")
        return candidate.rule == "spelling" and not self.document.names.isdisjoint((word, word.removesuffix("s")))

    def add(self, sentence: MappedSentence, detection: Detection) -> None:
        document, result, placer = self.document, self.result, Placer(sentence.text, self.document.source)
        excused = placer.is_explained_by_markup, placer.is_at_a_title, partial(self.is_own_name, detection.sentence)
        candidates = tuple(each for each in detection.candidates if not any(excuse(each) for excuse in excused))
        result.detections.append(replace(detection, candidates=candidates))
        for candidate in candidates:
            start, end, suggestion = placer.spot(candidate)
            covering = (each for each in document.silences if each.span[0] <= start < each.span[1])
            if silenced_by := [self.comments[each.comment] for each in covering if each.rule == candidate.rule]:
                result.silenced_by[len(result.findings)] = silenced_by
            cut = start, end, suggestion or ""
            if candidate.fix_safety and placer.is_one_run(candidate) and certainty.may_edit(document, sentence, cut):
                self.fixes[cut] = len(result.findings)
            found = finding_at(document, (start, end, suggestion), candidate.rule, candidate.message)
            context, pinned = placer.context(candidate), any(document.pinned[start:end])
            result.findings.append(replace(found, context=context, pinned=pinned))

    def finish(self) -> PageResult:
        result = self.result
        for cut in structure.harmless(self.document, list(self.fixes)):
            result.findings[self.fixes[cut]] = replace(result.findings[self.fixes[cut]], fixable=True)
        candidates = [each for detection in result.detections for each in detection.candidates if each.word]
        others = {other_number(each.word) for each in candidates if each.fix_safety == "only"}
        if asked := {word for each in candidates for word in (each.word, each.kin) if word} | others:
            own = words.split(self.document.text.encode("ascii", "replace"))
            counts = words.count(own)
            result.own_uses, result.sketch = {word: counts[word.encode()] for word in asked}, sorted(words.sketch(own))
        return result


def assemble(page: Page, detections: Sequence[Detection]) -> PageResult:
    assembler = Assembler(page)
    for sentence, detection in zip(page.sentences, detections, strict=True):
        if detection.candidates:
            assembler.add(sentence, detection)
    names = (name.text for each in page.sentences for name in names_in(each.unmapped, units(each.text.text)))
    return replace(assembler.finish(), names=sorted({name for name in names if name.lower() not in ordinary_words()}))
