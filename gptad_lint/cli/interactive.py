"""Ask at the terminal what to do with a finding."""

import sys

from rich.text import Text

from gptad_lint.core.findings import Finding
from gptad_lint.lint.review import Action, Answer
from gptad_lint.report.drawing import describe
from gptad_lint.report.terminal import make_console

KEYS: dict[Action, tuple[str, str]] = {
    "apply": ("y", "apply"),
    "replace": ("r", "type another"),
    "skip": ("n", "skip"),
    "accept": ("a", "accept as it is"),
    "add word": ("w", "add to the project's words"),
    "quit": ("q", "quit"),
}
ALIASES = {"yes": "y", "no": "n", "s": "n", "": "n"}


def read_line(prompt: str) -> str | None:
    print(prompt, end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline() if sys.stdin else ""
    return line.strip() if line else None


def ask(finding: Finding, allowed: list[Action]) -> Answer:
    console = make_console(stderr=True)
    console.print(Text.assemble(*describe(finding, console.width, explain=False)), end="")
    if finding.pinned and finding.suggestion:
        console.print("A link, an anchor or a table's layout depends on this text, so edit it yourself.")
    menu = ", ".join("[{}] {}".format(*KEYS[action]) for action in allowed)
    while (line := read_line(f"{menu} (add ! for every such place): ")) is not None:
        typed = line.lower().removesuffix("!").strip()
        for action in (each for each in allowed if ALIASES.get(typed, typed) in (each, KEYS[each][0])):
            replacement = read_line("Replace it with: ") if action == "replace" else ""
            if replacement or action != "replace":
                print(file=sys.stderr)
                return Answer(action, replacement or "", line.endswith("!"))
    return Answer("quit")
