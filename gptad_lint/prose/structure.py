"""Tell whether an edit changes more than its words, by parsing the result."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.document import Document, parse
from gptad_lint.prose.mapped import Cut

MOST_PARSES = 24  # for one page; the edits that are still in doubt after these are not made


class Role(NamedTuple):
    block: int
    kind: str
    is_code: bool
    is_pinned: bool


def apply(text: str, cuts: Sequence[Cut]) -> str:
    """The cuts are in order, and none overlaps another."""
    parts: list[str] = []
    done = 0
    for start, end, new in cuts:
        parts += text[done:start], new
        done = end
    return "".join(parts) + text[done:]


def roles(document: Document) -> dict[int, Role]:
    """By its offset, for each character that is neither markup nor space."""
    found = {}
    for number, block in enumerate(document.parsed.blocks):
        known = [
            Role(number, block.kind, is_code, is_pinned) for is_code in (False, True) for is_pinned in (False, True)
        ]
        for char, start, end in zip(block.text.text, block.text.starts, block.text.ends, strict=True):
            if not char.isspace() and start < end:
                found[start] = known[2 * (char == PLACEHOLDER) + document.pinned[start]]
    return found


def trimmed(source: str, cut: Cut) -> Cut:
    """Without what the new text has in common with the old at either end."""
    start, end, new = cut
    while new and start < end and source[start] == new[0]:
        start, new = start + 1, new[1:]
    while new and start < end and source[end - 1] == new[-1]:
        end, new = end - 1, new[:-1]
    return start, end, new


def keeps_structure(document: Document, before: dict[int, Role], cuts: Sequence[Cut]) -> bool:
    try:
        revised = parse(apply(document.source, cuts), document.form)
    except UncheckableError:
        return False
    after, cuts = roles(revised), [trimmed(document.source, cut) for cut in cuts]
    shifts = [0, *accumulate(len(new) - (end - start) for start, end, new in cuts)]
    for (start, _, new), shift in zip(cuts, shifts, strict=False):
        for offset, char in enumerate(new, start + shift):
            if not char.isspace() and after.pop(offset, Role(0, "", True, False)).is_code:
                return False
    ends, replaced = [end for _, end, _ in cuts], {offset for start, end, _ in cuts for offset in range(start, end)}
    expected = {at + shifts[bisect_right(ends, at)]: role for at, role in before.items() if at not in replaced}
    has_same_code = revised.parsed.code() == document.parsed.code()
    return after == expected and has_same_code and len(revised.silences) == len(document.silences)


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
