"""What a scanner of comments gives."""

from typing import TYPE_CHECKING, NamedTuple

from gptad_lint.core.errors import UncheckableError
from gptad_lint.prose.blocks import Span

if TYPE_CHECKING:
    from tree_sitter import Node


class Found(NamedTuple):
    comments: list[Span]
    has_errors: bool = False  # what was taken for a comment may be in a string
    is_template: bool = False  # it parses only without its template tags
    root: "Node | None" = None


def cannot_parse(source: str, offset: int) -> UncheckableError:
    line = source.count("\n", 0, offset) + 1
    return UncheckableError(f"cannot be parsed, from line {line}")
