"""All that can be said of a file from its content alone. This is what the cache keeps for a file."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from gptad_lint.core.candidates import Verdict
from gptad_lint.core.findings import Finding
from gptad_lint.core.rules import UNUSED_COMMENT
from gptad_lint.lint.locate import Placer
from gptad_lint.lint.sources import Page
from gptad_lint.project import words
from gptad_lint.prose import certainty, structure
from gptad_lint.prose.document import Document
from gptad_lint.prose.mapped import Cut
from gptad_lint.prose.sentences import MappedSentence

EXCERPT = 300  # characters on either side


class Scan(Struct, array_like=True):
    sentences: int
    not_english: int
    verdicts: list[Verdict] = []  # those with a candidate
    findings: list[Finding] = []  # one for each of their candidates, still without what depends on the project
    own_uses: dict[str, int] = {}  # how often this file has each candidate's word
    sketch: list[int] = []  # by which copies of this file are known
    comments: list[Finding] = []  # what to report of each silencing comment, if it silences nothing
    silenced_by: dict[int, list[int]] = {}  # from the index of a finding to those of comments


def finding_at(document: Document, start: int, end: int, rule: str, message: str) -> Finding:
    source = document.source
    before = source[max(0, start - EXCERPT) : start].rpartition("\n")[2]
    after = source[end : end + EXCERPT].partition("\n")[0]
    place = *document.position(start), *document.position(end)
    return Finding("", *place, rule, message, source[start:end], before=before, after=after)


class Assembler:
    def __init__(self, page: Page) -> None:
        self.document, self.scan = page.document, Scan(len(page.sentences), page.document.foreign)
        spans = sorted({silence.comment for silence in self.document.silences})
        self.comments = {span: index for index, span in enumerate(spans)}
        self.fixes: dict[Cut, int] = {}  # each with the index of its finding
        for span in spans:
            unused = finding_at(self.document, *span, UNUSED_COMMENT, "This comment silences nothing.")
            self.scan.comments.append(replace(unused, sentence=unused.text))

    def add(self, sentence: MappedSentence, verdict: Verdict) -> None:
        document, scan, placer = self.document, self.scan, Placer(sentence.text, self.document.source)
        candidates = tuple(each for each in verdict.candidates if not placer.is_explained_by_markup(each))
        scan.verdicts.append(replace(verdict, candidates=candidates))
        for candidate in candidates:
            start, end, suggestion = placer.spot(candidate)
            covering = (each for each in document.silences if each.span[0] <= start < each.span[1])
            if silenced_by := [self.comments[each.comment] for each in covering if each.rule == candidate.rule]:
                scan.silenced_by[len(scan.findings)] = silenced_by
            cut = start, end, suggestion or ""
            if candidate.proof and placer.is_one_run(candidate) and certainty.may_edit(document, sentence, cut):
                self.fixes[cut] = len(scan.findings)
            found = finding_at(document, start, end, candidate.rule, candidate.message)
            context, pinned = placer.context(candidate), any(document.pinned[start:end])
            scan.findings.append(replace(found, suggestion=suggestion, context=context, pinned=pinned))

    def finish(self) -> Scan:
        scan = self.scan
        for cut in structure.harmless(self.document, list(self.fixes)):
            scan.findings[self.fixes[cut]] = replace(scan.findings[self.fixes[cut]], fixable=True)
        if asked := {each.word for verdict in scan.verdicts for each in verdict.candidates if each.word}:
            own = words.letters(self.document.source.encode("ascii", "replace")).split()
            counts = words.count(own)
            scan.own_uses, scan.sketch = {word: counts[word.encode()] for word in asked}, sorted(words.sketch(own))
        return scan


def assemble(page: Page, verdicts: Sequence[Verdict]) -> Scan:
    assembler = Assembler(page)
    for sentence, verdict in zip(page.sentences, verdicts, strict=True):
        if verdict.candidates:
            assembler.add(sentence, verdict)
    return assembler.finish()
