"""The parameters of the function that a docstring or a doc comment belongs to."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node

# These leave a function's parameters as they are. Any other decorator may add some.
PLAIN_DECORATOR = re.compile(
    r"@(?:\w+\.)*(?:staticmethod|classmethod|abstractmethod|override|final|(?:async)?contextmanager|lru_cache|cache)\b"
)
ATTRIBUTE = re.compile(r"\bself\.(\w+)|\bdef (\w+)|^[ \t]*(\w+) = ", re.MULTILINE)
JAVASCRIPT_FUNCTIONS = frozenset(
    """function_declaration generator_function_declaration function_expression generator_function arrow_function
    method_definition""".split()
)
# What holds a function and may have its comment, with the field that leads on to it.
JAVASCRIPT_HOLDERS = {
    "export_statement": "declaration", "variable_declarator": "value", "assignment_expression": "right",
    "pair": "value", "field_definition": "value", "public_field_definition": "value",
}  # fmt: skip


class Signature(NamedTuple):
    names: list[str]
    is_open: bool = False  # it takes more than it names
    others: tuple[str, ...] = ()  # that may be described with its own: attributes, or those of a function in it


def text(node: "Node | None") -> str:
    return (node.text or b"").decode() if node else ""


def below(node: "Node", *kinds: str) -> Iterator["Node"]:
    pending = list(node.named_children)
    while pending:
        if (each := pending.pop()).type in kinds:
            yield each
        pending += each.named_children


def listed(parameters: "Node | None") -> list["Node"]:
    return [each for each in parameters.named_children if not each.type.endswith("comment")] if parameters else []


def python_parameters(function: "Node") -> Signature:
    written = [re.match(r"(\**)\s*(\w*)", text(each)) for each in listed(function.child_by_field_name("parameters"))]
    named = [each for each in written if each and each[2]]
    decorators = (each for each in listed(function.parent) if each.type == "decorator")
    is_changed = not all(PLAIN_DECORATOR.match(text(each)) for each in decorators)
    return Signature([each[2] for each in named], is_changed or any(each[1] for each in named))


def of_python_class(definition: "Node") -> Signature | None:
    """Without a constructor of its own, its parameters come from elsewhere."""
    methods = {text(each.child_by_field_name("name")): each for each in listed(definition.child_by_field_name("body"))}
    is_decorated = definition.parent and definition.parent.type == "decorated_definition"
    if "__init__" not in methods or "__new__" in methods or is_decorated:
        return None
    attributes = map("".join, ATTRIBUTE.findall(text(definition)))
    called = python_parameters(methods["__call__"]).names if "__call__" in methods else []
    return python_parameters(methods["__init__"])._replace(others=(*attributes, *called))


def of_python(docstring: "Node") -> Signature | None:
    statement: Node | None = docstring
    while statement and statement.type != "expression_statement":
        statement = statement.parent
    body = statement and statement.parent
    if not (body and (owner := body.parent)) or listed(body)[0] != statement:
        return None
    if owner.type == "class_definition":
        return of_python_class(owner)
    inner = (name for each in below(body, "function_definition", "lambda") for name in python_parameters(each).names)
    return python_parameters(owner)._replace(others=tuple(inner)) if owner.type == "function_definition" else None


def under(comment: "Node") -> "Node | None":
    """What starts in the line after it."""
    following = comment.next_named_sibling
    return following if following and following.start_point.row <= comment.end_point.row + 1 else None


def javascript_parameters(function: "Node") -> Signature:
    alone = function.child_by_field_name("parameter")
    names, is_open = [], False
    for each in [alone] if alone else listed(function.child_by_field_name("parameters")):
        target = each.child_by_field_name("pattern") or each.child_by_field_name("left") or each
        if target.type in ("identifier", "this"):
            names.append(text(target))
        else:  # the rest, or an object whose fields are named and which is not
            is_open = True
    return Signature(names, is_open)


def of_javascript(comment: "Node") -> Signature | None:
    node = under(comment)
    while node and node.type not in JAVASCRIPT_FUNCTIONS:
        if node.type in ("lexical_declaration", "variable_declaration", "expression_statement"):
            node = node.named_children[0]
        elif node.type in JAVASCRIPT_HOLDERS and not node.child_by_field_name("type"):  # which may name more
            node = node.child_by_field_name(JAVASCRIPT_HOLDERS[node.type])
        else:
            return None
    if not node:
        return None
    own, body = javascript_parameters(node), node.child_by_field_name("body")
    is_stub = not own.names and all(each.type == "throw_statement" for each in listed(body))
    inner = (name for each in below(node, *JAVASCRIPT_FUNCTIONS) for name in javascript_parameters(each).names)
    returns_a_function = re.search(r"\A(?:\(.*\)|\w+) =>|\breturn (?:async )?(?:function|\(.*\) =>|\w+ =>)", text(body))
    is_open = own.is_open or is_stub or bool(re.search(r"\barguments\b", text(body)))
    return Signature(own.names, is_open, tuple(inner) if returns_a_function else ())


def of_java(comment: "Node") -> Signature | None:
    node = under(comment)
    if not node or node.type not in ("method_declaration", "constructor_declaration", "record_declaration"):
        return None
    parameters = (each for each in listed(node.child_by_field_name("parameters")) if each.type != "receiver_parameter")
    return Signature([text(each.child_by_field_name("name") or each.named_children[-1]) for each in parameters])


BY_GRAMMAR: dict[str, Callable[["Node"], Signature | None]] = {
    "python": of_python, "javascript": of_javascript, "typescript": of_javascript, "java": of_java,
}  # fmt: skip
