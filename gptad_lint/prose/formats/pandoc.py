"""Quarto and R Markdown: Markdown in which every fence with braces is code, and `@key` is a citation."""

import re
from functools import partial

from gptad_lint.prose import front_matter
from gptad_lint.prose.blocks import Parsed
from gptad_lint.prose.escapes import unescaped, with_backslashes
from gptad_lint.prose.formats import markdown
from gptad_lint.prose.mapped import Mapped

CHUNK = re.compile(r"^([ \t>]*`{3,}[ \t]*)\{", re.MULTILINE)  # without its brace, it is an ordinary fence
# A chunk has its options in its first line, in R, or in the comments under that, in YAML.
CHUNK_OPTIONS = re.compile(r"^[ \t]*`{3,}[ \t]*\{(?P<r>.*)(?P<yaml>(?:\n[ \t]*(?:#|//|%%)\|.*)*)", re.MULTILINE)
OPTION_MARK = re.compile(r"^[ \t]*(?:#|//|%%)\| ?", re.MULTILINE)
R_CAPTION = re.compile(r"""\b(?:fig|tab)\.(?:cap|alt)\s*=\s*(["'])(?P<text>(?:(?!\1)[^\\]|\\.)*+)\1""")
CITATION = re.compile(r"(?<![\w.])\\?-?@(?:ref\([^()]*\)|\{[^{}]*\}|\w(?:[\w:./-]*\w)?)|\(ref:[\w-]+\)")


def read_captions(source: str, parsed: Parsed) -> None:
    for chunk in CHUNK_OPTIONS.finditer(source):
        if chunk["yaml"]:
            options = Mapped.at(chunk["yaml"], chunk.start("yaml")).sub(OPTION_MARK, "")
            front_matter.read_settings(options, "yaml", parsed)
        for caption in R_CAPTION.finditer(source, *chunk.span("r")):
            text = Mapped.at(caption["text"], caption.start("text"))
            parsed.quote(text, partial(with_backslashes, caption[1]))
            parsed.add(unescaped(text).sub(front_matter.NOT_PROSE), "label")


def parse(source: str, variant: str) -> Parsed:
    parsed = markdown.parse(CHUNK.sub(r"\1 ", source), "")
    read_captions(source, parsed)
    parsed.blocks = [block._replace(text=block.text.sub(CITATION)) for block in parsed.blocks]
    return parsed
