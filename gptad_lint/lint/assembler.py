"""Place a file's candidates and faults in its source, to make its result. A run with nothing new needs none of this."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gptad_lint.core.candidates import Candidate, Detection
from gptad_lint.core.findings import Edit, Fault, Finding, InCell
from gptad_lint.core.rules import IN_CODE, MECHANICS, STYLE, UNUSED_COMMENT, selector_of
from gptad_lint.core.text import other_number
from gptad_lint.detectors.style import headings, names_in, start_of_wording
from gptad_lint.lint.locate import Placer, Spot
from gptad_lint.lint.page_result import PageResult, lacking_an_article
from gptad_lint.lint.sources import Page
from gptad_lint.project import bare_names, words
from gptad_lint.prose import certainty, gate
from gptad_lint.prose.document import Document
from gptad_lint.prose.escapes import unescaped
from gptad_lint.prose.mapped import Mapped
from gptad_lint.prose.sentences import MappedSentence

if TYPE_CHECKING:
    from gptad_lint.project.changes import Lines

EXCERPT = 300  # characters on either side


def excerpt(text: str, start: int, end: int) -> dict[str, str]:
    before, after = text[max(0, start - EXCERPT) : start], text[end : end + EXCERPT]
    return {"text": text[start:end], "before": before.rpartition("\n")[2], "after": after.partition("\n")[0]}


def in_cell(document: Document, start: int, end: int) -> InCell | None:
    if not (cells := document.parsed.cells):
        return None
    number, text = cells[bisect_right(cells, start, key=lambda cell: cell.text.starts[0]) - 1]
    first, last = bisect_left(text.starts, start), bisect_right(text.ends, end)
    return InCell(number, text.text.count("\n", 0, first) + 1, suggestion=None, **excerpt(text.text, first, last))


def finding_at(document: Document, start: int, end: int, rule: str, message: str) -> Finding:
    place, quoted = (*document.position(start), *document.position(end)), excerpt(document.source, start, end)
    found = Finding("", *place, rule, message, quoted["text"], cell=in_cell(document, start, end))
    columns = document.byte_column(start), document.byte_column(end)
    return replace(found, before=quoted["before"], after=quoted["after"], byte_columns=columns, start=start)


def with_suggestion(finding: Finding, approved: dict[Edit, str]) -> Finding:
    """A finding keeps its edit only if the gate has approved it."""
    if not (edit := finding.edit) or edit not in approved:
        return replace(finding, edit=None, suggestion=None, fixable=False)
    suggestion = finding.text[: edit.start - finding.start] + approved[edit] + finding.text[edit.end - finding.start :]
    cell = finding.cell and replace(finding.cell, suggestion=unescaped(Mapped.at(suggestion)).text)
    return replace(finding, suggestion=suggestion, cell=cell)


class Assembler:
    def __init__(self, page: Page, lines: "Lines | None" = None) -> None:
        """`lines` are those that count, where not all do."""
        self.document, self.lines = page.document, lines
        self.result = PageResult(len(page.sentences), page.document.foreign, page.document.parsed.skipped)
        spans = sorted({silence.comment for silence in self.document.silences})
        self.comments = {span: index for index, span in enumerate(spans)}
        for span in spans:
            unused = finding_at(self.document, *span, UNUSED_COMMENT, "This comment silences nothing.")
            self.result.comments.append(replace(unused, sentence=unused.text))

    def counts(self, start: int, end: int) -> bool:
        first, last = (self.document.position(at)[0] for at in (start, max(start, end - 1)))
        return self.lines is None or self.lines.touch(range(first, last + 1))

    def is_own_name(self, sentence: MappedSentence, candidate: Candidate) -> bool:
        """Whether the code that it stands in has a name or a value that is spelled this way."""
        text, document = sentence.text.text, self.document
        word = text[start_of_wording(candidate, text) : candidate.end].lower().removesuffix("'s")
        names = document.names_in_samples if sentence.in_code and not document.form.is_code else document.names
        return not names.isdisjoint((word, word.removesuffix("s")))

    def is_passed_over(self, sentence: MappedSentence, placer: Placer, candidate: Candidate) -> bool:
        """Of mechanics. A comment may leave out commas and capitals, and a link's text may be another's title."""
        old = placer.sentence.text[candidate.start : candidate.end]
        if self.document.is_terse(sentence):
            is_by_case = old.islower() or (candidate.rule == "capital" and old.lower() == candidate.new)
            return candidate.rule == "comma" or (candidate.rule in ("capital", "name-case") and is_by_case)
        return placer.is_across_markup(candidate)

    def is_excused(self, sentence: MappedSentence, placer: Placer, candidate: Candidate) -> bool:
        is_name = candidate.rule in ("spelling", "dialect") and self.is_own_name(sentence, candidate)
        if candidate.rule in (*MECHANICS, "name-case"):
            return self.is_passed_over(sentence, placer, candidate)
        return is_name or placer.is_explained_by_markup(candidate) or placer.is_at_a_title(candidate)

    def may_fix(self, sentence: MappedSentence, placer: Placer, candidate: Candidate, spot: Spot) -> bool:
        if not (candidate.fix_safety and spot.edit and placer.is_one_run(candidate)):
            return False
        source, start, end = self.document.source, spot.start, spot.end
        wording = sentence.text.text[start_of_wording(candidate, sentence.text.text) : candidate.end]
        if candidate.rule in STYLE and (
            wording in self.document.words_in_code or certainty.is_in_a_cited_title(source, start, end)
        ):
            return False
        new = source[start : spot.edit.start] + spot.edit.new + source[spot.edit.end : end]
        return certainty.may_edit(self.document, sentence, (start, end, new))

    def add(self, sentence: MappedSentence, detection: Detection) -> None:
        document, result, placer = self.document, self.result, Placer(sentence.text, self.document.source)
        candidates = tuple(each for each in detection.candidates if not self.is_excused(sentence, placer, each))
        result.detections.append(replace(detection, candidates=candidates))
        for candidate in candidates:
            spot = placer.spot(candidate)
            if candidate.rule == "term" and self.is_own_name(sentence, candidate):
                spot = spot._replace(edit=None)
            finding = replace(
                finding_at(document, spot.start, spot.end, candidate.rule, candidate.message),
                edit=spot.edit,
                fixable=self.may_fix(sentence, placer, candidate, spot),
                context=placer.context(candidate),
                in_code=sentence.in_code,
            )
            self.keep(finding, selector_of(candidate))

    def add_fault(self, fault: Fault) -> None:
        """Its line stands in for a sentence, and it is known by its own text once it is accepted."""
        rule, _, part = fault.selector.partition(".")
        found = finding_at(self.document, fault.start, fault.end, rule, fault.message)
        shown = found.cell or found
        before = shown.before.lstrip()
        span = len(before), len(before + shown.text)
        candidate = Candidate(
            *span, None, rule, fault.message, (fault.confidence,), part=fault.selector if part else ""
        )
        line = (before + shown.text + shown.after).replace("\n", " ")
        self.result.detections.append(Detection(line, (candidate,), is_by_rule=True))
        in_code = rule in ("identifier", "code-spelling") or bool(self.document.in_code[fault.start])
        self.keep(
            replace(found, edit=fault.edit, context=" ".join(found.text.split()), in_code=in_code), fault.selector
        )

    def keep(self, finding: Finding, selector: str) -> None:
        document, start = self.document, finding.start
        selectors = (selector, IN_CODE) if finding.in_code else (selector,)
        covering = (each for each in document.silences if each.span[0] <= start < each.span[1])
        if silenced_by := [self.comments[each.comment] for each in covering if each.rule in selectors]:
            self.result.silenced_by[len(self.result.findings)] = silenced_by
        self.result.findings.append(replace(finding, pinned=any(document.pinned[start : start + len(finding.text)])))

    def finish(self, with_suggestions: bool) -> PageResult:
        result = self.result
        approved = gate.approve(
            self.document, [each.edit for each in result.findings if each.edit and with_suggestions]
        )
        result.findings = [with_suggestion(each, approved) for each in result.findings]
        candidates = [each for detection in result.detections for each in detection.candidates if each.word]
        others = {other_number(each.word) for each in candidates if each.fix_safety == "only"}
        names = {lacking_an_article(one, each) for one in result.detections for each in one.candidates} - {""}
        others.update(term for name in names for term in bare_names.terms(name))
        if asked := {word for each in candidates for word in (each.word, each.singular) if word} | others:
            own = words.split(data := self.document.text.encode("ascii", "replace"))
            counts = words.count(own)
            counts.update(bare_names.count(data) if names else ())
            result.own_uses = {word: counts[word.encode()] for word in asked}
            result.sketch = sorted(words.sketch(own))
        return result


def assemble(
    page: Page,
    *detections: Sequence[Detection],
    faults: Sequence[Fault] = (),
    lines: "Lines | None" = None,
    with_suggestions: bool = True,
) -> PageResult:
    """Each list has a detection for each sentence. Without suggestions, the gate need not parse the file again."""
    assembler = Assembler(page, lines)
    for fault in faults:
        if assembler.counts(fault.start, fault.end):
            assembler.add_fault(fault)
    for sentence, *own in zip(page.sentences, *detections, strict=True):
        for detection in (each for each in own if each.candidates):
            assembler.add(sentence, detection)
    titles = (each.text.text for each in page.sentences if each.block.kind == "heading")
    return replace(
        assembler.finish(with_suggestions),
        is_foreign=page.document.foreign > len(page.document.sentences),
        names=sorted({name.text for each in page.sentences for name in names_in(each.unmapped)}),
        in_headings=sorted({phrase for title in titles for phrase in headings.phrases_in(title)}),
    )
