"""From comments to their text: neighbours joined, and marks, stars and boxes taken off."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gptad_lint.prose.blocks import Span
from gptad_lint.prose.mapped import Mapped

LINE_MARK = re.compile(r"//[/!]?<?/*|#(?:[:'!]|#*)|--+|;+|%+")
BLOCK_OPENER = re.compile(r"/\*|=begin|<!--|--\[=*\[")
BLOCK_MARKS = re.compile(r"\A/\*[*!]*<?|\**\*/\Z|\A=begin.*|^=end.*|\A<!--|-->\Z|\A--\[=*\[-*|-*\]=*\]\Z", re.MULTILINE)
NESTED_MARKS = re.compile(r"/\*|\*/")
STAR = re.compile(r"[ \t]*\*+")
STARRED = 2 / 3  # of a comment's lines. A writer may forget a star, and a list may start with one.
KINDS = (("///", "//!"), ("/*",), ("/** ",))  # a run of comments does not mix these
BOX_EDGE = re.compile(r"\s+(?:\*+|#+|//+)\s*$")


class Remark(NamedTuple):
    """A docstring, a block comment, or a run of comments on lines of their own."""

    span: Span
    text: Mapped
    is_docstring: bool = False


def dedented(lines: list[Mapped], first: int = 0) -> Mapped:
    """The lines before `first` start straight after a mark, so their indentation means nothing."""
    margin = min(
        (len(line.text) - len(line.text.lstrip(" \t")) for line in lines[first:] if line.text.strip()), default=0
    )
    return Mapped.join([*(line.strip() for line in lines[:first]), *(line[margin:] for line in lines[first:])])


def block_text(comment: Mapped) -> Mapped:
    first, *rest = comment.sub(BLOCK_MARKS, "").sub(NESTED_MARKS, " ").lines()
    stars = [STAR.match(line.text) for line in rest]
    if sum(map(bool, stars)) > STARRED * sum(bool(line.text.strip()) for line in rest):
        rest = [line[star.end() :] if star else line for star, line in zip(stars, rest, strict=True)]
    return dedented([line.sub(BOX_EDGE, "") for line in (first, *rest)], 1)


def line_text(source: str, run: list[Span]) -> Mapped:
    marks = [LINE_MARK.match(source, start) for start, _ in run]
    starts = [mark.end() if mark else start for mark, (start, _) in zip(marks, run, strict=True)]
    lines = [Mapped.at(source[start:end], start).sub(BOX_EDGE, "") for start, (_, end) in zip(starts, run, strict=True)]
    # Go and Markdown mark code by a tab, which must outlast the one space after the mark.
    lines = [line[1:] if line.text.startswith(" ") else line for line in lines]
    return Mapped.join(lines) if any(line.text[:1].strip() for line in lines) else dedented(lines)


def remark(source: str, run: list[Span]) -> Remark:
    if BLOCK_OPENER.match(source, run[0][0]):
        text = Mapped.join(block_text(Mapped.at(source[start:end], start)) for start, end in run)
    else:
        text = line_text(source, run)
    return Remark((run[0][0], run[-1][1]), text)


def continues(source: str, run: list[Span], start: int) -> bool:
    """A comment after code goes on only in the same column. One on its own line goes on at any indentation."""
    (first, _), (_, end) = run[0], run[-1]
    gap, before = (
        source[end:start],
        source[source.rfind("\n", max(0, first - 500), first) + 1 or max(0, first - 500) : first],
    )
    if gap.count("\n") != 1 or gap.strip():
        return False
    same_kind = all(source.startswith(marks, first) == source.startswith(marks, start) for marks in KINDS)
    return same_kind and (not before.strip() or len(gap) - gap.index("\n") - 1 == len(before))


def grouped(source: str, comments: list[Span]) -> Iterator[Remark]:
    run: list[Span] = []
    for start, end in comments:
        end = start + len(source[start:end].rstrip())
        is_whole = "\n" in source[start:end] and BLOCK_OPENER.match(source, start)
        if run and (is_whole or not continues(source, run, start)):
            yield remark(source, run)
            run = []
        if is_whole:
            yield remark(source, [(start, end)])
        elif not source.startswith("#!", start) or start:
            run.append((start, end))
    if run:
        yield remark(source, run)
