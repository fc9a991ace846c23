"""Python's docstrings. A grammar finds them, since this Python may be older than the file's."""

import ast
import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from gptad_lint.core.errors import UncheckableError
from gptad_lint.prose.blocks import Parsed
from gptad_lint.prose.escapes import unescaped, with_backslashes
from gptad_lint.prose.formats.code import grammars
from gptad_lint.prose.formats.code.comments import Remark, dedented
from gptad_lint.prose.formats.code.found import Found
from gptad_lint.prose.mapped import Mapped

if TYPE_CHECKING:
    from tree_sitter import Node

STATEMENTS = "(expression_statement . [(string) (concatenated_string) (parenthesized_expression)] .) @found"
NUMBER_AT_A_KEYWORD = re.compile(r"\b\d\w{0,40}?\.?(?=and\b|else\b|for\b|i[fns]|not\b|or\b)")  # "1if a else 2"
OPENING = re.compile(r"""([rRuU]?)(\"\"\"|'''|["'])""")


def is_docstring(statement: "Node") -> bool:
    """It opens a module, a class or a function, or follows the assignment that it describes."""
    before, parent = statement.prev_named_sibling, statement.parent
    while before and before.type == "comment":
        before = before.prev_named_sibling
    owner = parent.parent.type if parent and parent.parent else "module"
    if before:
        return owner in ("module", "class_definition") and any(each.type == "assignment" for each in before.children)
    return owner in ("module", "class_definition", "function_definition")


def literals(node: "Node") -> Iterator["Node"]:
    if node.type in ("expression_statement", "concatenated_string", "parenthesized_expression"):
        for child in node.named_children:
            yield from literals(child)
    elif node.type != "comment":
        yield node


def content(source: str, start: int, end: int, parsed: Parsed) -> Mapped | None:
    """None for bytes, for an f-string, and for what is no string."""
    if not (opening := OPENING.match(source, start)):
        return None
    prefix, quote = opening.groups()
    text = Mapped.at(source[opening.end() : end - len(quote)], opening.end())
    if prefix in ("r", "R"):
        return text
    parsed.quote(text, partial(with_backslashes, quote))
    return unescaped(text)


def is_valid(source: str) -> bool:
    """What Python would print a warning of is mended first."""
    escaped = re.sub(r"\\(?:(\\)|(?=[^\n'\"]))", lambda found: found[0] if found[1] else "", source)
    try:
        ast.parse(NUMBER_AT_A_KEYWORD.sub(r"\g<0> ", escaped))
    except (SyntaxError, ValueError, MemoryError):
        return False
    return True


def docstrings(source: str, found: Found, parsed: Parsed) -> list[Remark]:
    if not found.root:
        return []
    if found.has_errors and not is_valid(source):
        line = source.count("\n", 0, grammars.errors(source, found.root)[0][0]) + 1
        raise UncheckableError(f"is not valid Python, from line {line}")
    statements = filter(is_docstring, grammars.matching(found.root, "python", STATEMENTS))
    groups = [list(literals(statement)) for statement in statements]
    groups = [group for group in groups if group and all(node.type == "string" for node in group)]
    spans, remarks = grammars.in_characters(source, (node for group in groups for node in group)), []
    for own in ([next(spans) for _ in group] for group in groups):
        if None not in (parts := [content(source, *span, parsed) for span in own]):
            lines = Mapped.join((part for part in parts if part), "").lines()
            remarks.append(Remark((own[0][0], own[-1][1]), dedented(lines, 1), is_docstring=True))
    return remarks
