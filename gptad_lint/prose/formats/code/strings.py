"""The strings of a source file that are plainly sentences for people, such as error messages and help texts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Span
from gptad_lint.prose.escapes import unescaped
from gptad_lint.prose.mapped import Mapped

# The first choice passes over strings of several lines, which are mostly templates, queries and test data.
LITERAL = re.compile(
    r"""(?P<long>\"\"\"|\'\'\')(?s:.*?)(?P=long)|(?P<quote>["'`])(?P<content>(?:(?!(?P=quote))[^\\\n]|\\.)*+)(?P=quote)"""
)
JOINER = re.compile(r"\s*(?:[+\\]\s*)?[fu]?")  # between two parts of one text
# What a string is given to, and then any brackets, a prefix, or a function that translates or formats it.
FOR_PEOPLE = re.compile(
    r"""(?:error|exception|warn|warning|fatal|panic|abort|fail|bail|raise|throw|print|println|puts|echo|log|info|debug
          |help|description|usage|message|msg|hint|reason|errors\.new|errors\.wrap)f?!?
        ["']?[\s(:=,]+(?:(?:_|gettext\w*|format!?|sprintf|err)[(,]\s*)?[fu]?\Z""",
    re.IGNORECASE | re.VERBOSE,
)
REACH = 100  # characters before a string, in which to look for that
GOES_ON = re.compile(r"\s*(?:\+|\.\s|<<)")
RUN_OF_WORDS = re.compile(r"(?<!\S)(?:[A-Za-z][a-z']*,? ){3}[A-Za-z]")
# What is filled in: the fields of printf, of format strings and of interpolation, and whatever is quoted.
FIELD = re.compile(
    r"""%(?:\(\w+\))?[-+\#0-9.\[\]]*[a-zA-Z]\b|[$\#]?\{[^{}]{0,200}\}+|\$\w+|\$\([^()]{0,200}\)
      | (?<!\w)'[^']{1,100}'(?!\w) | "[^"]{1,100}" | <[\w -]{1,40}>""",
    re.VERBOSE,
)


class Message(NamedTuple):
    parts: list[Span]  # the content of each literal
    text: Mapped


def joined_literals(source: str, code: Span) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for literal in LITERAL.finditer(source, *code):
        limits.check_time()
        if run and not JOINER.fullmatch(source, run[-1].end(), literal.start()):
            yield run
            run = []
        if literal["quote"]:
            run.append(literal)
    if run:
        yield run


def messages(source: str, code: list[Span]) -> Iterator[Message]:
    """`code` is all but the comments. A text that goes on outside its literals is no whole sentence, and is left."""
    for run in (run for span in code for run in joined_literals(source, span)):
        start, end = run[0].start(), run[-1].end()
        if not RUN_OF_WORDS.search("".join(each["content"] for each in run)) or GOES_ON.match(source, end):
            continue
        if FOR_PEOPLE.search(source, max(0, start - REACH), start):
            text = Mapped.join((unescaped(Mapped.at(each["content"], each.start("content"))) for each in run), "")
            if not text.text.endswith(" "):
                yield Message([each.span("content") for each in run], text.sub(FIELD))
