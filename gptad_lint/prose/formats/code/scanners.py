"""Find the comments of a source file, without being misled by its strings."""

import importlib
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from gptad_lint.core.errors import UncheckableError
from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Span

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Query

# Macros keep a grammar from parsing most C, and these tokens are all that matter.
C_TOKEN = re.compile(
    r"""(?P<comment>//(?:\\\n|[^\n])*+|/\*(?s:.*?)\*/)|(?P<unclosed>/\*)
      | R"(?P<mark>[^\s()\\]{0,16})\((?s:.*?)\)(?P=mark)" | "(?:[^"\\\n]|\\(?s:.))*+" | '(?:[^'\\\n]|\\.)*+'
      | (?<![\w.])\d[\w.]*+(?:'\w++)++ | include[ \t]*<[^>\n]*>""",
    re.VERBOSE,
)
MOST_BROKEN = 0.5  # of a file. A grammar trips over new syntax and templates, but still finds the comments.
CHUNK = 4096
LIKE_A_COMMENT = re.compile(rb"(?<!\S)(?:#+|//[/!]?|/\*+)\s+[A-Za-z]+ [A-Za-z]")
TEMPLATED = ("yaml", "toml", "bash")  # by Helm, Jinja and the like
TEMPLATE_TAG = re.compile(rb"\{\{[^\n]{0,500}?\}\}|\{%[^\n]{0,500}?%\}")
STEERING = re.compile(rb"(?m)^[ \t]*(?:(?>\{\{.{0,2000}?\}\}|\{%.{0,2000}?%\})[ \t]*)++$", re.DOTALL)


class Found(NamedTuple):
    comments: list[Span]
    has_errors: bool = False
    root: "Node | None" = None


def scan_c(source: str) -> Found:
    comments = []
    for token in C_TOKEN.finditer(source):
        if token["unclosed"]:
            raise UncheckableError("has a comment that is never closed")
        if token["comment"]:
            comments.append(token.span())
    return Found(comments)


@cache
def grammar(name: str) -> "Language":
    """From the package tree-sitter-NAME. Where that holds several, NAME:WHICH."""
    from tree_sitter import Language

    package, _, which = name.partition(":")
    return Language(getattr(importlib.import_module(f"tree_sitter_{package}"), f"language_{which}".rstrip("_"))())


@cache
def query(name: str, pattern: str) -> "Query":
    from tree_sitter import Query

    return Query(grammar(name), pattern)


@cache
def comment_pattern(name: str) -> str:
    kinds = (
        kind for kind in ("comment", "line_comment", "block_comment") if grammar(name).id_for_node_kind(kind, True)
    )
    return f"[{' '.join(f'({kind})' for kind in kinds)}] @found"


def matching(root: "Node", name: str, pattern: str) -> list["Node"]:
    from tree_sitter import QueryCursor

    return sorted(QueryCursor(query(name, pattern)).captures(root).get("found", []), key=lambda node: node.start_byte)


def in_characters(source: str, nodes: Iterable["Node"]) -> Iterator[Span]:
    """The nodes are in order, and count bytes."""
    data, done, offset = source.encode(), 0, 0
    for node in nodes:
        if node.start_byte >= done:  # or it is inside the one before
            start = offset + len(data[done : node.start_byte].decode())
            done, offset = node.end_byte, start + len(data[node.start_byte : node.end_byte].decode())
            yield start, offset


def errors(root: "Node", size: int) -> list[Span]:
    """In bytes, and in order. A grammar may also give up, and leave the rest of the file out of its tree."""
    found, pending = [], [root]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            found.append(node.byte_range)
        else:
            pending += [child for child in reversed(node.children) if child.has_error]
    return [*found, (root.end_byte, size)]


def parsed(data: bytes, name: str) -> "Node":
    from tree_sitter import Parser

    # The parser stops at the first chunk that is empty, which is how the time limit reaches it.
    root = Parser(grammar(name)).parse(lambda at, _: b"" if limits.is_past() else data[at : at + CHUNK]).root_node
    limits.check_time()
    return root


def without_templates(data: bytes) -> bytes:
    """Of the same length. Lines that only steer a template are blank, and any other tag is a word."""
    data = STEERING.sub(lambda match: re.sub(rb"[^\n]", b" ", match[0]), data)
    return TEMPLATE_TAG.sub(lambda match: b"x" * len(match[0]), data)


def broken_line(data: bytes, root: "Node", comments: list["Node"]) -> int | None:
    """Where the errors start, if they cover most of the file or hide what looks like a comment."""
    spans, found = errors(root, len(data)), bytearray(len(data))
    for node in comments:
        found[node.start_byte : node.end_byte] = b"\1" * (node.end_byte - node.start_byte)
    hides = any(not found[mark.start()] for span in spans for mark in LIKE_A_COMMENT.finditer(data, *span))
    is_broken = hides or sum(end - start for start, end in spans) > MOST_BROKEN * len(data)
    return data.count(b"\n", 0, spans[0][0]) + 1 if is_broken else None


def scan(source: str, name: str) -> Found:
    if name == "c":
        return scan_c(source)
    data = source.encode()
    has_errors = (root := parsed(data, name)).has_error
    if has_errors and name in TEMPLATED:
        root = parsed(data := without_templates(data), name)
    comments = matching(root, name, comment_pattern(name))
    is_whole = not root.has_error and not data[root.end_byte :].strip()
    if not is_whole and (line := broken_line(data, root, comments)):
        raise UncheckableError(f"cannot be parsed, from line {line}")
    return Found(list(in_characters(source, comments)), has_errors, root)
