"""How a project's pages write names, and which ways of writing one are slips."""

import re
from collections import Counter
from collections.abc import Mapping

# The index reads every page of a project, so this stands in for the parsers.
NOT_PROSE = re.compile(
    rb"^[ \t]*(```|~~~)(?s:.*?)^[ \t]*\1|^(?:\t| {4,})\S.*[=(){};].*|^#.*|``?[^`\n]*``?|\]\([^()\s]*\)|<[^<>]*>|\w+://\S+",
    re.MULTILINE,
)
CAPITALISED = re.compile(rb"(?<![\w./@#$-])(?=[a-z]*[A-Z])[A-Za-z]{3,30}(?![\w/(=]|\.\w)")
LEAST_USES = 5
LEAST_SHARE = 0.8


def count(page: bytes) -> Counter[bytes]:
    return Counter(CAPITALISED.findall(NOT_PROSE.sub(b" ", page)))


def usual_spelling(name: str, counts: Mapping[str, int]) -> str | None:
    """The project's own way to write this name, if it nearly always has one and this is not it.

    Where only the first letter differs, the two are likely a function and a type.
    """
    usual = max(counts, key=counts.__getitem__, default=name)
    is_settled = counts.get(usual, 0) >= max(LEAST_USES, LEAST_SHARE * sum(counts.values()))
    return usual if is_settled and usual[1:] != name[1:] else None
