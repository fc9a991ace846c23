"""The docstrings and comments of source code. The variant names a scanner of comments, and their markup."""

import re

from gptad_lint.prose.blocks import Parsed, Span
from gptad_lint.prose.formats.code import comments, python, scanners
from gptad_lint.prose.formats.code.layout import Layout

GENERATED = re.compile(
    r"^\W*(?:@generated\b|(?:auto-?|automatically )generated (?:by|from|file|code)"
    r"|this (?:file|code|module) (?:is|was|has been) (?:auto-?|automatically )?generated\b"
    r"|(?:code )?generated (?:by|from|code|file)\b(?s:.{0,300})do not (?:edit|modify))",
    re.MULTILINE | re.IGNORECASE,
)
MINIFIED_LINE = 500  # characters, on average
# The words of a string, or of a sentence that is a value in YAML, are no names.
NAME = re.compile(r"""(?P<name>[A-Za-z_]\w*)|"[^"\n]*\s[^"\n]*"|'[^'\n]*\s[^'\n]*'|: +[A-Z][a-z]*(?: [a-z]+){2,}""")


def code_between(source: str, spans: list[Span]) -> list[str]:
    edges = [0, *(edge for span in sorted(spans) for edge in span), len(source)]
    return [source[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def parse(source: str, variant: str) -> Parsed:
    scanner, markup = variant.split()
    if len(source) > MINIFIED_LINE * (source.count("\n") + 3):
        return Parsed(skipped="minified")
    found = scanners.scan(source, scanner)
    docstrings = python.docstrings(source, found) if scanner == "python" else []
    groups = list(comments.grouped(source, found.comments))
    if any(GENERATED.search(each.text.text) for each in (*groups[:3], *docstrings[:1]) if each.span[0] < 3000):
        return Parsed(skipped="generated")
    parsed = Parsed()
    for each in (*groups, *docstrings):
        Layout(parsed, markup).read(each.text)
    spans = [each.span for each in (*groups, *docstrings)]
    code = code_between(source, spans)
    parsed.regions += spans + [(block.text.starts[0], block.text.ends[-1]) for block in parsed.blocks]
    parsed.names = lambda: {match["name"].lower() for part in code for match in NAME.finditer(part) if match["name"]}
    parsed.code = lambda: (code, scanner == "python" and python.program(source))
    if found.has_errors:  # what was taken for a comment may be in a string
        parsed.doubtful.append((0, len(source)))
    return parsed
