"""How a project's pages write names, and which ways of writing one are slips."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import pairwise

# The index reads every page of a project, so this stands in for the parsers.
NOT_PROSE = re.compile(
    rb"^[ \t]*(```|~~~)(?s:.*?)^[ \t]*\1|^(?:\t| {4,})\S.*[=(){};].*|^#.*|``?[^`\n]*``?|\]\([^()\s]*\)|<[^<>]*>|\w+://\S+",
    re.MULTILINE,
)
CAPITALISED = re.compile(rb"(?<![\w./@#$-])(?=[a-z]*[A-Z])[A-Za-z]{3,30}(?![\w/(=]|\.\w)")
# Titles, the texts of links and the names of buttons have capitals for reasons of their own.
TITLED = re.compile(
    rb"^.+\r?\n[=~^*+\"'#-]{3,}\s*$|^\w+: .*|^[ \t]*[|!:.].*|\[[^\[\]]{0,200}\]|\*[^*]{1,200}\*|\"[^\"\n]{1,200}\"",
    re.MULTILINE,
)
RUN_OF_CAPITALISED = re.compile(rb"\b[a-z]+,?\s((?:[A-Z][A-Za-z]{0,29}\b ?){1,6})(?![/(=]|\.\w)")
IN_LOWER_CASE = re.compile(rb"(?<=\s)[a-z]{2,30}(?=[\s,;']|[.:](?!\S))")
INSIDE = "0"  # marks each word of a phrase that is counted only inside sentences. No word has a digit.
LEAST_USES = 5
LEAST_SHARE = 0.8
LEAST_PAIRS = 2  # uses of two capitalised words together, for them to be one name
PAIR_SHARE = 0.05  # and their least share of the uses of the rarer one
NAME_SHARE = 0.5  # of a word's uses, for a heading to be free to give it a capital


def inside_sentences(phrase: str) -> str:
    """What to look up for its uses where a capital can only mean a name."""
    return "".join(INSIDE + word for word in phrase.split())


def count(page: bytes) -> Counter[bytes]:
    prose, mark = NOT_PROSE.sub(b" ", page), INSIDE.encode()
    found, running = Counter(CAPITALISED.findall(prose)), TITLED.sub(b"|", prose)
    found.update(mark + word for word in IN_LOWER_CASE.findall(running))
    for run in RUN_OF_CAPITALISED.findall(running):
        words = [mark + word for word in run.split()]
        found.update([*words, *map(b"".join, pairwise(words))])
    return found


def usual_spelling(name: str, counts: Mapping[str, int]) -> str | None:
    """The project's own way to write this name, if it nearly always has one and this is not it."""
    usual = max(counts, key=counts.__getitem__, default=name)
    is_settled = counts.get(usual, 0) >= max(LEAST_USES, LEAST_SHARE * sum(counts.values()))
    usual = usual.removeprefix(INSIDE)
    if name.islower():  # many write an abbreviation so, and "capital" only warns of that
        return usual if is_settled and usual != name and not usual.removesuffix("s").isupper() else None
    return usual if is_settled and usual[1:] != name[1:] else None  # or they are likely a function and a type


def is_name(phrase: str, counts_of: Callable[[str], Mapping[str, int]]) -> bool | None:
    """None where the project's sentences do not say."""
    counts = counts_of(inside_sentences(phrase))
    if " " in phrase:
        rarer_word = min(sum(counts_of(inside_sentences(word)).values()) for word in phrase.split())
        return sum(counts.values()) >= max(LEAST_PAIRS, PAIR_SHARE * rarer_word) or None
    capitalised = counts.get(INSIDE + phrase.capitalize(), 0)
    total = capitalised + counts.get(INSIDE + phrase, 0)
    return capitalised >= NAME_SHARE * total if total else None


def key_for(name: str) -> str:
    """What to look up for a name that may be in the wrong case."""
    return inside_sentences(name) if name.islower() else name.lower()
