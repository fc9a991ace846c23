"""Find the comments of a source file, without being misled by its strings."""

import re

from gptad_lint.core.errors import UncheckableError
from gptad_lint.prose.formats.code import components, grammars, lexer, quoting, shell, yaml_comments
from gptad_lint.prose.formats.code.found import Found

# Macros keep a grammar from parsing most C, and these tokens are all that matter.
C_TOKEN = re.compile(
    r"""(?P<comment>//(?:\\\n|[^\n])*+|/\*(?s:.*?)\*/)|(?P<unclosed>/\*)
      | R"(?P<mark>[^\s()\\]{0,16})\((?s:.*?)\)(?P=mark)" | "(?:[^"\\\n]|\\(?s:.))*+" | '(?:[^'\\\n]|\\.)*+'
      | (?<![\w.])\d[\w.]*+(?:'\w++)++ | include[ \t]*<[^>\n]*>""",
    re.VERBOSE,
)
TEMPLATED = ("yaml", "toml", "shell", "sql")  # by Helm, Jinja and the like
TEMPLATE_TAG = re.compile(r"\{\{[^\n]{0,500}?\}\}|\{%[^\n]{0,500}?%\}")
STEERING = re.compile(r"(?m)^[ \t]*(?:(?>\{\{.{0,2000}?\}\}|\{%.{0,2000}?%\}|\{#.{0,2000}?#\})[ \t]*)++$", re.DOTALL)


def scan_c(source: str) -> Found:
    comments = []
    for token in C_TOKEN.finditer(source):
        if token["unclosed"]:
            raise UncheckableError("has a comment that is never closed")
        if token["comment"]:
            comments.append(token.span())
    return Found(comments)


def without_templates(source: str) -> str:
    """Of the same length. Lines that only steer a template are blank, and any other tag is a word."""
    source = STEERING.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), source)
    return TEMPLATE_TAG.sub(lambda match: "x" * len(match[0]), source)


def scan_as_written(source: str, name: str) -> Found:
    own = {"c": scan_c, "shell": shell.scan, "yaml": yaml_comments.scan, "component": components.scan}
    if name in own:
        return own[name](source)
    if name == "json":
        return Found([])
    return (quoting if name in quoting.SYNTAXES else lexer if name in lexer.LANGUAGES else grammars).scan(source, name)


def scan(source: str, name: str) -> Found:
    if name not in TEMPLATED or (masked := without_templates(source)) == source:
        return scan_as_written(source, name)
    try:
        if not (found := scan_as_written(source, name)).has_errors:
            return found
    except UncheckableError:
        pass
    return scan_as_written(masked, name)._replace(is_template=True)
