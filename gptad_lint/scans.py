"""All that can be said of a file from its content alone. This is what the cache keeps for a file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gptad_lint.detectors import Suspect, Verdict
from gptad_lint.findings import Excerpt, Place, Shade
from gptad_lint.placing import Placer
from gptad_lint.project import vocabulary
from gptad_lint.prose.document import Document
from gptad_lint.prose.sentences import Sentence

EXCERPT = 300  # characters on either side


class Quote(NamedTuple):
    place: Place
    text: str
    excerpt: Excerpt

    @classmethod
    def of(cls, document: Document, start: int, end: int) -> "Quote":
        source = document.source
        before = source[max(0, start - EXCERPT) : start].rpartition("\n")[2]
        after = source[end : end + EXCERPT].partition("\n")[0]
        return cls(Place(*document.position(start), *document.position(end)), source[start:end], Excerpt(before, after))

    @classmethod
    def load(cls, stored: Any) -> "Quote":
        return cls(Place(*stored[0]), stored[1], Excerpt(*stored[2]))


class Lead(NamedTuple):
    """A suspect, placed in its file."""

    suspect: Suspect
    quote: Quote
    suggestion: str | None
    units: list[int]  # of the sentence: the first that it covers, and the one after the last
    context: str
    own_uses: int  # how often the rest of this file has the suspect's word
    pinned: bool
    silenced_by: list[int]  # indexes into `Scan.comments`


class Flagged(NamedTuple):
    sentence: str
    leads: list[Lead]
    shades: list[Shade]


class Scan(NamedTuple):
    sentences: int
    not_english: int
    flagged: list[Flagged]
    comments: list[Quote]  # those that silence something

    @classmethod
    def load(cls, stored: Any) -> "Scan":
        flagged = [
            Flagged(
                text, [Lead(Suspect(*lead[0]), Quote.load(lead[1]), *lead[2:]) for lead in leads], [*map(tuple, shades)]
            )
            for text, leads, shades in stored[2]
        ]
        return cls(stored[0], stored[1], flagged, [Quote.load(each) for each in stored[3]])


def pinned_mask(document: Document) -> bytearray:
    mask = bytearray(len(document.source))
    for start, end in document.pinned:
        mask[start:end] = b"\1" * (end - start)
    return mask


def assemble(document: Document, sentences: Sequence[Sentence], verdicts: Sequence[Verdict]) -> Scan:
    comments = {span: index for index, span in enumerate(sorted({silence.comment for silence in document.silences}))}
    words = {suspect.word.encode() for verdict in verdicts for suspect in verdict.suspects if suspect.word}
    uses = vocabulary.count_in(document.source.encode("ascii", "replace"), words) if words else Counter()
    pinned = pinned_mask(document)

    def leads(sentence: Sentence, verdict: Verdict) -> Iterator[Lead]:
        placer = Placer(sentence.text, document.source)
        for suspect in verdict.suspects:
            start, end, suggestion = placer.spot(suspect)
            silenced_by = [
                comments[comment]
                for rule, span, comment in document.silences
                if rule == suspect.rule and span[0] <= start < span[1]
            ]
            yield Lead(
                suspect,
                Quote.of(document, start, end),
                suggestion,
                [*placer.covered(suspect)],
                placer.context(suspect),
                max(0, uses[suspect.word.encode()] - 1),
                any(pinned[start:end]),
                silenced_by,
            )

    flagged = [
        Flagged(sentence.text.text, [*leads(sentence, verdict)], verdict.shades)
        for sentence, verdict in zip(sentences, verdicts, strict=True)
        if verdict.suspects
    ]
    return Scan(len(sentences), document.foreign, flagged, [Quote.of(document, *span) for span in comments])
