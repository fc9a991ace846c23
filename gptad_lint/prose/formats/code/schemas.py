"""The titles, summaries and descriptions of an OpenAPI description or a JSON Schema, in YAML or JSON."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from gptad_lint.core.errors import UncheckableError
from gptad_lint.prose import front_matter, limits
from gptad_lint.prose.blocks import Block, Parsed, Span
from gptad_lint.prose.escapes import unescaped, with_backslashes, with_doubled
from gptad_lint.prose.formats import SCHEMA_MARK, markdown
from gptad_lint.prose.formats.code import yaml_comments
from gptad_lint.prose.formats.code.comments import dedented
from gptad_lint.prose.mapped import Mapped

PROSE_KEYS = ("title", "summary", "description", "markdownDescription")
DATA_KEYS = re.compile(r"example|default|const|enum|value|x-.*[eE]xamples?|x-code-?[sS]amples")
# The keys of these are names that the writer chose, so a property may be called "example" or "description".
NAMING_KEYS = frozenset(
    """properties patternProperties definitions $defs dependentSchemas schemas paths webhooks responses parameters
    headers content securitySchemes requestBodies callbacks links variables examples channels messages""".split()
)
JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}\[\]]|[^\s,:{}\[\]"]+')
PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")  # an anchor or a tag, before a value of YAML
MARGIN, DOUBLED_QUOTE = re.compile(r"(?<=\n)[ \t]+"), re.compile("''")


class Event(NamedTuple):
    kind: Literal["{", "[", "end", "scalar"]
    span: Span


@dataclass
class Collection:
    holds: Literal["keywords", "names", "data"]
    is_mapping: bool
    key: str | None = None  # that waits for its value


def json_events(source: str) -> Iterator[Event]:
    for token in JSON_TOKEN.finditer(source):
        yield Event(
            "{" if token[0] == "{" else "[" if token[0] == "[" else "end" if token[0] in "}]" else "scalar",
            token.span(),
        )


def yaml_events(source: str) -> Iterator[Event]:
    import yaml

    kinds: dict[type, Literal["{", "[", "end", "scalar"]] = {
        yaml.MappingStartEvent: "{", yaml.SequenceStartEvent: "[", yaml.MappingEndEvent: "end",
        yaml.SequenceEndEvent: "end", yaml.ScalarEvent: "scalar", yaml.AliasEvent: "scalar",
    }  # fmt: skip
    try:
        for event in yaml.parse(yaml_comments.scannable(source), yaml_comments.loader()):
            if type(event) in kinds:
                yield Event(kinds[type(event)], (event.start_mark.index, event.end_mark.index))
    except yaml.MarkedYAMLError as error:
        raise yaml_comments.failure(source, error) from error


def opened(parent: Collection, is_mapping: bool) -> Collection:
    key = parent.key or ""
    is_keyword = parent.holds == "keywords"
    is_data = DATA_KEYS.fullmatch(key) or (key == "examples" and not is_mapping)
    if parent.holds == "data" or (is_keyword and is_data):
        return Collection("data", is_mapping)
    return Collection("names" if is_keyword and is_mapping and key in NAMING_KEYS else "keywords", is_mapping)


def keyword_values(source: str, events: Iterator[Event]) -> Iterator[tuple[str, Span, int]]:
    """Each keyword that has a scalar, with where that stands, and its depth."""
    stack = [Collection("keywords", False)]
    for kind, span in events:
        limits.check_time()
        top = stack[-1]
        if kind == "end":
            stack.pop()
            stack[-1].key = None
        elif kind != "scalar":
            limits.check_depth(len(stack))
            is_sample = len(stack) > 1 and stack[-2].key == "examples" and "/" in (top.key or "")  # by media type
            stack.append(Collection("data", False) if is_sample else opened(top, kind == "{"))
        elif top.is_mapping and top.key is None:
            top.key = source[slice(*span)].strip("\"'")
        else:
            if top.holds == "keywords" and top.key:
                yield top.key, span, len(stack) - 1
            top.key = None


def text_of(value: Mapped, parsed: Parsed) -> Mapped:
    mark = value.text[:1]
    if mark in ("|", ">"):
        return dedented(value.lines()[1:])
    if mark not in ('"', "'"):
        return value[:0] if mark == "*" else value.sub(MARGIN, "")
    parsed.quote(value[1:-1], partial(with_backslashes if mark == '"' else with_doubled, mark))
    inside = value[1:-1].sub(MARGIN, "")
    return unescaped(inside) if mark == '"' else inside.sub(DOUBLED_QUOTE, "'")


def read(source: str, language: str, parsed: Parsed) -> list[Span] | None:
    """Gives where its prose stands, or None if the file is neither. Descriptions are Markdown, and terse."""
    try:
        events = json_events(source) if language == "json" and json.loads(source) else yaml_events(source)
    except ValueError as error:
        raise UncheckableError(f"is not valid JSON: {error}") from error
    values, spans = list(keyword_values(source, events)), []
    if not any(depth == 1 and SCHEMA_MARK.match(f"{key}: {source[start:end]}") for key, (start, end), depth in values):
        return None
    for key, (start, end), _ in (each for each in values if each[0] in PROSE_KEYS):
        start = properties.end() if (properties := PROPERTIES.match(source, start, end)) else start
        if (text := text_of(Mapped.at(source[start:end], start), parsed)).text.strip():
            own = markdown.parse(text.text, "")
            own.blocks = [
                Block(each, "label" if key == "title" or kind in ("label", "heading") else "note")
                for each, kind in own.blocks
            ]
            parsed.embed(text, own)
            spans.append((text.starts[0], text.ends[-1]))
    parsed.invariants.append(partial(front_matter.shape, language, source))
    return spans
