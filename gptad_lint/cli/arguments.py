"""The command line."""

import argparse
import glob
import os
import re
import sys
from typing import NoReturn

from gptad_lint import __version__
from gptad_lint.core.errors import LintError
from gptad_lint.core.profile import DEFAULT_MODEL, OBJECTIVES
from gptad_lint.core.rules import SELECTORS
from gptad_lint.detectors import DETECTORS
from gptad_lint.model.protocol import PRECISIONS
from gptad_lint.prose import formats
from gptad_lint.report import REPORTS

DESCRIPTION = "Proofread a project's pages, notebooks, docstrings and comments."
EPILOG = "Exit codes: 0 no errors; 1 errors were found; 2 the run could not do all its job."
MEASURING = ("eval", "tune")
LINTING_ONLY = (
    "staged",
    "since",
    "commit_msg",
    "explain",
    "report_unused_comments",
    "strict",
    "hook",
    "warn_threshold",
)
FOR_A_PROJECT = ("exclude", "disable", "enable")  # a corpus has no files or settings, and a history has
MISTAKES_SHOWN = 20  # a screenful
MOST_FIXES = 500  # they measure recall to within about four points
# Each option, and those of which it needs one.
NEEDS = {
    "interactive": ("fix",), "tune": ("output",), "output": ("tune",), "tune_on": ("eval",), "plot": MEASURING,
    "mistakes": MEASURING, "false_alarms": ("tune", "tune_on"), "objective": ("tune", "tune_on"),
    "unsafe_fixes": ("fix", "diff"), "history": MEASURING, "max_fixes": ("history",),
}  # fmt: skip
CLASHES = {
    "interactive": ("diff", "unsafe_fixes"),
    "diff": ("accept_existing", "show_prose", *MEASURING),
    "accept_existing": ("staged", "since", "commit_msg"),
    "commit_msg": ("staged", "since"),
    "lsp": ("staged", "since", "commit_msg", "diff"),
    "statistics": ("diff", "show_prose", "lsp", *MEASURING),
    "false_alarms": ("objective",),
    **dict.fromkeys(MEASURING, LINTING_ONLY),
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise LintError(f"{message} (see --help)")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number of 1 or more')
    return int(text)


def rate(text: str) -> float:
    value = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if not 0 <= value < 1:
        raise argparse.ArgumentTypeError(f'"{text}" is not a rate such as 0.005 or 0.5%')
    return value


def rules(text: str) -> list[str]:
    names = [name.strip() for name in text.lower().split(",")]
    if unknown := [name for name in names if name not in SELECTORS]:
        raise argparse.ArgumentTypeError(f'there is no rule "{unknown[0]}"; choose from {", ".join(SELECTORS)}')
    return names


def build() -> Parser:
    parser = Parser(prog="gptad-lint", usage="%(prog)s [options] [PATH ...]", description=DESCRIPTION, epilog=EPILOG)
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help='files and folders (default "."), or "-" for standard input'
    )
    parser.add_argument("--version", action="version", version=f"gptad-lint {__version__}")

    group = parser.add_argument_group("what to do, instead of reporting findings")
    add = group.add_mutually_exclusive_group().add_argument
    add("--fix", action="store_true", help="apply the suggestions that are safe")
    add("--accept-existing", action="store_true", help="record today's findings, so that only new ones fail")
    add("--show-prose", action="store_true", help="print the sentences that would be checked")
    add("--lsp", action="store_true", help="serve the Language Server Protocol on standard input and output")
    add("--eval", action="store_true", help="measure detectors on the labelled corpora in PATH")
    add("--tune", action="store_true", help="search for thresholds on the corpora in PATH, and write a profile")
    group.add_argument("--diff", action="store_true", help="print the patch that --fix would apply, and write nothing")
    group.add_argument("--unsafe-fixes", action="store_true", help="with --fix: apply every suggestion, for review")
    group.add_argument("--interactive", action="store_true", help="with --fix: apply, skip or accept each finding")

    group = parser.add_argument_group("what to check")
    add = group.add_mutually_exclusive_group().add_argument
    add("--staged", action="store_true", help="only sentences that touch staged lines")
    add("--since", metavar="REF", help="only sentences that touch lines changed since REF")
    add = group.add_argument
    add("--code", action="store_true", help="also check docstrings and comments in source files, and HTML")
    add("--config", metavar="FILE", help="use these settings for every file")
    add("--commit-msg", action="store_true", help="read each PATH as a commit message")
    add(
        "--stdin-filename",
        metavar="NAME",
        help=f"the name, and so the format, of standard input (default {formats.UNNAMED})",
    )
    add("--exclude", action="append", default=[], metavar="PATTERN", help="leave out files, as in .gitignore")
    add(
        "--disable",
        action="extend",
        type=rules,
        default=[],
        metavar="RULES",
        help=f"switch off any of {', '.join(SELECTORS)}",
    )
    add(
        "--enable",
        action="extend",
        type=rules,
        default=[],
        metavar="RULES",
        help="switch on rules that the settings switch off",
    )

    add = parser.add_argument_group("the report").add_argument
    add("--format", type=str.lower, choices=REPORTS, default=next(iter(REPORTS)))
    add("--explain", action="store_true", help="show each flagged sentence with its tokens shaded by score")
    add("--statistics", action="store_true", help="add counts by rule, and the words that are flagged most often")
    add("--strict", action="store_true", help="warnings fail the run too")
    add("--hook", action="store_true", help="show warnings only on staged lines, and say nothing of a clean run")
    add("--exit-zero", action="store_true", help="findings do not fail the run; a file left unchecked still does")
    add("--show-accepted", action="store_true", help="report accepted findings too")
    add("--report-unused-comments", action="store_true", help="report comments that no longer silence anything")

    add = parser.add_argument_group("the detector").add_argument
    add("--profile", metavar="NAME", help="default, quiet, thorough, deep, a detector's name, or a TOML file")
    add(
        "--detector",
        type=str.lower,
        choices=(*DETECTORS, "all"),
        metavar="NAME",
        help=f"{', '.join(DETECTORS)}; or all, with --eval",
    )
    add("--threshold", type=float, metavar="N", help="the least confidence that makes a finding, from 0 to 1")
    add("--warn-threshold", type=float, metavar="N", help="from there up to the threshold, a finding is a warning")
    add("--model", metavar="ID", help=f"a Hugging Face id or a folder (default {DEFAULT_MODEL.name})")
    add("--device", help="auto (CUDA, or else the CPU), cpu, cuda, cuda:N or mps")
    add(
        "--precision",
        choices=PRECISIONS,
        default="auto",
        help="default: int8 on a CPU, fp16 on a GPU",
    )
    add("--threads", type=positive, metavar="N", help="CPU threads (default: all cores, within a container's quota)")
    add("--no-cache", action="store_true", help="neither read nor write cached results")

    add = parser.add_argument_group("with --eval or --tune").add_argument
    add("--history", action="store_true", help="use the one-word fixes in this repository's history, under PATH")
    add("--max-fixes", type=positive, metavar="N", help=f"with --history: take the latest N (default {MOST_FIXES})")
    add(
        "--tune-on", type=positive, metavar="N", help="tune on each corpus's first N sentences, and measure on the rest"
    )
    add("--false-alarms", type=rate, metavar="RATE", help="tune for this false-alarm rate, such as 0.5%%")
    add("--objective", choices=OBJECTIVES, help="tune for this, instead of the profile's choice")
    add("--output", metavar="FILE", help="where --tune writes the profile")
    add("--plot", metavar="FILE", help="draw ROC and precision-recall curves")
    add(
        "--mistakes",
        type=positive,
        nargs="?",
        const=MISTAKES_SHOWN,
        metavar="N",
        help=f"list the N worst false alarms and misses (default {MISTAKES_SHOWN})",
    )
    add("--annotator", type=int, default=0, metavar="N", help="whose labels to take from an M2 file (default 0)")
    return parser


def is_dashed_page(word: str) -> bool:
    return bool(re.match(r"(?i)-(?!-[a-z-]+=)", word)) and word.lower().endswith(tuple(formats.BY_SUFFIX))


def expanded(path: str) -> list[str]:
    """The shells of Windows leave wildcards to the program. One that matches nothing is reported as missing."""
    if sys.platform != "win32" or os.path.lexists(path):
        return [path]
    return sorted(glob.glob(path, recursive=True)) or [path]


def parse(argv: list[str]) -> argparse.Namespace:
    parser = build()
    parser.allow_abbrev = False
    # pre-commit puts file names straight after the options, with no "--", and a name can start with a dash.
    split = argv.index("--") if "--" in argv else len(argv)
    words = [f"./{word}" if is_dashed_page(word) else word for word in argv[:split]]
    args = parser.parse_intermixed_args(words)
    args.paths = [found for path in (*args.paths, *argv[split + 1 :]) for found in expanded(path)]

    def given(name: str) -> bool:
        return getattr(args, name) is not False and getattr(args, name) not in (None, [])

    def flag(name: str) -> str:
        return "--" + name.replace("_", "-")

    for name in filter(given, NEEDS):
        if not any(map(given, NEEDS[name])):
            parser.error(f"{flag(name)} needs {' or '.join(map(flag, NEEDS[name]))}")
    clashes = CLASHES if args.history else CLASHES | dict.fromkeys(MEASURING, LINTING_ONLY + FOR_A_PROJECT)
    for name in filter(given, clashes):
        for other in filter(given, clashes[name]):
            parser.error(f"{flag(name)} cannot be used with {flag(other)}")
    if "-" in args.paths and (args.staged or args.since or args.accept_existing or (args.fix and not args.diff)):
        parser.error("standard input cannot be used with --staged, --since, --accept-existing, or --fix without --diff")
    if args.since == "":
        parser.error("--since needs a commit, and was given an empty string")
    if args.detector == "all" and not args.eval:
        parser.error("--detector all needs --eval")
    if (args.eval or args.tune or args.show_prose) and not REPORTS[args.format].tables:
        parser.error(f"--format {args.format} is only for findings")
    if not args.paths and ((args.tune and not args.history) or args.commit_msg):
        parser.error(f"{flag('tune' if args.tune else 'commit_msg')} needs a file")
    if not (args.paths or args.eval or args.history or args.staged):
        args.paths = ["."]
    return args
