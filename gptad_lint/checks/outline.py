"""A document's sentences by their blocks, and what stands between those."""

import re
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from gptad_lint.prose.blocks import Kind
from gptad_lint.prose.document import Document
from gptad_lint.prose.sentences import MappedSentence

CLOSED = re.compile(r"""[.!?:…]["')\]]*\Z""")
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
        """Whether the page mostly ends a paragraph with a mark, as notes and slides do not."""
        telling = [each for each in self.passages if each.kind == "paragraph" and each.words >= SHORTEST_TELLING]
        closed = sum(each.is_closed for each in telling)
        return closed >= max(FEWEST_TELLING, MOSTLY * len(telling))
