"""Front matter, in YAML, TOML or JSON. Some of its values are prose, which readers see in search results."""

import json
import re
from functools import partial

from gptad_lint.prose import evidence
from gptad_lint.prose.blocks import Parsed
from gptad_lint.prose.escapes import unescaped, with_backslashes, with_doubled
from gptad_lint.prose.inline import BACKTICKS
from gptad_lint.prose.mapped import Mapped

FENCED = re.compile(
    r"""\s*(?:---[ \t]*\n(?P<yaml>(?:.*\n)*?)(?:---|\.\.\.)
          |\+\+\+[ \t]*\n(?P<toml>(?:.*\n)*?)\+\+\+
          |(?P<json>\{[ \t]*\n\s*"(?:.*\n)*?\}))[ \t]*$""",
    re.VERBOSE | re.MULTILINE,
)
TITLES = r"(?:sub|link|short|nav|page|seo|meta)?[-_]?title|sidebar_label|(?:fig|tbl|lst)-s?cap|caption|tagline"
SUMMARIES = r"(?:seo|meta|short|code)?[-_]?(?:description|summary)|(?:fig-)?alt|abstract|excerpt|lead|teaser|intro"
QUOTED = r"""(?:"{3}(?P<long>(?s:.*?))"{3} | '{3}(?P<literal>(?s:.*?))'{3}
    | "(?P<double>(?:[^"\\]|\\(?s:.))*+)" | '(?P<single>(?:[^']|'')*+)')"""
VALUE = re.compile(
    rf"""^(?P<indent>[ \t]*)(?P<item>-[ \t]+)?
    ["']?(?:(?P<title>{TITLES})|(?P<summary>{SUMMARIES})|(?P<key>[\w.-]+))["']?[ \t]*(?:=|:(?=\s|"))[ \t]*
    (?:\n(?P=indent)[ \t]+(?=["']))?
    (?: (?:{QUOTED})(?=[ \t]*,?[ \t]*(?:\#.*)?$)
      | [|>][-+\d]*[ \t]*(?:\#.*)?(?P<block>(?:\n+(?P=indent)(?(item)\ \ )[ \t].*)+)
      | (?!\s*(?:[-?]\s|[\w-]+:\s|["'\[{{&*!\#]))(?P<plain>.*(?:\n(?P=indent)(?(item)\ \ )[ \t]+\S.*)*) )""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
# A line of YAML that is not indented is a setting, an item, a comment, a template's tag or the edge of a collection.
YAML_LINE = re.compile(r"""\s|\Z|["']?[\w$@][^:]{0,60}:(?:\s|\Z)|[-#?{}\[\]%]|<<:""")
YAML_SETTING = re.compile(r"""^[ \t]*["']?[\w$@][^:\n]{0,60}:(?:\s|\Z)|^\{""", re.MULTILINE)
NOT_PROSE = re.compile(rf"{BACKTICKS.pattern}|\{{\{{.*?\}}\}}|\{{%.*?%\}}|(?<=\])\([^()\s]*\)|</?\w+>", re.DOTALL)
TRAILING_COMMENT = re.compile(r"[ \t]#.*")
DOUBLED_QUOTE = re.compile("''")


def looks_like_yaml(body: str) -> bool:
    """Judged line by line, since generators put up with templates and small faults that a parser would refuse."""
    on_one_line = VALUE.sub("key: value", body)
    is_empty = not re.search(r"^[ \t]*[^#\s]", body, re.MULTILINE)
    return is_empty or (bool(YAML_SETTING.search(body)) and all(map(YAML_LINE.match, on_one_line.split("\n"))))


def shape_of(value: object) -> object:
    if isinstance(value, dict):
        return {key: shape_of(each) for key, each in value.items()}
    return [shape_of(each) for each in value] if isinstance(value, list) else type(value)


def yaml_shape(body: str) -> object:
    """The parser's events, with the type that each plain value is taken for: "No" is no string."""
    import yaml

    resolve = yaml.resolver.Resolver().resolve
    try:
        return [
            resolve(yaml.ScalarNode, event.value, event.implicit)
            if isinstance(event, yaml.ScalarEvent)
            else type(event)
            for event in yaml.parse(body, yaml.BaseLoader)
        ]
    except yaml.YAMLError:
        return None


def shape(language: str, body: str) -> object:
    """Its keys, its nesting and the types of its values. None if it is not valid."""
    if language == "yaml":
        return yaml_shape(body)
    import tomllib

    try:
        return shape_of(tomllib.loads(body) if language == "toml" else json.loads(body))
    except ValueError:
        return None


def value_of(match: re.Match[str], language: str, parsed: Parsed) -> Mapped:
    style = match.lastgroup or ""
    text = Mapped.at(match[style], match.start(style))
    if style in ("long", "double"):
        parsed.quote(text, partial(with_backslashes, '"'))
        return unescaped(text)
    if style == "single" and language == "yaml":
        parsed.quote(text, partial(with_doubled, "'"))
        return text.sub(DOUBLED_QUOTE, "'")
    return text.sub(TRAILING_COMMENT, "") if style == "plain" else text


def read_settings(settings: Mapped, language: str, parsed: Parsed) -> None:
    """Titles and summaries are prose. So is a sentence under any other key, but something may depend on that."""
    own = Parsed(invariants=[partial(shape, language, settings.text)])
    for match in VALUE.finditer(settings.text):
        for paragraph in value_of(match, language, own).sub(NOT_PROSE).split(evidence.BLANK_LINE):
            if not match["key"]:
                own.add(paragraph, "label" if match["title"] else "note")
            elif evidence.is_sentence(paragraph.text.strip()):
                own.add(paragraph, "note")
                own.doubt(paragraph)
    parsed.embed(settings, own)


def take(source: str, parsed: Parsed) -> str:
    """Add its prose to `parsed`, and give the source with spaces in its place.

    A page may also open with a rule and some paragraphs, so all that is between the fences must be settings.
    """
    if not (front := FENCED.match(source)):
        return source
    language = front.lastgroup or ""
    body = front[language]
    if not (looks_like_yaml(body) if language == "yaml" else shape(language, body) is not None):
        return source
    read_settings(Mapped.at(body, front.start(language)), language, parsed)
    return re.sub(r"[^\n]", " ", front[0]) + source[front.end() :]
