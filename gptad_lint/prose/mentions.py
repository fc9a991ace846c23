"""Find the parts of a block that may quote words rather than use them."""

import re
from collections.abc import Iterator

from gptad_lint.prose.blocks import Block, Span

QUOTED = re.compile(r"""["“„«][^"“”»]*["“”»]?|(?<!\w)['‘`](?:[^'‘’]|(?<=\w)['’](?=\w)){1,500}['’](?!\w)""")
ABOUT_WORDS = re.compile(
    r"""\b(?:typo(?:s|ed|graphical)?|(?:mis-?|code)?spel(?:l|t)\w*|mistyp\w+|sic
          |(?:doubled|repeated|duplicated?)\ words?
          |did\ you\ mean|auto-?correct\w*|fuzzy|translat(?:es|ed|ion|ions)\ (?:as|of|uses?)
          |french|german|spanish|italian|portuguese|dutch|swedish|danish|norwegian|finnish|catalan|romanian|latin
          |czech|turkish|indonesian|afrikaans)\b
      | [→⇒⟶❌✗] | \A\W*(?:wrong|incorrect|bad|before|input|error|query)\W*:
      | ^\W*(?:(?:expected|sample|example)\ )?(?:output|out|expect(?:s|ed)?|prints|std(?:out|err))\W*:""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
CLOSED = re.compile(r"[.!?]\W*\Z")
# What a command or a doctest prints, up to a blank line.
TRANSCRIPT = re.compile(r"^[ \t]*(?:>>>|\$) \S.*(?:\n[ \t]*\S.*)*", re.MULTILINE)
# A line that another spell checker is told to pass over is spelled that way on purpose.
EXCUSED_LINE = re.compile(
    r"^.*(?:codespell|c?spell-?(?:checker)?|typos): ?(?:ignore|disable)(?:-next.*\n)?.*", re.MULTILINE | re.IGNORECASE
)


def verbatim_lines(source: str) -> Iterator[Span]:
    for pattern in (TRANSCRIPT, EXCUSED_LINE):
        yield from (match.span() for match in pattern.finditer(source))


def mentions(block: Block) -> Iterator[Span]:
    """A label, or a table's cell that is no sentence, may be a name or a sample as well."""
    text = block.text
    is_sample = block.kind == "label" or (block.kind == "cell" and not CLOSED.search(text.text[-20:]))
    whole = is_sample or ABOUT_WORDS.search(text.text)
    for start, end in [(0, len(text.text))] if whole else (match.span() for match in QUOTED.finditer(text.text)):
        yield text.starts[start], text.ends[end - 1]
