"""Round brackets that are never closed, or were never opened."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from gptad_lint.checks.marks import LIKE_CODE, wrong
from gptad_lint.checks.outline import Outline, Passage
from gptad_lint.core.candidates import Candidate
from gptad_lint.prose.sentences import MappedSentence

# Before the last choice come the brackets that need no partner: in a smiley, a quotation or an interval.
BRACKET = re.compile(
    r"""(?<!\S)[:;8=][-'^]?[()]+|(?<=\w):-?\)|\(-?:|["'][()]["']|\[[^\[\]()]{1,20},[^\[\]()]{1,20}\)"""
    r"""|\([^\[\]()]{1,20},[^\[\]()]{1,20}\]|(?<!\S)[()](?=\ (?:and|or|character))|(?P<bracket>[()])"""
)
ENUMERATOR = re.compile(r"(?<![\w'])(?:\d{1,2}\.?[a-z]?|[A-Za-z]\.?|[ivx]{2,4})\Z")  # as in "a) this, or b) that"
REACH = 4  # blocks. An aside may run on through a few paragraphs, or around a sample.


class Bracket(NamedTuple):
    block: int
    sentence: MappedSentence
    at: int


Unmatched = dict[int, list[int]]  # from the identity of a sentence to places in it


def is_balanced_in_source(passage: Passage, source: str) -> bool:
    """Its partner may be in something that is not read, such as an address or a piece of code."""
    end = source.find("\n", passage.end)
    lines = source[source.rfind("\n", 0, passage.start) + 1 : end if end >= 0 else None]
    return lines.count("(") == lines.count(")")


def unmatched(outline: Outline) -> Unmatched:
    opened: list[Bracket] = []
    left: list[Bracket] = []
    for number, passage in enumerate(outline.passages if not outline.document.form.is_terse else ()):
        while opened and opened[0].block < number - REACH:
            left.append(opened.pop(0))
        for sentence in passage.sentences:
            for match in filter(lambda each: each["bracket"], BRACKET.finditer(sentence.text.text)):
                at = match.start()
                is_enumerator = ENUMERATOR.search(sentence.text.text, max(0, at - 5), at)
                if match[0] == "(":
                    opened.append(Bracket(number, sentence, at))
                elif opened and not (is_enumerator and opened[-1].block < number):
                    opened.pop()
                elif not is_enumerator:
                    left.append(Bracket(number, sentence, at))
    by_block: dict[int, list[Bracket]] = defaultdict(list)
    for bracket in left + opened:
        by_block[bracket.block].append(bracket)
    found: Unmatched = defaultdict(list)
    for number, (bracket, *others) in by_block.items():
        passage = outline.passages[number]
        is_prose = passage.kind in ("paragraph", "item") and bracket.sentence.scope != "fragment"
        if is_prose and not others and not is_balanced_in_source(passage, outline.document.source):
            found[id(bracket.sentence)].append(bracket.at)
    return found


def check(sentence: MappedSentence, found: Unmatched) -> Iterator[Candidate]:
    text = sentence.text.text
    for at in found.get(id(sentence), ()):
        if not LIKE_CODE.search(text):
            yield wrong(at, at + 1, None, f"This bracket is never {'closed' if text[at] == '(' else 'opened'}.")
