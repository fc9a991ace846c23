"""Markdown: CommonMark, GitHub, MDX, MyST and MkDocs, with template tags."""

from typing import Any

from markdown_it.token import Token

from gptad_lint.prose.blocks import Parsed
from gptad_lint.prose.formats.markdown import blocks, inline
from gptad_lint.prose.formats.markdown.doubts import doubts
from gptad_lint.prose.mapped import line_starts


def parse(source: str, variant: str) -> Parsed:
    mdx = variant == "mdx"
    notes = blocks.Notes(source, mdx)
    env: dict[str, Any] = {"notes": notes, "references": {}}
    tokens: list[Token] = []
    md = blocks.parser(mdx)
    md.block.parse(source, md, env, tokens)
    parsed = notes.parsed
    parsed.doubtful += doubts(source)
    for text, kind in notes.blocks:
        if text.text.strip():
            inline.add_prose(text, kind, mdx, env["references"], parsed)
    # A comment in the wrong place would split a list in two, and a stray mark could start one.
    parsed.invariants.append(lambda: [(token.type, token.hidden) for token in tokens if token.type != "html_block"])
    if parsed.comments:
        starts = line_starts(source)
        parsed.regions += [(starts[token.map[0]], starts[token.map[1]]) for token in tokens if token.map]
        parsed.regions += [(text.starts[0], text.ends[-1]) for text, _ in parsed.blocks]
    return parsed
