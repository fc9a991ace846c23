"""Split a block into sentences, and say how much of a sentence each one is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gptad_lint.core.candidates import Scope, Sentence
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.blocks import Block, Kind
from gptad_lint.prose.inline import without_bare_code
from gptad_lint.prose.mapped import Mapped

STOP = re.compile(r"(?<![.!?])([.!?]+)[\"')\]]* (?=[\"'(\[]*(\w+|\S))")
LAST_WORD = re.compile(rf"[\w.{PLACEHOLDER}]*\Z")
CLOSED = re.compile(r"[.!?:][\"')\]]*\Z")
LETTER = re.compile(r"[^\W\d_]")
NEVER_LAST = frozenset(
    "e.g eg i.e ie vs cf viz approx dr mr mrs ms prof rev st mt a.k.a aka w.r.t incl excl esp resp".split()
)
BEFORE_NUMBERS = frozenset(
    """fig figs no nos sec sect ch chap eq eqs eqn p pp vol vols ver v ref refs tab ca c art para ex max min
    jan feb mar apr jun jul aug sep sept oct nov dec""".split()
)
MAYBE_LAST = frozenset("etc inc ltd co corp jr sr al dept misc est ave govt univ".split())
OPENERS = frozenset(
    """A After All Also An And As At Before But By Do Each For He However I If In It Its No Note On Once Our See She So
    Some That The Their Then There These They This Those To Use We What When While With You Your""".split()
)
SHORTEST_SENTENCE = 3
SHORTEST_UNCLOSED = {"paragraph": 5, "item": 7, "cell": 9, "note": 5}


class MappedSentence(NamedTuple):
    text: Mapped
    scope: Scope
    block: Block
    in_code: bool = False  # it is a string, or a comment in a sample

    @property
    def unmapped(self) -> Sentence:
        return Sentence(self.text.text, self.scope)


def ends_sentence(word: str, stop: str, following: str) -> bool:
    lower = word.lower()
    if stop != ".":
        return following[0].isupper() or (following == PLACEHOLDER and "." not in stop)
    if lower in NEVER_LAST and word != "ms":
        return False
    if lower in BEFORE_NUMBERS and not following[0].isalpha():
        return False
    if lower in MAYBE_LAST - {"etc"} or re.fullmatch(r"[A-Z]|(?:[A-Za-z]{1,2}\.)+[A-Za-z]", word):
        return following in OPENERS
    if lower == "etc":
        return following[0].isupper()
    if following[0].islower():  # a name such as "npm" can open a sentence
        return word == PLACEHOLDER or len(word) > 4
    return bool(following[0].isalnum() or following in (PLACEHOLDER, "."))


def scope(text: str, kind: Kind) -> Scope:
    length = text.count(" ") + 1
    closed = CLOSED.search(text, max(0, len(text) - 5))
    if kind in ("heading", "label") or length < (SHORTEST_SENTENCE if closed else SHORTEST_UNCLOSED[kind]):
        return "fragment"
    return "terse" if kind in ("cell", "note") or (kind == "item" and (not closed or length < 10)) else "full"


def as_an_entry(sentence: MappedSentence) -> MappedSentence:
    """Of a changelog, whose items leave out small words, as comments do."""
    return sentence._replace(scope="terse") if (sentence.block.kind, sentence.scope) == ("item", "full") else sentence


def split(block: Block, in_code: bool = False) -> Iterator[MappedSentence]:
    whole = without_bare_code(block.text)
    text, starts = whole.text, [0]
    for match in STOP.finditer(text):
        word = LAST_WORD.search(text, max(0, match.start() - 20), match.start())
        numbering = word and word[0].isdigit() and word.start() == starts[-1]
        if word and not numbering and ends_sentence(word[0], match[1], match[2]):
            starts.append(match.end())
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        sentence = whole[start:end].strip()
        if LETTER.search(sentence.text):
            yield MappedSentence(sentence, scope(sentence.text, block.kind), block, in_code)
