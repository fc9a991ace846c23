"""Draw a finding under its source line."""

from collections.abc import Iterator

from rich.cells import cell_len

from gptad_lint.core.findings import Finding, InCell
from gptad_lint.report.summary import label, location, message
from gptad_lint.report.terminal import printable

STYLES = {"error": "bold red", "warning": "bold yellow"}
GUTTER = "bold blue"
SHADES = ("", "black on #ffffaf", "black on #ffd75f", "black on #ff8700", "bold white on #d70000")
BARS = " ▁▃▅█"
LEAST_ROOM = 40
Pieces = list[tuple[str, str]]  # each with its style, as rich's `Text.assemble` takes them


def plain(pieces: Pieces) -> str:
    return "".join(text for text, _ in pieces)


def without_trailing_space(line: Pieces) -> Pieces:
    last = max((index for index, (text, _) in enumerate(line) if text.strip()), default=0)
    text, style = line[last]
    return [*line[:last], (text.rstrip(), style)]


def clip(before: str, text: str, after: str, room: int) -> tuple[str, str]:
    """Shorten a line around the finding, since a line that wraps would part from its underline."""
    spare = max(room - cell_len(text), 16)
    left = max(spare // 2, spare - cell_len(after))
    if cell_len(before) > left:
        while cell_len(before := before[-left:]) >= left:
            before = before[1:]
        before = "…" + before
    if cell_len(after) > (right := spare - cell_len(before)):
        while after and cell_len(after := after[:right]) >= right:
            after = after[:-1]
        after += "…"
    return before, after


def source_lines(finding: Finding | InCell, margin: int, room: int, style: str) -> Iterator[Pieces]:
    pieces = finding.text.split("\n")
    for index, piece in enumerate(pieces):
        last = index == len(pieces) - 1
        words = piece.lstrip() if index else piece
        before = finding.before if index == 0 else piece[: len(piece) - len(words)]
        text = printable(words)
        before, after = clip(printable(before), text, printable(finding.after * last), room)
        yield [(f"{finding.line + index:>{margin}} | ", GUTTER), (before, ""), (text, style), (after, "")]
        underline = [
            (f"{'':>{margin}} | ", GUTTER),
            (" " * cell_len(before), ""),
            ("^" * max(1, cell_len(text)), style),
        ]
        if last and finding.suggestion is not None:
            underline.append((" " + printable(" ".join(finding.suggestion.split())), "green"))
        yield underline


def shaded(finding: Finding, margin: int, room: int) -> Iterator[Pieces]:
    """The sentence with each token shaded, above bars that say the same without colour."""
    levels = [0] * len(finding.sentence)
    for token in finding.token_scores:
        span = slice(token.start, token.end)
        levels[span] = [sum(token.score >= step for step in (0.02, 0.1, 0.3, 0.6))] * len(levels[span])
    start = 0
    while start < len(finding.sentence):
        end = start + room
        if end < len(finding.sentence):
            end = finding.sentence.rfind(" ", start, end) + 1 or end
        words, bars = ([(f"{'':>{margin}} {sign} ", GUTTER)] for sign in "= ")
        for char, level in zip(finding.sentence[start:end], levels[start:end], strict=True):
            lead = plain(words)[-len("##vso") :] if char == "[" else ""  # with that, it would be a command of CI
            shown = printable(lead + char)[len(lead) :]
            words.append((shown, SHADES[level]))
            bars.append((BARS[level] * cell_len(shown), "red"))
        yield from (words, bars)
        start = end


def describe(finding: Finding, width: int, explain: bool) -> Pieces:
    margin = len(str((shown := finding.cell or finding).line + shown.text.count("\n"))) + 1
    room = max(LEAST_ROOM, width - margin - 3)
    style = STYLES[finding.severity]
    title = [(location(finding), "bold"), (": ", ""), (label(finding), style), (f": {message(finding)}", "")]
    if finding.suggestion is not None and finding.token_scores:  # only a model gives those
        title.append((f" ({min(finding.score, 0.99):.0%})", "dim"))
    lines = [title, *source_lines(shown, margin, room, style), *(shaded(finding, margin, room) if explain else ())]
    return [piece for line in lines for piece in (*without_trailing_space(line), ("\n", ""))]
