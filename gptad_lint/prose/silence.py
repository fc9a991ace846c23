"""Comments that silence findings."""

import re
from typing import NamedTuple

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.rules import IN_CODE, SELECTORS, with_parts
from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Comment, Parsed, Span

# Only a comment's own marks may come first. After a quote or a backtick, the command is an example.
COMMAND = re.compile(r"[\s<!{/*#%.-]*gptad-lint\s*:\s*([\w-]*)(.*?)(?:\s--\s.*?)?\W*\Z", re.IGNORECASE | re.DOTALL)
NEXT_LINE = re.compile(r".*\n\s*(.*)")


class Silence(NamedTuple):
    rule: str  # or a part of one
    span: Span
    comment: Span


def read(comment: Comment, source: str) -> tuple[str, list[str]] | None:
    """The command and the rules it names. A comment that only mentions the linter is none."""
    if not (match := COMMAND.match(comment.text)):
        return None
    command, rules = match[1].lower(), re.findall(r"\w[\w-]*(?:\.\w+)?", match[2].lower())
    if command not in ("off", "on", "ignore-next"):
        problem = f'"{command}" is not off, on or ignore-next'
    elif unknown := [rule for rule in rules if rule not in SELECTORS]:
        problem = f'there is no rule "{unknown[0]}" (put " -- " before a reason)'
    else:
        every = [each for each in SELECTORS if each != IN_CODE or command == "on"]  # the rules cover that already
        return command, sorted(with_parts(rules or every))
    line = source.count("\n", 0, comment.start) + 1
    raise UncheckableError(f"in the gptad-lint comment on line {line}, {problem}")


def silences(parsed: Parsed, source: str, is_code: bool) -> list[Silence]:
    """In source code, `ignore-next` means the next line of code as well as the next comment."""
    found: list[Silence] = []
    off: dict[str, Span] = {}
    for comment in sorted(parsed.comments, key=lambda each: each.start):
        limits.check_time()
        place = comment.start, comment.end
        match read(comment, source):
            case "off", rules:
                off = dict.fromkeys(rules, place) | off
            case "on", rules:
                found += [Silence(rule, (off[rule][1], place[0]), off.pop(rule)) for rule in rules if rule in off]
            case "ignore-next", rules:
                later = (region for region in parsed.regions if region[0] >= comment.end)
                block = min(later, key=lambda region: (region[0], -region[1]), default=(0, 0))
                line = NEXT_LINE.match(source, comment.end) if is_code else None
                spans = [block, line.span(1)] if line else [block]
                found += [Silence(rule, span, place) for rule in rules for span in spans]
    return found + [Silence(rule, (place[1], len(source)), place) for rule, place in off.items()]
