"""Front matter, in YAML, TOML or JSON. A few of its values are prose, which readers see in search results."""

import re

from gptad_lint.prose.blocks import Parsed
from gptad_lint.prose.escapes import unescaped
from gptad_lint.prose.inline import BACKTICKS
from gptad_lint.prose.mapped import Mapped

# A page that opens with a rule and a paragraph has no front matter: the first line must look like a setting.
FRONT_MATTER = re.compile(
    r"""\s*(?:---[ \t]*\n(?=(?:[ \t]*(?:\#.*)?\n)*+(?:[ \t]*["']?[\w$][\w .:-]{0,40}["']?:(?:\s|$)|---|\{))
             (?:.*\n)*?(?:---|\.\.\.)
          |(?P<toml>\+\+\+)[ \t]*\n(?:.*\n)*?\+\+\+
          |(?P<json>\{)[ \t]*\n\s*"(?:.*\n)*?\})[ \t]*$""",
    re.VERBOSE | re.MULTILINE,
)
TITLES = r"(?:sub|link|short|nav|page|seo|meta)?[-_]?title|sidebar_label|caption|tagline"
SUMMARIES = r"(?:seo|meta|short)?[-_]?description|summary|abstract|excerpt|lead|teaser|intro"
QUOTED = r"""(?:"{3}(?P<long>(?s:.*?))"{3} | '{3}(?P<literal>(?s:.*?))'{3}
    | "(?P<double>(?:[^"\\]|\\(?s:.))*+)" | '(?P<single>(?:[^']|'')*+)')"""
VALUE = re.compile(
    rf"""^(?P<indent>[ \t]*)["']?(?:(?P<title>{TITLES})|{SUMMARIES})["']?[ \t]*(?:=|:(?=\s|"))[ \t]*
    (?:\n(?P=indent)[ \t]+(?=["']))?
    (?: (?:{QUOTED})(?=[ \t]*,?[ \t]*(?:\#.*)?$)
      | [|>][-+\d]*[ \t]*(?:\#.*)?(?P<block>(?:\n+(?P=indent)[ \t].*)+)
      | (?!\s*(?:[-?]\s|[\w-]+:\s|["'\[{{&*!\#]))(?P<plain>.*(?:\n(?P=indent)[ \t]+\S.*)*) )""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
NOT_PROSE = re.compile(rf"{BACKTICKS.pattern}|\{{\{{.*?\}}\}}|\{{%.*?%\}}|(?<=\])\([^()\s]*\)|</?\w+>", re.DOTALL)


def value_of(match: re.Match[str]) -> Mapped:
    style = match.lastgroup or ""
    text = Mapped.at(match[style], match.start(style))
    if style in ("long", "double"):
        return unescaped(text)
    if style == "single":
        return text.sub(re.compile("''"), "'")
    return text.sub(re.compile(r"[ \t]#.*"), "") if style == "plain" else text


def take(source: str, parsed: Parsed) -> str:
    """Add its prose to `parsed`, and give the source with spaces in its place."""
    if not (front := FRONT_MATTER.match(source)):
        return source
    for match in VALUE.finditer(source, 0, front.end()):
        for paragraph in value_of(match).sub(NOT_PROSE).split(re.compile(r"\n\s*\n")):
            parsed.add(paragraph, "label" if match["title"] else "note")
    return re.sub(r"[^\n]", " ", front[0]) + source[front.end() :]
