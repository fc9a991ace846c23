"""The names and paths of a file. Its code is whatever is not its prose, so this needs no help from its parser."""

import re
from collections.abc import Callable, Iterator
from itertools import compress
from typing import NamedTuple

from gptad_lint.checks.code.lexicon import lexicon
from gptad_lint.core.dictionary import english_words
from gptad_lint.core.names import LONGEST_NAME, NAME, Where
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.document import Document
from gptad_lint.prose.inline import ADDRESS

# After a backslash, only an escape leaves a name whole. A letter from another alphabet is part of a foreign word.
# A pattern may have a word's first letter in brackets, as in "[Ss]hould".
WHOLE_NAME = re.compile(
    rf"(?:(?<![\w\\%])(?<!\\[^\w\s])(?<!\[[A-Za-z]{{2}}\])|(?<=\\[nrt])(?=[A-Z]))(?a:{NAME})(?![^\W\d_]|'t\b)"
)
DATA = re.compile(r"(?<![\w+/=-])(?=(?:[A-Za-z+/_-]*+\d++){3})[\w+/=-]{20,}+|(?<![\w+/])[A-Za-z0-9+/]{60,}+")
PATH = re.compile(r"(?<![\w./~$}>@:*\\-])(?:[\w.-]{1,100}/){0,12}+[\w-]{1,100}+(?:\.[A-Za-z]\w{0,9}+){1,3}+(?![/(*])")
LINK_OPENS = re.compile(r"(?:\]\(|\]: +|(?:href|src)=[\"']|(?:include|image|figure)::\s+|\s<)\Z")
LONGEST_OPENER = 20  # characters
LIKE_CODE = re.compile(r"\w_\w|\A[a-z]+[A-Z]")  # of a name in a sentence
MEMBER = re.compile(r"\.[a-z]+[A-Z_(]")  # after a name, as in "output.scriptType"
WORDS_BEFORE, WORDS_AFTER = (
    re.compile(r"(?<![\w./-])(?:[A-Za-z]+ ){1,2}\Z"),
    re.compile(r"(?: [a-z]+\b(?![(_.]\w)){1,2}"),
)
TWO_WORDS = 40  # characters
# Code has runs of these around a name: "for item in range", "import numpy as".
KEYWORDS = frozenset(
    """and as async await case char class const def else export final for from function if import in int is let long new
    not of or private public range return select static string struct type unsigned var void where while with
    then end do local""".split()
)
Placed = tuple[re.Match[str], int, int]  # with its start and end in the source


class Occurrence(NamedTuple):
    where: Where
    text: str
    start: int  # in the source
    end: int
    is_inline: bool  # it stands in a sentence, as inline code does
    is_bare: bool  # it is part of that sentence's own text


class Zones(NamedTuple):
    """For each character of the source."""

    prose: bytearray
    inline: bytearray
    passed_over: bytearray  # addresses, hashes and encoded data


def zones_of(document: Document) -> Zones:
    prose, inline = bytearray(len(document.source)), []
    for text, _ in document.parsed.blocks:
        for start in compress(text.starts, map(str.isalpha, text.text)):
            prose[start] = 1
        inline += [text.span(*each.span()) for each in re.finditer(PLACEHOLDER, text.text)]
    is_data = (
        match.span() for match in DATA.finditer(document.source) if not re.search(r"[a-z]{4}[/_-][a-z]{4}", match[0])
    )
    addresses = (match.span() for match in ADDRESS.finditer(document.source) if "//localhost" not in match[0])
    comments = ((each.start, each.end) for each in document.parsed.comments)
    return Zones(
        prose, document.mask(inline), document.mask([*is_data, *addresses, *comments, *document.parsed.unseen])
    )


def matches(pattern: re.Pattern[str], document: Document, is_wanted: Callable[[str], bool]) -> Iterator[Placed]:
    """With the place of each in the source. A notebook's outputs are nobody's writing."""
    for _, cell in document.parsed.cells:
        yield from ((match, *cell.span(*match.span())) for match in pattern.finditer(cell.text) if is_wanted(match[0]))
    if document.form.module != "notebook":
        yield from ((match, *match.span()) for match in pattern.finditer(document.source) if is_wanted(match[0]))


def is_in_a_phrase(name: re.Match[str]) -> bool:
    """Whether it is a plain word that no dictionary has, in a run of three or more of which the others are English."""
    if not (name[0].isalpha() and name[0][1:].islower()) or lexicon().is_listed(name[0].lower()):
        return False
    before = WORDS_BEFORE.search(name.string, max(0, name.start() - TWO_WORDS), name.start())
    after = WORDS_AFTER.match(name.string, name.end())
    beside = [word.lower() for each in (before, after) if each for word in each[0].split()]
    return len(beside) > 1 and all(word in english_words() for word in beside) and not KEYWORDS.issuperset(beside)


def occurrences(document: Document, is_wanted: Callable[[str], bool]) -> Iterator[Occurrence]:
    """`is_wanted` can refuse a name by its text alone, which spares most of the work."""
    zones, is_page = zones_of(document), not document.form.is_code
    for match, start, end in matches(WHOLE_NAME, document, is_wanted):
        if zones.passed_over[start] or len(match[0]) > LONGEST_NAME or end - start != len(match[0]):
            continue
        if not zones.prose[start + len(match[0]) - len(match[0].lstrip("_")) - (not match[0].strip("_"))]:
            yield Occurrence(
                "phrase" if is_in_a_phrase(match) else "code", match[0], start, end, bool(zones.inline[start]), False
            )
        elif LIKE_CODE.search(match[0].strip("_")) or MEMBER.match(match.string, match.end()):
            yield Occurrence("code", match[0], start, end, True, True)
        else:
            for word in re.finditer(r"[A-Za-z0-9]+", match[0]):
                yield Occurrence("prose", word[0], start + word.start(), start + word.end(), True, True)
    for match, start, end in matches(PATH, document, bool) if is_page else ():
        is_link = LINK_OPENS.search(match.string, max(0, match.start() - LONGEST_OPENER), match.start())
        if not zones.passed_over[start] and not zones.prose[end - 1] and (is_link or "/" in match[0]):
            yield Occurrence("path", match[0], start, end, bool(zones.inline[start]), False)
