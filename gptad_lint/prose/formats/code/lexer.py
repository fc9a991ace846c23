"""The comments of a file, by Pygments' lexer. That needs no tree, so it also serves where a grammar has given up."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from gptad_lint.core.errors import UncheckableError
from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Span
from gptad_lint.prose.formats.code.found import Found

BRACKETS = ("()", "[]", "{}")
LANGUAGES = ("php", "lua", "scala", "elixir", "r")  # those that have no grammar
LONG_COMMENT = re.compile(r"/\*|--\[=*\[")


def tokens(source: str, name: str) -> Iterator[tuple[int, Any, str]]:
    """A lexer that hands a part on to another gives that part's own offsets, so they are counted here."""
    from pygments import lexers

    start = 0
    for _, kind, text in lexers.get_lexer_by_name(name, funcnamehighlighting=False).get_tokens_unprocessed(
        source + "\n"
    ):
        limits.check_time()
        yield start, kind, text
        start += len(text)


def lexed(source: str, name: str) -> tuple[list[Span], bool]:
    """With whether its brackets pair up. If not, the file is broken, or a string was misread."""
    from pygments import token

    found: list[Span] = []
    marks: Counter[str] = Counter()
    for start, kind, text in tokens(source, name):
        is_comment = kind in token.Comment and kind not in token.Comment.Preproc
        if is_comment or (kind in token.String.Doc and text.startswith("/")):  # doc comments may be strings to it
            end = min(start + len(text), len(source))
            goes_on = found and found[-1][1] == start
            if goes_on and (not source.endswith("\n", 0, start) or LONG_COMMENT.match(source, found[-1][0])):
                start = found.pop()[0]  # a block comment may come in pieces
            found.append((start, end))
        elif kind in token.Punctuation or kind in token.Operator:
            marks.update(text)
    return found, all(marks[pair[0]] == marks[pair[1]] for pair in BRACKETS)


def comments(source: str, grammar: str) -> list[Span] | None:
    found, is_paired = lexed(source, grammar.rpartition(":")[2])
    return found if is_paired else None


def scan(source: str, name: str) -> Found:
    """These lexers count some brackets as parts of names and strings, so only a string left open shows a misreading."""
    from pygments import token

    found, is_paired = lexed(source, name)
    if not is_paired and all(
        kind in token.String or kind in token.Error for _, kind, _ in list(tokens(source, name))[-1:]
    ):
        raise UncheckableError("has a string that is never closed")
    return Found(found)
