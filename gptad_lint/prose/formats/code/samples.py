"""The comments of a page's samples. A sample is seldom a whole program, so patterns find them, and not a grammar."""

import re
from typing import NamedTuple

from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Parsed, Sample
from gptad_lint.prose.formats import MESSAGES
from gptad_lint.prose.formats.code import comments
from gptad_lint.prose.formats.code.layout import Layout
from gptad_lint.prose.mapped import Mapped

STRING = r""""(?:[^"\\\n]|\\.){0,1000}+"|(?<!\w)'(?:[^'\\\n]|\\.){0,1000}+'"""
HASH, DASHES, SEMICOLON, PERCENT = (rf"(?<!\S){mark}+(?:[ \t].*|$)" for mark in ("#", "--", ";", "%"))
SLASHES = r"(?<![^\s;,({])//.*"
STARS = r"(?<![\w*./])/\*(?s:.{0,5000}?)\*/"
ANGLES = r"<!--(?s:.{0,5000}?)-->"
DOCSTRING = r'^[ \t]*"""(?P<docstring>(?s:.{0,5000}?))"""[ \t]*$'
LONG_STRING = r'"""(?s:.{0,5000}?)"""'
TWO_WORDS = re.compile(r"[A-Za-z]{2} [A-Za-z]|[A-Za-z]{5}")


class Syntax(NamedTuple):
    comment: str
    others: str = STRING  # what can hide the mark of a comment
    markup: str = "markdown"


SYNTAXES = {
    "python python3 py py3 pycon ipython ipython3 cython starlark doctest testcode": Syntax(
        HASH, f"{DOCSTRING}|{LONG_STRING}|{STRING}", "rst"
    ),
    """sh bash zsh fish shell ruby rb perl r julia elixir crystal nim yaml yml toml make makefile cmake docker
    dockerfile containerfile nginx apache apacheconf conf properties env dotenv graphql gql powershell ps1 pwsh coffee
    coffeescript gitignore tcl puppet""": Syntax(HASH),
    """c cpp c++ cxx cc h hpp cuda objc objective-c objectivec cs csharp c# java kotlin kt scala groovy gradle swift go
    golang rust rs dart zig d js javascript mjs cjs jsx ts typescript tsx json jsonc json5 jsonnet scss sass less proto
    protobuf thrift solidity glsl hlsl wgsl verilog fsharp cypher""": Syntax(f"{SLASHES}|{STARS}"),
    "php hcl terraform tf nix": Syntax(f"{HASH}|{SLASHES}|{STARS}"),
    "css": Syntax(STARS),
    "html xml svg xaml vue svelte astro erb": Syntax(f"{ANGLES}|{SLASHES}|{STARS}"),
    "sql mysql postgres postgresql psql plpgsql sqlite tsql lua haskell hs elm ada": Syntax(f"{DASHES}|{STARS}"),
    "ini cfg dosini editorconfig lisp elisp emacs-lisp clojure scheme racket asm nasm": Syntax(f"{SEMICOLON}|{HASH}"),
    "latex tex matlab octave erlang prolog": Syntax(PERCENT),
}
BY_LANGUAGE = {language: syntax for languages, syntax in SYNTAXES.items() for language in languages.split()}


def remarks_in(code: str, syntax: Syntax) -> list[comments.Remark]:
    spans, docstrings = [], []
    for token in re.finditer(f"(?P<comment>{syntax.comment})|{syntax.others}", code, re.MULTILINE):
        limits.check_time()
        if token.lastgroup == "comment":
            spans.append(token.span())
        elif token.lastgroup == "docstring":
            lines = Mapped.at(token["docstring"], token.start("docstring")).lines()
            docstrings.append(comments.Remark(token.span(), comments.dedented(lines, 1), is_docstring=True))
    return [*comments.grouped(code, spans), *docstrings]


def read_comments(sample: Sample, syntax: Syntax, parsed: Parsed) -> None:
    """A silencing comment in a sample is an example, so only the blocks are kept."""
    own = Parsed()
    for remark in remarks_in(sample.text.text, syntax):
        if TWO_WORDS.search(remark.text.text):
            Layout(own, syntax.markup, remark.is_docstring).read(remark.text)
    parsed.add_in_code([block._replace(text=block.text.through(sample.text)) for block in own.blocks])


def read(parsed: Parsed) -> None:
    for sample in parsed.samples:
        if sample.language == MESSAGES:
            own = Parsed()
            Layout(own, "markdown", is_docstring=True).read(sample.text)
            parsed.add_in_code(own.blocks)
        elif syntax := BY_LANGUAGE.get(sample.language.lower()):
            read_comments(sample, syntax, parsed)
