"""Ask at the terminal what to do with a finding."""

import sys

from gptad_lint.core.findings import Finding
from gptad_lint.lint.review import Answer
from gptad_lint.report.drawing import describe
from gptad_lint.report.terminal import make_console

KEYS = {"apply": "[y] apply", "skip": "[n] skip", "accept": "[a] accept as it is", "quit": "[q] quit"}
ANSWERS = {"y": "apply", "yes": "apply", "n": "skip", "no": "skip", "s": "skip", "": "skip", "a": "accept", "q": "quit"}


def ask(finding: Finding, allowed: list[Answer]) -> Answer:
    console = make_console(stderr=True)
    console.print(describe(finding, console.width, explain=False))
    if finding.pinned and finding.suggestion:
        console.print("A link, an anchor or a table's layout depends on this text, so edit it yourself.")
    while True:
        print(f"{', '.join(KEYS[answer] for answer in allowed)}: ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        typed = line.strip().lower() if line else "quit"
        for answer in allowed:
            if answer == ANSWERS.get(typed, typed):
                print(file=sys.stderr)
                return answer
