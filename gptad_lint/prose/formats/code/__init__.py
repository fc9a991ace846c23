"""The docstrings, comments and messages of source code. The variant names a scanner of comments, and their markup."""

import re
from collections.abc import Iterator

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.blocks import Parsed, Sample, Span
from gptad_lint.prose.formats import MESSAGES, SCHEMA_MARK
from gptad_lint.prose.formats.code import comments, headers, noise, parameters, python, scanners, strings, styles
from gptad_lint.prose.formats.code.comments import Remark
from gptad_lint.prose.formats.code.layout import Layout
from gptad_lint.prose.mapped import Mapped

MINIFIED_LINE = 500  # characters, on average
# The words of a string, or of a sentence that is a value in YAML, are no names.
NAME = re.compile(r"""(?P<name>[A-Za-z_]\w*)|"[^"\n]*\s[^"\n]*"|'[^'\n]*\s[^'\n]*'|: +[A-Z][a-z]*(?: [a-z]+){2,}""")
# "Is reports whether": Go's comments start with the name that they describe, and others may.
SUBJECT = re.compile(r"\s*(\w+)\s+[a-z]+s\b")
DECLARATION = r"\s*(?:[\w*<>\[\]]+[ \t]+|\([^()\n]*\)[ \t]*)*?\*?"
GO_OUTPUT = re.compile(r"\s*(?:unordered )?output:", re.IGNORECASE)
END_OF_FUNCTION = re.compile(r"\s*\}")
CGO_IMPORT = re.compile(r'\s*import "C"')
COMPILER_TEST = re.compile(r"\bRUN: .*(?:%s|FileCheck)")  # any comment of such a file may be held against the output
CONTINUED_LINE = re.compile(r"\\\n.")
FIRST_LINES = re.compile(r"(?:#.*\n)?#.*coding[:=].*\n|#!.*\n")  # these count only where they are


def between(source: str, spans: list[Span]) -> list[Span]:
    edges = [0, *(edge for span in spans for edge in span), len(source)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def is_run_by_go(source: str, remark: Remark) -> bool:
    """What an example must print, or the C that cgo compiles."""
    end = remark.span[1]
    return bool(
        CGO_IMPORT.match(source, end) or (GO_OUTPUT.match(remark.text.text) and END_OF_FUNCTION.match(source, end))
    )


def with_subject_masked(source: str, remark: Remark) -> Mapped:
    if subject := SUBJECT.match(remark.text.text):
        following = source[remark.span[1] : remark.span[1] + 200]
        if re.search(rf"\A{DECLARATION}{subject[1]}\b", following):
            return remark.text.cut([(*subject.span(1), PLACEHOLDER)])
    return remark.text


def unbreakable(source: str, comment_spans: list[Span]) -> Iterator[Span]:
    """A comment would cut a continued line short, or part a pragma from the line that it is about."""
    yield from (match.span() for match in CONTINUED_LINE.finditer(source))
    if first_lines := FIRST_LINES.match(source):
        yield -1, first_lines.end()
    for start, end in comment_spans:
        if noise.NEXT_LINE_PRAGMA.search(source, start, end):
            yield start, end + 2


def parse(source: str, variant: str) -> Parsed:
    scanner, markup = variant.split()
    if len(source) > MINIFIED_LINE * (source.count("\n") + 3):
        return Parsed(skipped="minified")
    found, parsed = scanners.scan(source, scanner), Parsed()
    docstrings = python.docstrings(source, found, parsed) if scanner == "python" else []
    docstrings += styles.elixir_docs(source, found.comments) if scanner == "elixir" else []
    remarks = sorted([*comments.grouped(source, found.comments), *docstrings], key=lambda remark: remark.span)
    if scanner == "go":
        remarks = [remark for remark in remarks if not is_run_by_go(source, remark)]
    header = headers.in_header(source, remarks)
    if headers.is_generated(source, header):
        return Parsed(skipped="generated")
    for index, remark in enumerate(remarks):
        first = len(parsed.blocks)
        Layout(parsed, markup, remark.is_docstring).read(styles.rewritten(with_subject_masked(source, remark), markup))
        if headers.is_licence(remark, index < len(header)):
            parsed.blocks[first:] = [
                part for each in parsed.blocks[first:] for part in headers.without_legal_text(each)
            ]
    spans = [each.span for each in remarks]
    descriptions = None
    if scanner in ("yaml", "json") and not found.is_template and SCHEMA_MARK.search(source):
        from gptad_lint.prose.formats.code import schemas

        descriptions = schemas.read(source, scanner, parsed)
    if scanner == "json" and descriptions is None:
        return Parsed(skipped="not prose")
    messages = list(strings.messages(source, between(source, spans))) if descriptions is None else []
    parsed.samples += [Sample(each.text, MESSAGES) for each in messages]
    prose = sorted([*spans, *(descriptions or ()), *(part for each in messages for part in each.parts)])
    code = [source[start:end] for start, end in between(source, prose)]
    parsed.faults += parameters.faults(source, remarks, found, scanner)
    parsed.regions += spans + [(block.text.starts[0], block.text.ends[-1]) for block in parsed.blocks]
    parsed.names = lambda: {match["name"].lower() for part in code for match in NAME.finditer(part) if match["name"]}
    parsed.invariants.append(lambda: (found.has_errors, [line for line in "".join(code).split("\n") if line.strip()]))
    if scanner == "java":  # it decodes "\u" even in a comment, and refuses a bad one
        parsed.invariants.append(lambda: source.count("\\u"))
    parsed.unbreakable += unbreakable(source, found.comments)
    parsed.is_guessed = found.has_errors
    if found.is_template or COMPILER_TEST.search(source):
        parsed.doubtful.append((0, len(source)))
    return parsed
