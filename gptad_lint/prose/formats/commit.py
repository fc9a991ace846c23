"""Commit messages. The variant is the mark that starts a comment."""

import re

from gptad_lint.prose.blocks import Parsed
from gptad_lint.prose.formats import plain

TRAILER = re.compile(r"^(?:[A-Z][a-z]*(?:-[A-Za-z]+)+|Fixes|Closes|Refs|Cc|Link): .*", re.MULTILINE)
GENERATED = re.compile(
    r"\A(?:Merge |Revert \"|Reapply \"|fixup! |squash! |amend! ).*|^This reverts commit .*", re.MULTILINE
)
SUBJECT_PREFIX = re.compile(r"\A[\w./-]+(?:\([^()\n]*\))?!?: ")


def parse(source: str, variant: str) -> Parsed:
    """Git hands the hook its own comments too and, under `commit -v`, the whole diff."""
    mark = re.escape(variant)
    source = re.split(rf"(?m)^{mark} -+ >8 -+$", source)[0]
    for pattern in (re.compile(rf"^(?:{mark}| {{4}}|\t).*", re.MULTILINE), TRAILER, GENERATED, SUBJECT_PREFIX):
        source = plain.blank(pattern, source)
    parsed = plain.parse(source, "")
    parsed.blocks[:1] = [block._replace(kind="item") for block in parsed.blocks[:1]]  # subjects are terse
    return parsed
