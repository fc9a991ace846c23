"""Take the markup out of one reST block, with docutils' own patterns.

Its `Inliner.parse` forgets positions, and copies the rest of the text at every construct.
"""

import re
from functools import cache
from types import SimpleNamespace

from docutils.parsers.rst.states import Inliner
from docutils.utils import escape2null

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Kind, Parsed
from gptad_lint.prose.formats import sphinx
from gptad_lint.prose.formats.rst import faults
from gptad_lint.prose.mapped import Cut, Mapped

END_PATTERNS = {"*": "emphasis", "**": "strong", "``": "literal", "_`": "target", "|": "substitution_ref"}
ESCAPE = re.compile("\0[ \n]?")
# docutils' pattern takes quadratic time on "a-a-a-...", in one step that only an alarm could stop.
LONG_CHAIN = re.compile(r"(?<![\w.+:-])[\w.+:-]{200,}")
ONLY_TARGET = re.compile(r"<[^<>]+>")


@cache
def inliner() -> Inliner:
    found = Inliner()
    found.init_customizations(SimpleNamespace(pep_references=False, rfc_references=False))
    return found


def backquote_cuts(text: Mapped, start: re.Match[str], end: re.Match[str], parsed: Parsed) -> list[Cut]:
    whole, content = (start.start(), end.end()), (start.end(), end.start(1))
    if not end["refend"]:
        return sphinx.role_cuts(start["role"] or end["role"] or "", text.text, whole, content)
    label = text[content[0] : content[1]]
    if ONLY_TARGET.fullmatch(label.text):
        return [(*whole, PLACEHOLDER)]
    if end["refend"] == "_":  # the words are the link's name
        parsed.pin(label)
    target = sphinx.EXPLICIT_TITLE.search(label.text)
    return [(whole[0], content[0], ""), (content[0] + target.start() if target else content[1], whole[1], "")]


def add_prose(text: Mapped, kind: Kind, parsed: Parsed) -> None:
    patterns = inliner().patterns
    escaped = LONG_CHAIN.sub(lambda chain: "a" * len(chain[0]), escape2null(text.text))
    cuts: list[Cut] = []
    unclosed: set[str] = set()
    constructs: list[faults.Construct] = []
    position = 0
    while start := patterns.initial.search(escaped, position):
        limits.check_time()
        position = start.end()
        if start["fnend"]:
            cuts.append((start.start() - escaped.endswith(" ", 0, start.start()), position, ""))
        elif start["refend"]:
            cuts.append((start.start("refend"), position, ""))
            parsed.pin(text[start.start() : position])
        elif start["role"] or not inliner().quoted_start(start):
            name = END_PATTERNS.get(start["start"], "interpreted_or_phrase_ref")
            end = None if name in unclosed else getattr(patterns, name).search(escaped, position + 1)
            constructs.append(faults.Construct(start, end))
            if not end:
                unclosed.add(name)
                continue
            if start["backquote"]:
                cuts += backquote_cuts(text, start, end, parsed)
            elif name in ("literal", "substitution_ref"):
                cuts.append((start.start(), end.end(), PLACEHOLDER))
            else:
                cuts += (start.start(), position, ""), (end.start(1), end.end(1), "")
                if name == "target":
                    parsed.pin(text[position : end.start(1)])
            position = end.end()
    cuts += [(*match.span(), "") for match in ESCAPE.finditer(escaped)]
    parsed.add(prose := text.cut(cuts), kind)
    faults.check_inline(text, constructs, prose, parsed)
