"""All that can be said of a file from its content alone. This is what the cache keeps for a file."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from gptad_lint.core.candidates import Verdict
from gptad_lint.core.findings import Finding
from gptad_lint.core.rules import UNUSED_COMMENT
from gptad_lint.lint.locate import Placer
from gptad_lint.lint.sources import Page
from gptad_lint.project import vocabulary
from gptad_lint.prose.document import Document

EXCERPT = 300  # characters on either side


class Scan(Struct, array_like=True):
    sentences: int
    not_english: int
    verdicts: list[Verdict] = []  # those with a candidate
    findings: list[Finding] = []  # one for each of their candidates, still without what depends on the project
    own_uses: dict[str, int] = {}  # how often this file has each candidate's word
    comments: list[Finding] = []  # what to report of each silencing comment, if it silences nothing
    silenced_by: dict[int, list[int]] = {}  # from the index of a finding to those of comments


def finding_at(document: Document, start: int, end: int, rule: str, message: str) -> Finding:
    source = document.source
    before = source[max(0, start - EXCERPT) : start].rpartition("\n")[2]
    after = source[end : end + EXCERPT].partition("\n")[0]
    place = *document.position(start), *document.position(end)
    return Finding("", *place, rule, message, source[start:end], before=before, after=after)


def pinned_mask(document: Document) -> bytearray:
    mask = bytearray(len(document.source))
    for start, end in document.pinned:
        mask[start:end] = b"\1" * (end - start)
    return mask


def assemble(page: Page, verdicts: Sequence[Verdict]) -> Scan:
    document, pinned = page.document, pinned_mask(page.document)
    scan = Scan(len(page.sentences), document.foreign)
    comments = {span: index for index, span in enumerate(sorted({silence.comment for silence in document.silences}))}
    for span in comments:
        unused = finding_at(document, *span, UNUSED_COMMENT, "This comment silences nothing.")
        scan.comments.append(replace(unused, sentence=unused.text))
    for sentence, verdict in zip(page.sentences, verdicts, strict=True):
        if not verdict.candidates:
            continue
        placer = Placer(sentence.text, document.source)
        scan.verdicts.append(verdict)
        for candidate in verdict.candidates:
            start, end, suggestion = placer.spot(candidate)
            covering = (each for each in document.silences if each.span[0] <= start < each.span[1])
            if silenced_by := [comments[each.comment] for each in covering if each.rule == candidate.rule]:
                scan.silenced_by[len(scan.findings)] = silenced_by
            found = finding_at(document, start, end, candidate.rule, candidate.message)
            context, is_pinned = placer.context(candidate), any(pinned[start:end])
            scan.findings.append(replace(found, suggestion=suggestion, context=context, pinned=is_pinned))
    if words := {each.word.encode() for verdict in scan.verdicts for each in verdict.candidates if each.word}:
        uses = vocabulary.count_in(document.source.encode("ascii", "replace"), words)
        scan.own_uses = {word.decode(): uses[word] for word in words}
    return scan
