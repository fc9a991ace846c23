"""What plainly is prose. Where markup is broken or ambiguous, such text is read and not dropped."""

import re
from collections.abc import Iterator

from gptad_lint.prose.blocks import Parsed
from gptad_lint.prose.inline import BACKTICKS
from gptad_lint.prose.mapped import Mapped

# Five words in a row, with nothing but spaces and commas between them. Code seldom has more than three.
RUN_OF_WORDS = re.compile(r"(?<!\S)(?:[A-Za-z][a-z']*,?\s+){4}[A-Za-z]")
BLANK_LINE = re.compile(r"\n[ \t]*\n")
SENTENCE_START = re.compile(r"(?:[-*] |\d+\. )?[A-Z][a-z']*,? ")
SENTENCE_END = re.compile(r"""[.!?:]["')*_]*\Z""")


def is_sentence(text: str) -> bool:
    return bool(SENTENCE_START.match(text) and SENTENCE_END.search(text[-10:]) and RUN_OF_WORDS.search(text))


def stray_paragraphs(body: Mapped) -> Iterator[Mapped]:
    """The paragraphs of sentences that come after the first blank line of what should be code."""
    for part in body.split(BLANK_LINE)[0 if body.text.startswith("\n") else 1 :]:
        if is_sentence((paragraph := part.strip()).text):
            yield paragraph


def read_unclosed(body: Mapped, parsed: Parsed) -> None:
    """After an opener that is never closed, nothing says where the code ends. Its sentences are read, not fixed."""
    for paragraph in stray_paragraphs(body):
        parsed.add(paragraph.sub(BACKTICKS), "paragraph")
        parsed.doubt(paragraph)
