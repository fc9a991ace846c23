"""The extent of what other languages put inside Markdown: HTML and JSX tags, expressions, and template tags."""

import re
from functools import lru_cache
from typing import NamedTuple

TAG_START = re.compile(r"<(/?)([A-Za-z][\w.-]*(?::[A-Za-z][\w-]*)?)(?=[\s/>])|<(/?)(?=>)")
ATTRIBUTE = re.compile(r"""\s*+(?:[\w:@.#-]++|=\s*(?:"[^"]*+"|'[^']*+'|[^\s"'<>{`]++|(?=\{))|(?=\{))""")
ALT = re.compile(r"""(?<=\s)alt\s*=\s*(?:"([^"]*)"|'([^']*)')""", re.IGNORECASE)
TAG_END = re.compile(r"\s*(/?)>")
IN_BRACES = re.compile(r"""[{}]|/\*.*?\*/|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\.)*+`""", re.DOTALL)
LONGEST_EXPRESSION = 20_000
CODE_ELEMENTS = frozenset("pre code script style kbd samp tt var svg math textarea codeblock".split())

_CODE_TAGS = "comment|highlight|codeblock|code|mermaid|math|katex|tex"
_INSIDE = r"(?:(?!\n[ \t]*\n).){0,4000}?"  # a tag that is never closed must not swallow the paragraphs after it
# Liquid, Jinja and Hugo. A `value` is replaced by something; the rest leave nothing on the page.
TEMPLATE_TAG = re.compile(
    rf"\{{%{_INSIDE}%\}}|\{{#(?![\w-]+[^#{{}}\n]*\}}){_INSIDE}#\}}|\{{\{{[<%]\s*/{_INSIDE}\}}\}}|(?P<value>\{{\{{{_INSIDE}\}}\}}\}}?)",
    re.DOTALL,
)
TEMPLATE_COMMENT = re.compile(r"\{#|\{%-?\s*#|\{\{[<%~-]?\s*(?:!|/\*)")
STRING = re.compile(r""""(?:[^"\\]|\\.)*+"|(?<!\w)'[^']*+'|`[^`]*+`""")
# No template language has these words or the end of an element outside its strings.
NO_EXPRESSION = re.compile(r"</\w+>|\b[a-z]+\s+(?:the|you|your|will|that|are|can|an?)\s+[a-z]+\s+[a-z]+\s+[a-z]+\b")
KEYWORDS = re.compile(r"\b(?:if|else|and|or|not|in|is|for|as|with)\b")
FOREIGN = re.compile(r"""\s(?:xml:)?lang\s*=\s*["']?(?!en\b)[a-z]|\stranslate\s*=\s*["']?no\b""", re.IGNORECASE)
CODE_OPENER = re.compile(rf"\{{%-?\s*(?P<liquid>{_CODE_TAGS})\b|\{{\{{[<%]\s*(?P<hugo>{_CODE_TAGS})(?![\w-])")


class Tag(NamedTuple):
    name: str
    opens: bool
    end: int


@lru_cache(maxsize=64)
def closer(language: str, name: str) -> re.Pattern[str]:
    patterns = {
        "liquid": rf"\{{%-?\s*end{name}\s*-?%\}}",
        "hugo": rf"\{{\{{[<%]\s*/\s*{name}\s*[>%]\}}\}}",
        "html": rf"</{name}\s*>",
    }
    return re.compile(patterns[language], re.IGNORECASE)


def template_code_closer(text: str, start: int) -> re.Pattern[str] | None:
    """What ends the pair of template tags around code or a comment, if one opens here."""
    opener = CODE_OPENER.match(text, start)
    return closer(opener.lastgroup, opener[opener.lastgroup]) if opener and opener.lastgroup else None


def template_tag(text: str, start: int) -> re.Match[str] | None:
    """A page about templates may show an opener in one sentence and a closer in the next. What is between is no tag."""
    tag = TEMPLATE_TAG.match(text, start)
    if not tag or TEMPLATE_COMMENT.match(tag[0]):
        return tag
    return None if NO_EXPRESSION.search(KEYWORDS.sub("=", STRING.sub("=", tag[0]))) else tag


def braces_end(text: str, start: int) -> int | None:
    depth = 0
    for match in IN_BRACES.finditer(text, start, start + LONGEST_EXPRESSION):
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        if depth == 0:
            return match.end()
    return None


def tag_at(text: str, start: int) -> Tag | None:
    if not (opening := TAG_START.match(text, start)):
        return None
    position = opening.end()
    while not (end := TAG_END.match(text, position)):
        if text.startswith("{", position):
            following = braces_end(text, position)
        else:
            following = attribute.end() if (attribute := ATTRIBUTE.match(text, position)) else None
        if following is None:
            return None
        position = following
    return Tag((opening[2] or "").lower(), not (opening[1] or opening[3] or end[1]), end.end())


def alt_text(text: str, start: int, tag: Tag) -> slice | None:
    alt = ALT.search(text, start, tag.end)
    return slice(*alt.span(alt.lastindex or 0)) if alt else None
