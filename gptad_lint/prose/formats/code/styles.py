"""Bring the doc comments of more languages into the forms that the layout knows."""

import re

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.blocks import Span
from gptad_lint.prose.formats.code.comments import Remark, dedented
from gptad_lint.prose.mapped import Mapped

BREAK = "\n\n"
TYPE = r"(?:[^\s<({]|<(?:[^<>]|<[^<>]*>)*+>|\([^()]*\)(?:: ?)?|\{[^{}]*\})++(?: ?\| ?\S+)*"
LUA_TYPE = (
    r"(?=(?:string|number|integer|boolean|table|function|fun|any|nil|thread|userdata)\b"
    rf"|[\w\"']+[.|?\[<]|[A-Z]\w+ [A-Z#]){TYPE}"
)
# For each style, what stands in the place of what. Where a pattern has a group, only that is replaced.
_REWRITES = {
    "xmldoc": {
        r"(?s)<code\b[^>]*>(?=[^<\n]*\n).*?</code>|<!\[CDATA\[.*?\]\]>": BREAK,
        r"(?s)<(?:c|code)>.*?</(?:c|code)>|<(?:see|seealso|paramref|typeparamref)\b[^>]*(?:/>|>\s*</\w+>)": PLACEHOLDER,
        r"</?see(?:also)?\b[^>]*>": "",
        r"\s*</?(?:summary|remarks|returns|value|para|param|typeparam|exception|example|list|listheader|item|term"
        r"|description|inheritdoc|include|permission|copyright|br)\b[^>]*>\s*": BREAK,
    },
    "swift": {
        r"(?im)^ *- ((?:parameters?(?: \w+)?|returns|throws|note|warning|important|complexity|precondition):) ?": "",
        r"(?m)^ +- (\w+: )": "",
        r"\A\s*(MARK:)": "",
        r"<doc:[^<>]+>": PLACEHOLDER,
    },
    "php": {
        rf"@(?:param|property(?:-\w+)?) +({TYPE} +)(?=[&.]*\$)": "",
        rf"@return +({TYPE})": "",
        r"\$\w+(?:->\w+)*": PLACEHOLDER,
    },
    "lua": {
        rf"@(?:param|field) +\S+( +{LUA_TYPE}(?: +#)?)": "",
        rf"@return( +{LUA_TYPE}(?:(?: +\w+)? +#)?)": "",
        r"@t(?:param|return)( +\S+)": "",
    },
    "roxygen": {
        r"\\(?:describe|itemize|enumerate)\{|(?m:^\s*\}\s*$)": BREAK,
        r"\\item(?:\{[^{}]*\}\{)?": "\n- ",
        r"\\(?:code|link|eqn|deqn|url|pkg|file|samp|Sexpr)(?:\[[^\]]*\])?\{(?:[^{}]|\{[^{}]*\})*+\}": PLACEHOLDER,
    },
    "elixir": {r"(?m)^ *iex(?:\(\d+\))?>.*(?:\n.*\S.*)*": "", r"#\{[^{}]*\}": PLACEHOLDER},
}
REWRITES = {style: [(re.compile(old), new) for old, new in own.items()] for style, own in _REWRITES.items()}
ELIXIR_DOC = re.compile(
    r"""^[ \t]*@(?:module|type|short)?doc[ \t]+(?:~[sS])?
          (?:"{3}[ \t]*\n(?P<long>(?s:.*?))^[ \t]*"{3}|"(?P<short>(?:[^"\\\n]|\\.)*+)")
      | (?P<quotes>"{3}|'{3})\n(?s:.*?)^[ \t]*(?P=quotes)""",
    re.VERBOSE | re.MULTILINE,
)


def rewritten(text: Mapped, style: str) -> Mapped:
    for pattern, new in REWRITES.get(style, ()):
        text = text.cut((*match.span(match.lastindex or 0), new) for match in pattern.finditer(text.text))
    return text


def elixir_docs(source: str, comments: list[Span]) -> list[Remark]:
    """They are strings after an attribute. Any other long string is passed over, since it may quote one."""
    found = []
    for doc in ELIXIR_DOC.finditer(source):
        part = doc.lastgroup
        if part in ("long", "short") and not any(doc.start() < end and start < doc.end() for start, end in comments):
            found.append(Remark(doc.span(part), dedented(Mapped.at(doc[part], doc.start(part)).lines()), True))
    return found
