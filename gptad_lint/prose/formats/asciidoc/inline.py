"""Take the markup out of one AsciiDoc block."""

import html
import re
from collections.abc import Iterator

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Kind, Parsed
from gptad_lint.prose.mapped import Cut, Mapped

INSIDE = r"(?:[^\]\\]|\\.){0,2000}+"
CONSTRUCT = re.compile(
    rf"""(?P<code>``.{{1,2000}}?``|`(?!["'])[^`]{{1,2000}}`|\+\+\+.{{1,2000}}?\+\+\+
          | (?<![\w+])\+\+?[^\s+][^+]{{0,500}}\+\+?(?!\w)
          | \{{[\w:-]+\}}(?!\S*\[) | \$\$.{{1,2000}}?\$\$ | <<[^,<>]{{1,200}}>>)
      | (?P<nothing>\[\[\[?[^\[\]]{{1,200}}\]\]\]? | \(\(\(.{{1,200}}?\)\)\) | (?<=\ )\+$ | (?<=["'])` | `(?=["'])
          | (?<!\w)\[[.\#\w][^\[\]\n]{{0,100}}\](?=[\#*_`]))
      | <<[^,<>]{{1,200}},\s*(?P<reference>[^<>]{{1,500}})>>
      | (?P<macro>(?<![a-z])(?:https?|link|xref|mailto|footnote|image|icon|stem|latexmath|asciimath|pass
          |kbd|btn|menu|anchor|indexterm2?):|\{{[\w-]+\}})[^\s\[\]]{{0,500}}\[(?P<inside>{INSIDE})\]
      | (?P<entity>&\#?\w+;)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
LINK_TEXT = re.compile(r'"([^"]*)"|((?:(?!,\s*\w+=)[^^])*)')
EMPHASIS = re.compile(
    r"(\*\*|__|##)(?=\S).{1,2000}?\1|(?<![^\W_])([*_#])(?=\S).{1,2000}?(?<=\S)\2(?![^\W_])", re.DOTALL
)
LINKS = ("http", "link", "xref", "mailto", "{")


def macro_cuts(text: Mapped, match: re.Match[str], parsed: Parsed) -> Iterator[Cut]:
    name, (start, end) = match["macro"], match.span("inside")
    label = LINK_TEXT.match(text.text, start, end)
    if name.startswith(LINKS) and label and label.lastindex and label[label.lastindex] and "=" not in label[0]:
        yield from ((match.start(), label.start(label.lastindex), ""), (label.end(label.lastindex), match.end(), ""))
        yield from cuts(text, parsed, *label.span(label.lastindex))
        return
    if name == "footnote:":
        add_prose(text[start:end], "paragraph", parsed)
    yield *match.span(), "" if name.startswith(("footnote", "anchor", "indexterm")) else PLACEHOLDER


def cuts(text: Mapped, parsed: Parsed, start: int, end: int) -> Iterator[Cut]:
    for match in CONSTRUCT.finditer(text.text, start, end):
        limits.check_time()
        if match["macro"]:
            yield from macro_cuts(text, match, parsed)
        elif match["reference"]:
            yield from ((match.start(), match.start("reference"), ""), (match.end("reference"), match.end(), ""))
        else:
            yield *match.span(), PLACEHOLDER if match["code"] else html.unescape(match["entity"] or "")[:1]


def without_emphasis(text: Mapped) -> Mapped:
    marks: list[Cut] = []
    for match in EMPHASIS.finditer(text.text):
        limits.check_time()
        size = len(match[1] or match[2])
        marks += (match.start(), match.start() + size, ""), (match.end() - size, match.end(), "")
    return text.cut(marks)


def add_prose(text: Mapped, kind: Kind, parsed: Parsed) -> None:
    prose = text.cut(list(cuts(text, parsed, 0, len(text.text))))
    parsed.add(without_emphasis(without_emphasis(prose)), kind)  # twice, for bold italics
