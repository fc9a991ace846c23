"""Commit messages. The variant is the mark that starts a comment, where it is known."""

import re

from gptad_lint.prose.blocks import Parsed
from gptad_lint.prose.formats import plain

SCISSORS = re.compile(r"^(\S.*?) -{3,} >8 -{3,}$", re.MULTILINE)
# The help that git adds in an editor has a line with only the mark, and runs to the end. It comes
# with any mark that `core.commentChar=auto` can pick.
END_OF_HELP = re.compile(r"^([#;@!$%^&|:])(?:\n\1(?:[ \t].*)?)*+\s*\Z", re.MULTILINE)
TRAILER = re.compile(r"^(?:[A-Z][a-z]*(?:-[A-Za-z]+)+|Fixes|Closes|Refs|Cc|Link): .*", re.MULTILINE)
GENERATED = re.compile(
    r"\A(?:Merge |Revert \"|Reapply \"|fixup! |squash! |amend! ).*|^This reverts commit .*", re.MULTILINE
)
INDENTED = re.compile(r"^(?: {4}|\t).*", re.MULTILINE)
SUBJECT_PREFIX = re.compile(r"\A(?:[\w./-]+(?:\([^()\n]*\))?!?: |#\d+:? )")


def parse(source: str, variant: str) -> Parsed:
    """Git hands the hook its own comments too and, under `commit -v`, the whole diff.

    It puts a space after its own marks. A line such as "#12 Fix it" is the author's, and git may keep it.
    """
    scissors = SCISSORS.search(source)
    own = scissors or (not variant and END_OF_HELP.search(source[-4000:]))
    source = source[: scissors.start()] if scissors else source
    if mark := own[1] if own else variant:
        source = plain.blank(re.compile(rf"^{re.escape(mark)}(?:[ \t].*)?$", re.MULTILINE), source)
    for pattern in (INDENTED, TRAILER, GENERATED, SUBJECT_PREFIX):
        source = plain.blank(pattern, source)
    parsed = plain.parse(source, "")
    parsed.blocks[:1] = [block._replace(kind="item") for block in parsed.blocks[:1]]  # subjects are terse
    return parsed
