"""A document's sentences by their blocks, and what stands between those."""

import re
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from gptad_lint.prose.blocks import CLOSING_MARKUP, Kind
from gptad_lint.prose.document import Document
from gptad_lint.prose.sentences import MappedSentence

CLOSED = re.compile(r"""[.!?:…]["')\]]*\Z""")
# What may stand between a paragraph and the next one, or a heading, where no sample, list or picture does.
ONLY_A_BREAK = re.compile(
    r"[ \t]*(?:\n\s*(?:\.\. _[^\n]*\s*|[-=~^*#]{3,}\s*|<a [^<>]*></a>\s*)*(?:#{1,6} *|=+ *)?[*_\[]*)?"
)
LINK_DEFINITIONS = re.compile(r"(?m)^(?:\[[^\]\n]+\]:|\.\. _).*")
SHORTEST_TELLING = 6  # words. A shorter paragraph may be a caption, and says nothing of how a page is punctuated.
FEWEST_TELLING, MOSTLY = 3, 0.75


class Passage(NamedTuple):
    """The sentences of one block."""

    sentences: list[MappedSentence]
    kind: Kind
    start: int  # in the source
    end: int

    @property
    def is_closed(self) -> bool:
        return bool(CLOSED.search(self.sentences[-1].text.text[-10:]))

    @property
    def words(self) -> int:
        return sum(each.text.text.count(" ") + 1 for each in self.sentences)


class Neighbours(NamedTuple):
    own: Passage
    before: Passage | None
    after: Passage | None
    earlier_sentence: MappedSentence | None  # in the same block


def is_followed_by_prose(around: Neighbours, source: str) -> bool:
    """And not by something that its last sentence may run into."""
    own, _, after, _ = around
    closing = CLOSING_MARKUP.match(source, own.end)
    gap = LINK_DEFINITIONS.sub("", source[closing.end() if closing else own.end : after.start if after else None])
    if not ONLY_A_BREAK.fullmatch(gap):
        return False
    if not after or after.kind == "heading":
        return True
    is_apart = gap.count("\n") > 1 and not gap.endswith((" ", "\t"))  # what is indented belongs to it
    return is_apart and after.kind == "paragraph" and after.sentences[0].text.text[0].isupper() and after.is_closed


class Outline:
    def __init__(self, document: Document) -> None:
        self.document, self.passages = document, []
        for _, group in groupby((each for each in document.sentences if not each.in_code), lambda each: id(each.block)):
            sentences = list(group)
            text, kind = sentences[0].block
            self.passages.append(Passage(sentences, kind, text.starts[0], text.ends[-1]))
        self.by_sentence: dict[int, Neighbours] = {}
        padded = [None, *self.passages, None]
        for before, own, after in zip(padded, self.passages, padded[2:], strict=False):
            for earlier, sentence in pairwise([None, *own.sentences]):
                self.by_sentence[id(sentence)] = Neighbours(own, before, after, earlier)

    def around(self, sentence: MappedSentence) -> Neighbours:
        return self.by_sentence[id(sentence)]

    @cached_property
    def closes_its_paragraphs(self) -> bool:
        """Whether the page mostly ends a paragraph with a mark. One that leads into a sample need not."""
        paragraphs = (each for each in self.passages if each.kind == "paragraph" and each.words >= SHORTEST_TELLING)
        source = self.document.source
        telling = [each for each in paragraphs if is_followed_by_prose(self.around(each.sentences[0]), source)]
        closed = sum(each.is_closed for each in telling)
        return closed >= max(FEWEST_TELLING, MOSTLY * len(telling))
