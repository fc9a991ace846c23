"""The comments of a Vue or Svelte component: those of its markup, its scripts and its styles."""

import re

from gptad_lint.core.errors import UncheckableError
from gptad_lint.prose.blocks import Span
from gptad_lint.prose.formats.code import grammars, quoting
from gptad_lint.prose.formats.code.found import Found

PART = re.compile(
    r"""(?P<comment><!--.*?-->) | (?P<unclosed><!--) | ="[^"]*+"
      | ^[ \t]*<(?P<element>script|style)(?=[\s>])(?P<attributes>(?:[^>"']|"[^"]*"|'[^']*')*+)(?<!/)>
          (?P<body>.*?)</(?P=element)\s*>""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
LANGUAGE = re.compile(r"""\b(?:lang|type)=["']?(?:\w+/)?([\w+]+)""")
GRAMMARS = {
    "ts": "typescript:typescript", "typescript": "typescript:typescript", "tsx": "typescript:tsx",
    **dict.fromkeys(["js", "jsx", "javascript", "module"], "javascript"),
}  # fmt: skip


def scan_part(source: str, part: re.Match[str]) -> Found:
    """It is scanned with as many lines before it as it has in the file, so that an error names the right one."""
    language = (
        named[1] if (named := LANGUAGE.search(part["attributes"])) else "js" if part["element"] == "script" else "css"
    )
    lines = source.count("\n", 0, part.start("body"))
    if part["element"] == "style":
        found = quoting.scan("\n" * lines + part["body"], "css" if language == "css" else "scss")
    else:
        found = grammars.scan("\n" * lines + part["body"], GRAMMARS[language]) if language in GRAMMARS else Found([])
    shift = part.start("body") - lines
    return Found([(start + shift, end + shift) for start, end in found.comments], found.has_errors)


def scan(source: str) -> Found:
    comments: list[Span] = []
    has_errors = False
    for part in PART.finditer(source):
        if part["unclosed"]:
            raise UncheckableError("has a comment that is never closed")
        if part["comment"]:
            comments.append(part.span())
        elif part["element"]:
            found = scan_part(source, part)
            comments, has_errors = comments + found.comments, has_errors or found.has_errors
    return Found(comments, has_errors)
