"""Python's docstrings. A grammar finds them, since this Python may be older than the file's."""

import ast
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gptad_lint.core.errors import UncheckableError
from gptad_lint.prose.escapes import unescaped
from gptad_lint.prose.formats.code import scanners
from gptad_lint.prose.formats.code.comments import Remark, dedented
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


def content(source: str, start: int, end: int) -> Mapped | None:
    """None for bytes, for an f-string, and for what is no string."""
    if not (opening := OPENING.match(source, start)):
        return None
    text = Mapped.at(source[opening.end() : end - len(opening[2])], opening.end())
    return text if opening[1] in ("r", "R") else unescaped(text)


def syntax_tree(source: str) -> ast.Module | None:
    """What Python would print a warning of is mended first: only the shape of the code counts."""
    try:
        escaped = re.sub(r"\\(?:(\\)|(?=[^\n'\"]))", lambda found: found[0] * bool(found[1]), source)
        return ast.parse(NUMBER_AT_A_KEYWORD.sub(r"\g<0> ", escaped))
    except (SyntaxError, ValueError, MemoryError):
        return None


def docstrings(source: str, found: scanners.Found) -> list[Remark]:
    if not found.root:
        return []
    if found.has_errors and not syntax_tree(source):
        line = source.encode().count(b"\n", 0, scanners.errors(found.root, 0)[0][0]) + 1
        raise UncheckableError(f"is not valid Python, from line {line}")
    groups = [
        list(literals(each)) for each in scanners.matching(found.root, "python", STATEMENTS) if is_docstring(each)
    ]
    groups = [group for group in groups if group and all(node.type == "string" for node in group)]
    spans, remarks = scanners.in_characters(source, (node for group in groups for node in group)), []
    for own in ([next(spans) for _ in group] for group in groups):
        if None not in (parts := [content(source, *span) for span in own]):
            lines = Mapped.join((part for part in parts if part), "").lines()
            remarks.append(Remark((own[0][0], own[-1][1]), dedented(lines, 1)))
    return remarks


def program(source: str) -> str | None:
    """The syntax tree, apart from docstrings."""
    if not (tree := syntax_tree(source)):
        return None
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str):
            node.value.value = ""
    return ast.dump(tree)
