"""Plain text and commit messages."""

import re
from collections.abc import Iterator

from gptad_lint.prose.blocks import Kind, Parsed
from gptad_lint.prose.inline import BACKTICKS
from gptad_lint.prose.mapped import Mapped

BULLET = re.compile(r"\s*(?:[-*+•]|\d{1,3}[.)])\s+")
RULE = re.compile(r"\s*([=~*#^_-])\1{2,}\s*$")
COMMENT = re.compile(r"\W*gptad-lint\s*:", re.IGNORECASE)
FENCED = re.compile(r"^[ \t]*```.*\n(?:.*\n)*?[ \t]*```[ \t]*$", re.MULTILINE)
COMMAND = re.compile(r"\s*(?:\$|>>>) |(?: {4}|\t).*(?:[{};]\s*$| = | --\w|\w\(\w*\))")
QUOTE = re.compile(r"^(?:> ?)+|^#+ ")
TRAILER = re.compile(r"^(?:[A-Z][a-z]*(?:-[A-Za-z]+)+|Fixes|Closes|Refs|Cc|Link): .*", re.MULTILINE)
GENERATED = re.compile(
    r"\A(?:Merge |Revert \"|Reapply \"|fixup! |squash! |amend! ).*|^This reverts commit .*", re.MULTILINE
)
SUBJECT_PREFIX = re.compile(r"\A[\w./-]+(?:\([^()\n]*\))?!?: ")


def blank(pattern: re.Pattern[str], source: str) -> str:
    return pattern.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), source)


def runs(source: str, parsed: Parsed) -> Iterator[tuple[list[Mapped], Kind]]:
    lines: list[Mapped] = []
    kind: Kind = "paragraph"
    for line in Mapped.at(blank(FENCED, source)).split(re.compile("\n")):
        bullet, rule = BULLET.match(line.text), RULE.match(line.text)
        comment = COMMENT.match(line.text)
        gap = rule or comment or COMMAND.match(line.text) or not line.text.strip()
        if gap or bullet:
            yield lines, "label" if rule and len(lines) == 1 else kind
            lines, kind = [], "item" if bullet else "paragraph"
        if comment:
            parsed.comment(line)
        if not gap:
            lines.append(line[bullet.end() :] if bullet else line.sub(QUOTE, ""))
    yield lines, kind


def parse(source: str) -> Parsed:
    parsed = Parsed()
    for lines, kind in runs(source, parsed):
        parsed.add(Mapped.join(lines).sub(BACKTICKS), kind)
    parsed.add_regions_by_layout(source)
    return parsed


def parse_commit_message(source: str, comment: str) -> Parsed:
    """Git hands the hook its own comments too and, under `commit -v`, the whole diff."""
    mark = re.escape(comment)
    source = re.split(rf"(?m)^{mark} -+ >8 -+$", source)[0]
    for pattern in (re.compile(rf"^(?:{mark}| {{4}}|\t).*", re.MULTILINE), TRAILER, GENERATED, SUBJECT_PREFIX):
        source = blank(pattern, source)
    parsed = parse(source)
    parsed.blocks[:1] = [block._replace(kind="item") for block in parsed.blocks[:1]]  # subjects are terse
    return parsed
