"""Find the comments of a source file with its tree-sitter grammar."""

import importlib
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from gptad_lint.core.errors import UncheckableError
from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Span
from gptad_lint.prose.formats.code import lexer
from gptad_lint.prose.formats.code.found import Found, cannot_parse

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Query

MOST_BROKEN = 0.5  # of a file. A grammar trips over new syntax and templates, but still finds the comments.
CHUNK = 4096  # bytes that the parser takes between two looks at the time
LIKE_A_COMMENT = re.compile(r"(?<!\S)(?:#+|//[/!]?|/\*+)\s+[A-Za-z]+ [A-Za-z]")
# A grammar keeps its state in 1,024 bytes, and these two write past them, which ends the process. Python's takes two
# bytes for each level of indentation and up to 255 for strings. Ruby's takes five for each string that is open, and the
# name of each here-document.
MOST_INDENTS = 300
INDENT = re.compile(r"^[ \t\f]*(?:\\\n[ \t\f]*)*", re.MULTILINE)
LONGEST_HEREDOC_NAMES = 250  # characters of those that open in one line, with their marks
RUBY_NESTING = re.compile(r"""(?P<heredoc><<[-~]?(?:(["'`])[^\n]{0,2000}?\2|\w+))|\#?\{|[}\n]""")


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


def errors(source: str, root: "Node") -> list[Span]:
    """In order. A grammar may also give up, and leave the rest of the file out of its tree."""
    found, pending = [], [root]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            found.append(node)
        else:
            pending += [child for child in reversed(node.children) if child.has_error]
    rest = source.encode()[root.end_byte :].decode()
    return [*in_characters(source, found), *([(len(source) - len(rest), len(source))] if rest.strip() else [])]


def check_ruby_nesting(source: str) -> None:
    braces: list[str] = []
    interpolations = names = 0
    for token in RUBY_NESTING.finditer(source):
        if token["heredoc"]:
            names += len(token[0])
        elif token[0] == "\n":
            names = names if interpolations else 0
        elif token[0] != "}":
            braces.append(token[0])
            interpolations += token[0] == "#{"
        elif braces:
            interpolations -= braces.pop() == "#{"
        if interpolations > limits.DEEPEST or names > LONGEST_HEREDOC_NAMES:
            raise UncheckableError("nested too deeply to parse")


def check_nesting(source: str, name: str) -> None:
    if name == "ruby":
        check_ruby_nesting(source)
    if name == "python" and len(set(INDENT.findall(source))) > MOST_INDENTS:
        raise UncheckableError("nested too deeply to parse")


def parsed(data: bytes, name: str) -> "Node":
    from tree_sitter import Parser

    # The parser stops at the first chunk that is empty, which is how the time limit reaches it.
    root = Parser(grammar(name)).parse(lambda at, _: b"" if limits.is_past() else data[at : at + CHUNK]).root_node
    limits.check_time()
    return root


def hides_a_comment(source: str, broken: list[Span], comments: list[Span]) -> bool:
    is_comment = bytearray(len(source))
    for start, end in comments:
        is_comment[start:end] = b"\1" * (end - start)
    return any(not is_comment[mark.start()] for span in broken for mark in LIKE_A_COMMENT.finditer(source, *span))


def scan(source: str, name: str) -> Found:
    check_nesting(source, name)
    root = parsed(source.encode(), name)
    comments = list(in_characters(source, matching(root, name, comment_pattern(name))))
    broken = errors(source, root)
    is_mostly_broken = sum(end - start for start, end in broken) > MOST_BROKEN * len(source)
    if broken and (is_mostly_broken or hides_a_comment(source, broken, comments)):
        lexed = None if name == "python" else lexer.comments(source, name)  # docstrings need the tree
        if lexed is None or hides_a_comment(source, broken, lexed):
            raise cannot_parse(source, broken[0][0])
        comments = lexed
    return Found(comments, has_errors=bool(broken), root=root)
