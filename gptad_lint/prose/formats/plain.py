"""Plain text."""

import re
from collections.abc import Iterator

from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Kind, Parsed
from gptad_lint.prose.inline import BACKTICKS
from gptad_lint.prose.mapped import Mapped

BULLET = re.compile(r"\s*(?:[-*+•]|\d{1,3}[.)])\s+")
RULE = re.compile(r"\s*([=~*#^_-])\1{2,}\s*$")
COMMENT = re.compile(r"\W*gptad-lint\s*:", re.IGNORECASE)
FENCED = re.compile(r"^[ \t]*```.*\n(?:.*\n)*?[ \t]*```[ \t]*$", re.MULTILINE)
COMMAND = re.compile(r"\s*(?:\$|>>>) |(?: {4}|\t).*(?:[{};]\s*$| = | --\w|\w\(\w*\))")
QUOTE = re.compile(r"^(?:> ?)+|^#+ ")


def blank(pattern: re.Pattern[str], source: str) -> str:
    return pattern.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), source)


def runs(source: str, parsed: Parsed) -> Iterator[tuple[list[Mapped], Kind]]:
    lines: list[Mapped] = []
    kind: Kind = "paragraph"
    for line in Mapped.at(blank(FENCED, source)).split(re.compile("\n")):
        limits.check_time()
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


def parse(source: str, variant: str) -> Parsed:
    parsed = Parsed()
    for lines, kind in runs(source, parsed):
        parsed.add(Mapped.join(lines).sub(BACKTICKS), kind)
    parsed.add_regions_by_layout(source)
    return parsed
