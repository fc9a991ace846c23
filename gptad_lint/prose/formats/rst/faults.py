"""reST that docutils reads otherwise than it was meant: with an error, or as plain text, or as a comment."""

import re
from typing import NamedTuple

from gptad_lint.prose.blocks import Parsed
from gptad_lint.prose.formats import sphinx
from gptad_lint.prose.mapped import Mapped

ROLE = rf"(?:(?:py|c|cpp|js|std):)?(?:{'|'.join(sorted(sphinx.USUAL_ROLES))})"
# Each stands just before a backquote that has no role. "The :class: `name`" has a space too many.
BROKEN_ROLE = re.compile(rf"(?<![\w:`-])(?:(?P<role>{ROLE}):|:+(?P<same>{ROLE})(?::? ?|::)|::(?P<again>{ROLE}):)\Z")
LONGEST_ROLE = 24  # characters
LINK_TARGET = re.compile(r"(?P<before>\S?)(?P<space>\s*)<(?:https?|ftp|mailto):[^<>]+>\Z")
MARKDOWN_LINK = re.compile(r"\[[^\[\]\n]{1,300}\]\(https?://[^\s()]+\)")
# Beside a word. One that stands alone, or between brackets or quotes, is spoken of.
STRAY_BACKQUOTES = re.compile(r"""(?<![`'"(])`++(?=\.?[\w@$<{/~-])|(?<=[\w)>\]}])`++(?![a-z'"])""")
INNER_OPENER = re.compile(r"\s``\w|\w``\w+\s")  # in a literal, which has then run on past its end
INNER_ROLE = re.compile(r"\s(?::[\w:]+:)?`[\w~.]|\s:[\w:]+:\Z")  # the same, in a role or a link
WORD = re.compile(r"\S{0,40}")
DIRECTIVE = rf"(?P<name>{'|'.join(sorted(sphinx.USUAL_DIRECTIVES, reverse=True))})"
AS_A_COMMENT = re.compile(rf"\.\. +{DIRECTIVE}(?P<colons>:(?=\s|\Z)|::(?=\w)|: :)")
AS_A_PARAGRAPH = re.compile(rf"(?P<dots>\.\.|\.\.\. |\. ){DIRECTIVE}::")
UNCLOSED = {"``": "literal", "`": "backquote", "*": "emphasis", "**": "strong emphasis"}


class Construct(NamedTuple):
    """As docutils' patterns have found it."""

    start: re.Match[str]
    end: re.Match[str] | None


def unclosed(text: Mapped, start: re.Match[str], parsed: Parsed) -> None:
    mark, word = start["start"] or start["backquote"], WORD.match(text.text, start.end())
    if mark in UNCLOSED and word:
        advice = " Put a backslash before a star that is meant as one." if "*" in mark else ""
        message = f"This {UNCLOSED[mark]} is never closed, or a letter follows its end.{advice}"
        parsed.fault(text, (start.start(), word.end()), message)


def check_interpreted(text: Mapped, start: re.Match[str], end: re.Match[str], parsed: Parsed) -> None:
    target = LINK_TARGET.search(text.text, start.end(), end.start(1))
    if start["role"]:
        sphinx.check_role(text, (start.start("role") + 1, start.end("role") - 1), parsed)
    elif end["refend"]:
        if target and target["before"] and not target["space"]:
            at = target.end("before")
            parsed.fault(text, (at - 1, end.end()), "A space goes before a link's address. Add one.", (at, at, " "))
    elif target and not end["role"]:
        message, at = "This is no link, since it lacks an underscore at its end. Add one.", end.end()
        parsed.fault(text, (target.end("space"), at), message, (at, at, "_"))


def check_role_before(text: Mapped, at: int, parsed: Parsed) -> bool:
    if not (broken := BROKEN_ROLE.search(text.text, max(0, at - LONGEST_ROLE), at)) or not broken.lastgroup:
        return False
    right, word = f":{broken[broken.lastgroup]}:", WORD.match(text.text, at)
    if broken[0] != right and word:
        message = f'A role has a colon on each side, and no space after it. Write "{right}".'
        parsed.fault(text, (broken.start(), word.end()), message, (*broken.span(), right))
    return broken[0] != right


def check_construct(text: Mapped, construct: Construct, parsed: Parsed) -> None:
    start, end = construct
    inner = INNER_ROLE if start["backquote"] else INNER_OPENER if start["start"] == "``" else None
    if not end or (inner and inner.search(text.text, start.end(), end.start(1))):
        unclosed(text, start, parsed)
    elif start["backquote"] and (start["role"] or not check_role_before(text, start.start(), parsed)):
        check_interpreted(text, start, end, parsed)


def check_leftovers(text: Mapped, prose: Mapped, parsed: Parsed) -> None:
    """Markup counts only after a space or a mark, so "a``name``" is shown as it is."""
    stray = STRAY_BACKQUOTES.search(prose.text)
    if not stray:
        return
    at = text.starts.index(prose.starts[stray.start()])
    if text.text[at - 1 : at] != "\\" and not check_role_before(text, at, parsed):
        first = at - len(re.split(r"\s", text.text[max(0, at - 40) : at])[-1])
        word = WORD.match(text.text, at)
        message = "This backquote is shown as it is: it has no partner, touches a word, or is inside other markup."
        parsed.fault(text, (first, word.end() if word else at + 1), message)


def check_inline(text: Mapped, constructs: list[Construct], prose: Mapped, parsed: Parsed) -> None:
    """One slip puts the marks after it out of step, so what is left over counts only where nothing else is wrong."""
    before = len(parsed.faults)
    for construct in constructs:
        check_construct(text, construct, parsed)
    if len(parsed.faults) == before and "`" in prose.text:
        check_leftovers(text, prose, parsed)
    for link in MARKDOWN_LINK.finditer(prose.text):
        span = link.start() + link[0].index("]("), link.end()
        parsed.fault(prose, span, "This is a link in Markdown. In reST, write `text <address>`_.")
    if directive := AS_A_PARAGRAPH.match(text.text):
        message = "A directive starts with two dots and a space."
        parsed.fault(text, directive.span(), message, (*directive.span("dots"), ".. "))


def check_comment(comment: Mapped, parsed: Parsed) -> None:
    if directive := AS_A_COMMENT.match(comment.text):
        message = "This is a comment, which no reader sees. A directive's name is followed by two colons and a space."
        cut = *directive.span("colons"), ":: " if directive["colons"] == "::" else "::"
        parsed.fault(comment, directive.span(), message, cut)
