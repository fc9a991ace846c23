"""Plain text."""

import re
from collections.abc import Iterator

from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Kind, Parsed
from gptad_lint.prose.inline import BACKTICKS
from gptad_lint.prose.mapped import Mapped

BULLET = re.compile(r"\s*(?:[-*+•]|\d{1,3}[.)])\s+")
RULE = re.compile(r"\s*([=~*#^_-])\1{2,}\s*$")
FENCED = re.compile(r"^[ \t]*(```|~~~(?=\w)).*\n(?:.*\n)*?[ \t]*\1[ \t]*$", re.MULTILINE)
PATCH = re.compile(
    r"^([ \t]*)(?:diff --git |--- .*\n\1\+\+\+ |@@ -\d[\d,]* \+\d[\d,]* @@).*"
    r"(?:\n+\1(?:[-+ \\]|@@ |diff |index |(?:new|old|deleted) (?:file )?mode ).*)*",
    re.MULTILINE,
)
# Many a `.txt` file is reStructuredText.
LITERAL_BLOCK = re.compile(
    r"^( *)(?:\.\. (?:code|code-block|sourcecode|math|raw)::.*|(?P<kept>(?!\.\. )\S.*:):(?=[ \t]*\n[ \t]*\n))"
    r"(?:\n(?:[ \t]*\n)*+\1[ \t]+\S.*)+",
    re.MULTILINE,
)
DOCTEST = re.compile(r"^[ \t]*>>> .*(?:\n[ \t]*\S.*)*", re.MULTILINE)  # what it prints runs to a blank line
SILENCER = re.compile(r" {0,3}(?:\.\. )?gptad-lint\s*:", re.IGNORECASE)  # indented further, it is an example
COMMAND = re.compile(r"\s*\$ |(?: {4}|\t).*(?:[{};]\s*$| = | --\w|\w\(\w*\)| \[-\w)|\s+--?\w[\w-]*(?:,? \S+)?\s*$")
QUOTE = re.compile(r"^(?:> ?)+|^#+ ")
ENDS_A_SENTENCE = re.compile(r"[.!?:][\"')\]]*\s*\Z")
REQUIREMENT = re.compile(r"\s*(?:-|[\w.\[\],-]+\s*(?:[<>=!~]=|[<>@;#]|$)|\S+://)")


def blank(pattern: re.Pattern[str], source: str) -> str:
    """Spaces in place of each match, after any group named `kept`."""

    def spaces(match: re.Match[str]) -> str:
        kept = match.end("kept") - match.start() if match.groupdict().get("kept") else 0
        return match[0][:kept] + re.sub(r"[^\n]", " ", match[0][kept:])

    return pattern.sub(spaces, source)


def runs(source: str, parsed: Parsed) -> Iterator[tuple[list[Mapped], Kind]]:
    lines: list[Mapped] = []
    kind: Kind = "paragraph"
    for pattern in (FENCED, PATCH, LITERAL_BLOCK, DOCTEST):
        source = blank(pattern, source)
    for line in Mapped.at(source).lines():
        limits.check_time()
        bullet, rule = BULLET.match(line.text), RULE.match(line.text)
        comment = SILENCER.match(line.text)
        gap = rule or comment or COMMAND.match(line.text) or not line.text.strip()
        if gap or bullet:
            yield lines, "label" if rule and len(lines) == 1 else kind
            lines, kind = [], "item" if bullet else "paragraph"
        if comment:
            parsed.comment(line)
        if not gap:
            lines.append(line[bullet.end() :] if bullet else line.sub(QUOTE, ""))
    yield lines, kind


def is_list_of_packages(source: str) -> bool:
    lines = [line for line in source.split("\n") if line.strip() and not line.lstrip().startswith("#")]
    return all(REQUIREMENT.match(line) and not BULLET.match(line) for line in lines)


def parse(source: str, variant: str) -> Parsed:
    """With no markup to tell prose from a listing, only an item or an unindented, finished paragraph is certain."""
    parsed = Parsed()
    if variant == "maybe packages" and is_list_of_packages(source):
        return Parsed(unseen=[(0, len(source))])
    for lines, kind in runs(source, parsed):
        parsed.add(text := Mapped.join(lines).sub(BACKTICKS), kind)
        if kind == "paragraph" and not ENDS_A_SENTENCE.search(text.text[-80:]):
            parsed.doubt(text)
        for line in lines if kind == "paragraph" else ():
            if line.text.startswith(("  ", "\t")):
                parsed.doubt(line)
    parsed.add_regions_by_layout(source)
    return parsed
