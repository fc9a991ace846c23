"""Tell whether an edit changes more than its words, by parsing the result."""

from array import array
from collections.abc import Sequence

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.document import Document, parse
from gptad_lint.prose.mapped import Cut

MOST_PARSES = 24  # for one page; the edits that are still in doubt after these are not made


def apply(text: str, cuts: Sequence[Cut]) -> str:
    """The cuts are in order, and none overlaps another."""
    parts: list[str] = []
    done = 0
    for start, end, new in cuts:
        parts += text[done:start], new
        done = end
    return "".join(parts) + text[done:]


def roles(document: Document) -> "array[int]":
    """For each character of the source: 0 for markup or space, and otherwise a number for its block, the block's kind
    and whether a link depends on it. The number is negative for code."""
    found = array("q", bytes(8 * len(document.source)))
    for number, block in enumerate(document.parsed.blocks, 1):
        role = (number << 32) + 2 * (hash(block.kind) % 2**31)
        for char, start, end in zip(block.text.text, block.text.starts, block.text.ends, strict=True):
            if not char.isspace() and start < end:
                found[start] = -role if char == PLACEHOLDER else role + document.pinned[start]
    return found


def trimmed(source: str, cut: Cut) -> Cut:
    """Without what the new text has in common with the old at either end."""
    start, end, new = cut
    while new and start < end and source[start] == new[0]:
        start, new = start + 1, new[1:]
    while new and start < end and source[end - 1] == new[-1]:
        end, new = end - 1, new[:-1]
    return start, end, new


def keeps_structure(document: Document, before: "array[int]", cuts: Sequence[Cut]) -> bool:
    try:
        revised = parse(apply(document.source, cuts), document.form)
    except UncheckableError:
        return False
    after, done, shift = roles(revised), 0, 0
    for start, end, new in (trimmed(document.source, cut) for cut in cuts):
        is_prose = all(char.isspace() or after[at] > 0 for at, char in enumerate(new, start + shift))
        if not is_prose or before[done:start] != after[done + shift : start + shift]:
            return False
        done, shift = end, shift + len(new) - (end - start)
    return before[done:] == after[done + shift :] and len(revised.silences) == len(document.silences)


def harmless(document: Document, cuts: Sequence[Cut]) -> list[Cut]:
    """Those of the cuts, in order, after which all but their own words is parsed as before."""
    apart: list[Cut] = []
    for cut in sorted(cuts):
        apart += [cut] * (not apart or apart[-1][1] <= cut[0])
    if not apart:
        return []
    before, pending = roles(document), [apart]
    kept: list[Cut] = []
    for _ in range(MOST_PARSES):
        if not pending:
            break
        if keeps_structure(document, before, kept + (group := pending.pop())):
            kept += group
        elif len(group) > 1:
            pending += group[len(group) // 2 :], group[: len(group) // 2]
    return kept
