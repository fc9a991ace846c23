"""Keep users' text as text in a terminal or a CI log."""

import json
import os
import re
import sys
from typing import TYPE_CHECKING

from gptad_lint.core.text import PLACEHOLDER

if TYPE_CHECKING:
    from rich.console import Console

# Control codes, line separators, overrides of writing direction, and the bytes of a name that is not UTF-8.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# GitHub and Azure read these as commands anywhere in a line.
CI_COMMAND = re.compile(r"(##(?:vso)?)\[")


def printable(text: str) -> str:
    escaped = UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\t", "    "))
    return CI_COMMAND.sub(r"\1\\[", escaped).replace(PLACEHOLDER, "…")


def printable_path(path: str) -> str:
    """For the start of a line, where GitHub reads `::` as a command."""
    return "./" * path.lstrip().startswith("::") + printable(path)


def may_be_a_terminal() -> bool:
    """Of standard output. rich has the last word, and these variables can make it take a pipe for one."""
    return sys.stdout.isatty() or "FORCE_COLOR" in os.environ or "TTY_COMPATIBLE" in os.environ


def make_console(stderr: bool = False) -> "Console":
    from rich.console import Console

    class Quiet(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # rich would exit with 1, which here means findings

    return Quiet(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def print_json(value: object) -> None:
    print(CI_COMMAND.sub(r"\1\\u005b", json.dumps(value, indent=2, allow_nan=False)))
