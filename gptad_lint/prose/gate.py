"""The one gate for every edit that is written or offered.

An edit's text is escaped for the strings that it stands in. It passes if the file then parses as before, and the new
words read as they were meant. An edit of code or markup passes if all but its own construct parses as before.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.findings import Edit
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose import limits
from gptad_lint.prose.blocks import NEXT_LINES, WORD_GAP, Kind, Span
from gptad_lint.prose.document import Document, parse
from gptad_lint.prose.mapped import Cut, Mapped

MOST_PARSES = 32  # for one page, so that time stays linear. An edit that is still in doubt after these is refused.
# Our parsers read an unpaired one of these as text, where MDX, Jinja or Sphinx would fail. Line ends are refused too.
UNSAFE_CHARACTER = re.compile(rf"[`*|<{{}}\x00-\x1f\x85\u2028\u2029{PLACEHOLDER}]")
ONLY_WORDS = re.compile(r"[\w ]*")


class Reading(NamedTuple):
    """A document's prose, parted at some spans of its source."""

    outside: list[tuple[Kind, str]]  # each block's kind, and the rest of its text without white space
    inside: list[Mapped]  # the text in each span


def apply(text: str, cuts: Sequence[Cut]) -> str:
    """The cuts are in order, and none overlaps another."""
    parts: list[str] = []
    done = 0
    for start, end, new in cuts:
        parts += text[done:start], new
        done = end
    return "".join(parts) + text[done:]


def squeezed(text: str) -> str:
    return "".join(text.split())


def read(document: Document, spans: Sequence[Span]) -> Reading:
    """The spans are in order, and none overlaps another."""
    outside = []
    pieces: list[list[Mapped]] = [[] for _ in spans]
    for text, kind in document.parsed.blocks:
        first = bisect_right(spans, text.starts[0], key=lambda span: span[1])
        last = bisect_left(spans, text.ends[-1], key=lambda span: span[0])
        removals = []
        for index in range(first, last):
            low, high = (bisect_left(text.starts, edge) for edge in spans[index])
            pieces[index].append(text[low:high])
            removals.append((low, high, ""))
        outside.append((kind, squeezed(apply(text.text, removals))))
    return Reading(outside, [Mapped.join(own, "") for own in pieces])


def gaps_in(source: str, edit: Edit, old: Mapped) -> list[str]:
    """What stands in the edit's span besides the characters of its words."""
    visible = [(old.starts[at], old.ends[at]) for at, char in enumerate(old.text) if not char.isspace()]
    spans = [(edit.start, edit.start), *visible, (edit.end, edit.end)]
    return [source[end:start] for (_, end), (start, _) in pairwise(spans)]


def escaped(document: Document, edits: Sequence[Edit]) -> list[str]:
    """The text of each edit, as the strings around it must have it. The edits are in order."""
    texts = [edit.new for edit in edits]
    innermost_first = sorted(document.parsed.strings, key=lambda string: string.span[1] - string.span[0])
    for (start, end), escape in innermost_first:
        first = bisect_left(edits, start, key=lambda edit: edit.start)
        last = bisect_right(edits, end, key=lambda edit: edit.start)
        texts[first:last] = map(escape, texts[first:last])
    return texts


def as_written(document: Document, edits: Sequence[Edit]) -> dict[Edit, str]:
    """The source text for each of these edits that replaces nothing but words. None of them overlaps another."""
    found = {}
    old_texts = read(document, [(edit.start, edit.end) for edit in edits]).inside
    for edit, old, text in zip(edits, old_texts, escaped(document, edits), strict=True):
        gaps = gaps_in(document.source, edit, old)
        if edit.kind == "comment":
            if not any(start < edit.start < end for start, end in document.parsed.unbreakable):
                found[edit] = edit.new
        elif edit.kind != "prose":
            found[edit] = text
        elif not UNSAFE_CHARACTER.search(squeezed(old.text) + edit.new) and all(map(WORD_GAP.fullmatch, gaps)):
            line_break = next((gap for gap in gaps if "\n" in gap), " ")
            found[edit] = text.replace(" ", line_break, 1)
    return found


def invariants(document: Document) -> list[object]:
    with limits.limited():
        return [len(document.parsed.pinned), *(compute() for compute in document.parsed.invariants)]


def construct_at(source: str, at: int) -> Span:
    """The lines around that place up to blank ones, with all that is indented under them."""
    start = source.rfind("\n\n", 0, at) + 1
    lines = NEXT_LINES.match(source, start)
    return start, max(at, lines.end()) if lines else len(source)


def blocks_apart(document: Document, places: Sequence[int]) -> list[tuple[Kind, str]]:
    """Those outside the constructs at these places."""
    is_inside = document.mask(construct_at(document.source, at) for at in places)
    return [(kind, text.text) for text, kind in document.parsed.blocks if not is_inside[text.starts[0]]]


def mends_only_markup(document: Document, revised: Document, edits: list[Edit], new_spans: list[Span]) -> bool:
    """What is pinned may be a table's cell or a title, whose width the lines around it must match."""
    if any(document.pinned[edit.start - 1] for edit in edits):
        return False
    is_mended = len(revised.parsed.faults) <= len(document.parsed.faults) - len(edits)
    before = blocks_apart(document, [edit.start for edit in edits])
    return is_mended and before == blocks_apart(revised, [start for start, _ in new_spans])


def parses_as_before(document: Document, written: dict[Edit, str]) -> bool:
    """The edits are all of code, all of markup, or all of the other kinds."""
    edits = sorted(written)
    new_spans, shift = [], 0
    for edit in edits:
        new_spans.append((edit.start + shift, edit.start + shift + len(written[edit])))
        shift += len(written[edit]) - (edit.end - edit.start)
    try:
        revised = parse(
            apply(document.source, [(edit.start, edit.end, written[edit]) for edit in edits]), document.form
        )
        if edits[0].kind == "markup":
            return mends_only_markup(document, revised, edits, new_spans)
        if edits[0].kind == "code":  # in a source file, the code itself is among the invariants
            is_same = document.form.is_code or invariants(revised) == invariants(document)
            return is_same and blocks_apart(revised, []) == blocks_apart(document, [])
        if invariants(revised) != invariants(document) or len(revised.parsed.faults) > len(document.parsed.faults):
            return False
    except UncheckableError:
        return False
    before, after = read(document, [(edit.start, edit.end) for edit in edits]), read(revised, new_spans)
    meant = ["" if edit.kind == "comment" else squeezed(edit.new) for edit in edits]
    new_comments = sum(edit.kind == "comment" for edit in edits)
    return (
        after.outside == before.outside
        and [squeezed(text.text) for text in after.inside] == meant
        and len(revised.parsed.comments) == len(document.parsed.comments) + new_comments
    )


def in_layers(spans: dict[Edit, Span]) -> list[list[Edit]]:
    """Few groups of edits, each in order, in which no two spans meet."""
    layers: list[list[Edit]] = []
    for edit in sorted(spans, key=lambda edit: (spans[edit], edit)):
        if layer := next((layer for layer in layers if spans[layer[-1]][1] < spans[edit][0]), None):
            layer.append(edit)
        elif len(layers) < MOST_PARSES:
            layers.append([edit])
    return layers


def independent_groups(document: Document, edits: Iterable[Edit]) -> list[list[Edit]]:
    """Groups that one parse can vouch for, the likeliest to pass first.

    Two edits in a table's row, or two with marks, can make up for each other, so such edits each get their own line.
    """
    simple: dict[Edit, Span] = {}
    delicate: dict[Edit, Span] = {}
    for edit in edits:
        if ONLY_WORDS.fullmatch(edit.new) and not any(document.pinned[max(0, edit.start - 1) : edit.end + 1]):
            simple[edit] = edit.start, edit.end
        else:
            delicate[edit] = document.position(edit.start)[0], document.position(edit.end)[0]
    return in_layers(simple) + in_layers(delicate)


def family(edit: Edit) -> str:
    """One parse can vouch only for edits of one family."""
    return "prose" if edit.kind == "comment" else edit.kind


def by_family(edits: Sequence[Edit]) -> list[list[Edit]]:
    return [[edit for edit in edits if family(edit) == each] for each in ("prose", "code", "markup")]


def approve(document: Document, edits: Iterable[Edit], together: bool = False) -> dict[Edit, str]:
    """The edits that pass, each with the source text that replaces its span.

    Each may be made alone. With `together`, they may all be made at once, so of two that overlap only the first passes.
    """
    if document.parsed.is_guessed:
        return {}
    if together:
        groups = in_layers({edit: (edit.start, edit.end) for edit in edits})[:1]
    else:
        groups = independent_groups(document, edits)
    pending = [
        written for group in groups for own in by_family(group) if own and (written := as_written(document, own))
    ]
    passed: dict[Edit, str] = {}
    for _ in range(MOST_PARSES):
        if not pending:
            break
        group = pending.pop(0)
        kin = {edit: new for edit, new in passed.items() if together and family(edit) == family(min(group))}
        if parses_as_before(document, kin | group):
            passed |= group
        elif len(group) > 1:
            items, middle = list(group.items()), len(group) // 2
            pending += dict(items[:middle]), dict(items[middle:])
    return passed
