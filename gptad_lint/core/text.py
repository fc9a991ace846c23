"""Sentence text as detectors see it: its placeholder, its units and its words."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

PLACEHOLDER = "\ufffc"  # stands for one piece of code, one URL or one formula
STRAIGHT = str.maketrans("‘’ʼ“”\u2010\u2011", "'''\"\"--")
UNIT = re.compile(rf"\w+(?:['./:@\\]\w+)*|{PLACEHOLDER}|[^\w\s{PLACEHOLDER}]+")
PLAIN_WORD = re.compile(r"[A-Za-z][a-z]*(?:'[a-z]+)?")
CODE_BEFORE = re.compile(
    rf"(?:[{PLACEHOLDER}$@#%&\\/<=~^{{*+|]|(?<![.])[.]|(?<![\w{PLACEHOLDER}])--?|::|[\w{PLACEHOLDER}][('\[])\Z"
)
CODE_AFTER = re.compile(rf"[{PLACEHOLDER}=/\\<>}}*+|\[]|::|\((?!e?s\))")


class Unit(NamedTuple):
    """A word, a name, a placeholder or a run of punctuation."""

    text: str
    start: int
    end: int


def units(text: str) -> list[Unit]:
    return [Unit(match[0], *match.span()) for match in UNIT.finditer(text)]


def words(text: str) -> list[Unit]:
    return [unit for unit in units(text) if unit.text[0].isalnum() or (unit.text[0] == "_" and unit.text.strip("_"))]


def is_plain(unit: Unit, text: str) -> bool:
    """Whether this is an ordinary word, rather than an identifier, an acronym or part of something code-like."""
    return bool(PLAIN_WORD.fullmatch(unit.text)) and not touches_code(unit, text)


def touches_code(unit: Unit, text: str) -> bool:
    return bool(CODE_BEFORE.search(text, max(0, unit.start - 3), unit.start) or CODE_AFTER.match(text, unit.end))


def for_model(text: str) -> str:
    """The text that GPT-2 reads. It has the same length, so offsets carry over."""
    return text.replace(PLACEHOLDER, "X")


def match_case(word: str, like: str) -> str:
    return word[0].upper() + word[1:] if like[0].isupper() or word == "i" else word


def vocabulary_key(word: str) -> str:
    """A project's words are counted as runs of letters, so one with an apostrophe goes by its longer part."""
    return max(word.lower().split("'"), key=len)


def other_number(word: str) -> str:
    """Of a noun that no dictionary has, and which is therefore regular."""
    return word[:-1] if word.endswith("s") else word + "s"


def covered(starts: list[int], start: int, end: int) -> range:
    """Which of the units that begin at `starts` lie in a span. It is empty, at the next unit, for a span of nothing."""
    return range(bisect_left(starts, start), bisect_right(starts, end - 1))


def with_line_feeds(text: str) -> str:
    """Lines and columns stay as they were."""
    return text.replace("\r\n", "\n").replace("\r", " " if "\n" in text else "\n")


def plain(words: str) -> str:
    """As a sentence would have them."""
    return " ".join(words.translate(STRAIGHT).split())
