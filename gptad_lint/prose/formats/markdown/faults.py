"""Inline markup that the parser has left as text, so that a reader would see its marks."""

import re

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.blocks import Parsed
from gptad_lint.prose.mapped import Cut, Mapped

ADDRESS = (
    r"(?:[a-z]{2,10}://|mailto:|\.{0,2}/\w|\#[a-z]|[\w./-]{1,200}\.(?:mdx?|html?|rst|png|jpg|svg)\b)[^\s()\[\]]{0,500}"
)
LABEL = r"\[[^\[\]]{1,300}\]"
SPACED_LINK = re.compile(rf"(?<![\w\]]){LABEL}(?P<space>[ \t]+)\({ADDRESS}\)")
UNCLOSED_LINK = re.compile(rf"{LABEL}\({ADDRESS}(?:\]|(?![^()]{{0,500}}[()])|(?=(?: [a-z]+){{3}}))")
REVERSED_LINK = re.compile(rf"(?<![\w)\]])\((?P<label>[^()\[\]\n]{{1,300}})\)\[(?P<address>{ADDRESS})\]")
# Beside a word. One that stands alone, or between brackets or quotes, is spoken of.
STRAY_BACKTICKS = re.compile(
    r"""(?<![`'"(])`++(?=\.?[\w@$<{/-])(?![^`'\n]{0,80}\w'(?!\w))|(?<=[\w)>\]}])`++(?![a-z'"])"""
)
RUNS_INTO_A_WORD = re.compile(
    r"\w\]\([^\s()]{1,500}\)(?P<word>and|are|as|for|from|in|is|of|on|or|that|the|to|which|with) "
)
WORD = re.compile(r"[^\s`]{0,40}")
UNCLOSED_CODE = "This backtick has no partner, so it is shown, and what it should mark is no code."


def is_literal(prose: Mapped, at: int) -> bool:
    """Whether that character was written as it is, and not as an escape or an entity."""
    return prose.ends[at] - prose.starts[at] == 1


def with_its_word(text: str, start: int, end: int) -> tuple[int, int]:
    if (after := WORD.match(text, end)) and after[0][:1].strip(".,;:"):
        return start, after.end()
    return start - len(re.split(r"[\s`]", text[max(0, start - 40) : start])[-1]), end


def check_backticks(text: Mapped, cuts: list[Cut], prose: Mapped, parsed: Parsed) -> None:
    """A backtick that lacks its partner takes the opener of the next piece of code, and so leaves the last one over."""
    stray = next((each for each in STRAY_BACKTICKS.finditer(prose.text) if is_literal(prose, each.start())), None)
    if not stray:
        return
    for start, end, new in cuts:
        closes_like_an_opener = re.search(r"[\s(]`+\Z", text.text[start:end]) and text.text[end : end + 1].strip()
        if new == PLACEHOLDER and text.text[start] == "`" and closes_like_an_opener:
            parsed.fault(text, with_its_word(text.text, start, start + 1), UNCLOSED_CODE)
            return
    parsed.fault(prose, with_its_word(prose.text, *stray.span()), UNCLOSED_CODE)


def check_links(prose: Mapped, parsed: Parsed) -> None:
    for link in SPACED_LINK.finditer(prose.text):
        if is_literal(prose, link.start()):
            message = "A space parts this link's text from its address. Remove it."
            parsed.fault(prose, (link.start("space") - 1, link.end()), message, (*link.span("space"), ""))
    for link in UNCLOSED_LINK.finditer(prose.text):
        if is_literal(prose, link.start()):
            span = link.start() + link[0].index("]("), link.end()
            parsed.fault(prose, span, "This link's address is never closed. Add a round bracket after it.")
    for link in REVERSED_LINK.finditer(prose.text):
        is_plain = (
            prose.ends[link.end() - 1] - prose.starts[link.start()] == len(link[0]) and PLACEHOLDER not in link[0]
        )
        cut = (*link.span(), f"[{link['label']}]({link['address']})") if is_plain else None
        parsed.fault(prose, link.span(), "A link's text goes in square brackets, and its address in round ones.", cut)


def check_spaces(text: Mapped, parsed: Parsed) -> None:
    for link in RUNS_INTO_A_WORD.finditer(text.text):
        parsed.fault(
            text, (link.start("word") - 1, link.end("word")), "This link runs into the word after it. Add a space."
        )


def check(text: Mapped, cuts: list[Cut], prose: Mapped, parsed: Parsed) -> None:
    """`prose` is `text` after those cuts."""
    if "`" in prose.text:
        check_backticks(text, cuts, prose, parsed)
    if "]" in prose.text:
        check_links(prose, parsed)
    if "](" in text.text and "`" not in text.text:
        check_spaces(text, parsed)
