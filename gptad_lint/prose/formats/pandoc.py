"""Quarto and R Markdown: Markdown in which every fence with braces is code, and `@key` is a citation."""

import re

from gptad_lint.prose.blocks import Parsed
from gptad_lint.prose.formats import markdown

CHUNK = re.compile(r"^([ \t>]*`{3,}[ \t]*)\{", re.MULTILINE)  # without its brace, it is an ordinary fence
CITATION = re.compile(r"(?<![\w.])\\?-?@(?:ref\([^()]*\)|\{[^{}]*\}|\w(?:[\w:./-]*\w)?)|\(ref:[\w-]+\)")


def parse(source: str, variant: str) -> Parsed:
    parsed = markdown.parse(CHUNK.sub(r"\1 ", source), "")
    parsed.blocks = [block._replace(text=block.text.sub(CITATION)) for block in parsed.blocks]
    return parsed
