"""The comments of a file that its grammar gave up on. A lexer needs no tree, so new syntax does not stop it."""

from collections import Counter

from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Span

BRACKETS = ("()", "[]", "{}")


def comments(source: str, grammar: str) -> list[Span] | None:
    """None if its brackets do not pair up, since then the file is broken, or a string was misread."""
    from pygments import lexers, token

    found: list[Span] = []
    marks: Counter[str] = Counter()
    for start, kind, text in lexers.get_lexer_by_name(grammar.rpartition(":")[2]).get_tokens_unprocessed(source):
        limits.check_time()
        is_comment = kind in token.Comment and kind not in token.Comment.Preproc
        if is_comment or kind in token.String.Doc:  # Rust's doc comments are strings to it
            end = start + len(text)
            if found and found[-1][1] == start and not source.endswith("\n", 0, start):
                start = found.pop()[0]  # a block comment may come in pieces
            found.append((start, end))
        elif kind in token.Punctuation or kind in token.Operator:
            marks.update(text)
    return found if all(marks[pair[0]] == marks[pair[1]] for pair in BRACKETS) else None
