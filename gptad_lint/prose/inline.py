"""What is not prose in any format: addresses, code in backticks, and the names and marks that writers leave bare."""

import re
from collections.abc import Iterator

from gptad_lint.core.dictionary import english_words
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.mapped import Cut, Mapped

BACKTICKS = re.compile(r"(?<!`)(`{1,3})(?!`).{1,2000}?(?<!`)\1(?!`)", re.DOTALL)
URL_PART = r"[^\s<>()\"]"
ADDRESS = re.compile(
    rf"""(?<![\w.+-])(?:
        (?:[a-z][a-z0-9+.-]{{1,20}}://|www\.|mailto:)(?:{URL_PART}|\({URL_PART}{{0,200}}\))+(?<![.,;:!?'*\]])
      | [\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+
    )""",
    re.VERBOSE | re.IGNORECASE,
)
SIC = r"[\[(]sic\.?!?[\])]"
BARE_CODE = re.compile(
    rf"""(?<![\w-])(?:--|[@\#$.])[A-Za-z]\w*(?:[-:]\w+)+          # an option, a citation, an anchor or a class
      | (?<![\w-])\w{{1,40}}(?:-\w{{1,40}}){{1,9}}\.[a-z]{{2,4}}\b    # a file
      | (?<![\w-])[a-f]{{7,40}}\b                                 # a commit, where its hash has no digit
      | \[{PLACEHOLDER}\]                                         # a link that is resolved elsewhere
      | \[[^\[\]@]{{0,80}}(?<!\w)@\w[^\[\]]{{0,200}}\]              # citations
      | "[^"]{{0,300}}{SIC}[^"]{{0,300}}" | (?:"[^"]{{1,300}}"|(?<![\w'])[\w']{{1,40}}),?\ ?{SIC}
    """,
    re.VERBOSE,
)
# "[c]ontinue" and "e[x]tract" show a key, and a word may be hyphenated at the end of a line.
BROKEN_WORD = re.compile(
    r"(?<![\w\])])(?:[A-Za-z]{0,20}\[[A-Za-z]{1,3}\][a-z]*|\([A-Za-z]\)[a-z]+"
    r"|[A-Za-z]{2,20}-[ \t]*\n\s*[a-z]+)\b(?![\[(])"
)


def mended_words(text: str) -> Iterator[Cut]:
    for match in BROKEN_WORD.finditer(text):
        parts = re.split(r"[^A-Za-z]+", match[0])
        if "".join(parts).lower() in english_words():
            marks = r"[^A-Za-z]+"
        elif "\n" in match[0] and parts[-1] not in ("and", "or", "to"):
            marks = r"\s+"  # a compound, which keeps its hyphen
        else:
            if "]" in match[0]:
                yield *match.span(), PLACEHOLDER
            continue
        yield from ((*mark.span(), "") for mark in re.compile(marks).finditer(text, *match.span()))


def without_bare_code(text: Mapped) -> Mapped:
    """A block's text, as it is split into sentences."""
    return text.cut(mended_words(text.text)).tidy().sub(ADDRESS).sub(BARE_CODE)


def mask_code(text: str) -> Mapped:
    """A sentence of a corpus, as the linter would have extracted it."""
    return Mapped.at(text).sub(BACKTICKS).tidy().sub(ADDRESS)
