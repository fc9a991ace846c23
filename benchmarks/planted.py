"""Plant a misspelling in each of many real files, and list those that the linter did not read.

    python -m benchmarks.planted FOLDER... [--files 2000] [--seed 0]

The place is chosen without our parsers: a word in a run of plain words, which in source code must be inside what
Pygments takes for a comment or a docstring. So some places are samples, licences or hidden comments, which are rightly
not read. Someone has to read the list to tell those from prose that was dropped.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from pygments import lexers, token

from gptad_lint.prose import formats

MISSPELLING = "definately"
# Group 1 is a word with three plain ones on either side.
IN_A_RUN = re.compile(r"(?<!\S)(?:[A-Za-z][a-z]*,? ){3}([a-z]{3,})(?: [a-z]+){3}")
LARGEST = 200_000  # bytes. A larger file takes longer, and still gets only one misspelling.
FENCED = re.compile(r"^[ \t]*(```|----$)(?s:.*?)^[ \t]*\1", re.MULTILINE)  # in pages, these are plainly not prose
CODE_CELL = re.compile(r'^ {3}"cell_type": "code"(?s:.*?)^ {2}\}', re.MULTILINE)


class Plant(NamedTuple):
    origin: Path
    name: str
    before: str
    after: str
    line: int


def stretches(path: Path, text: str) -> list[tuple[int, int]]:
    """Where in a file a writer may have put prose."""
    if formats.for_text(path).module == "code":
        tokens = lexers.get_lexer_for_filename(path.name).get_tokens_unprocessed(text)
        return [(at, at + len(part)) for at, kind, part in tokens if kind in token.Comment or kind in token.String.Doc]
    code = (CODE_CELL if path.suffix == ".ipynb" else FENCED).finditer(text)
    edges = [0, *(edge for match in code for edge in match.span()), len(text)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def plant(path: Path, name: str, rng: random.Random) -> Plant | None:
    try:
        text = path.read_text("utf-8")
    except (UnicodeError, OSError):
        return None
    places = [match.span(1) for span in stretches(path, text) for match in IN_A_RUN.finditer(text, *span)]
    if not places or MISSPELLING in text:
        return None
    start, end = rng.choice(places)
    return Plant(path, name, text, text[:start] + MISSPELLING + text[end:], text.count("\n", 0, start) + 1)


def choose(folders: list[Path], count: int, rng: random.Random) -> list[Plant]:
    """From each format in turn, until it has no more files."""
    by_format = defaultdict(list)
    for path in sorted(path for folder in folders for path in folder.rglob("*")):
        if (form := formats.for_file(path)) and path.is_file() and path.stat().st_size <= LARGEST:
            by_format[form.suffixes].append(path)
    for paths in by_format.values():
        rng.shuffle(paths)

    def plants_in(paths: list[Path]) -> Any:
        return filter(None, (plant(path, f"{rng.getrandbits(48):x}/{path.name}", rng) for path in paths))

    chosen: list[Plant] = []
    for one_of_each in zip_longest(*map(plants_in, by_format.values())):
        chosen += filter(None, one_of_each)
        if len(chosen) >= count:
            break
    return chosen[:count]


def lint(plants: list[Plant], folder: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """The report and the prose of the changed sentences."""

    def git(*arguments: str) -> None:
        subprocess.run(
            ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments], cwd=folder, check=True
        )

    def run(*options: str) -> dict[str, Any]:
        command = [sys.executable, "-m", "gptad_lint", "--code", "--since=HEAD", "--format=json", *options]
        return json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)

    for each in plants:
        (folder / each.name).parent.mkdir()
        (folder / each.name).write_text(each.before, "utf-8")
    git("init", "--quiet")
    git("add", "--force", ".")
    git("commit", "--quiet", "--message", "Add the files")
    for each in plants:
        (folder / each.name).write_text(each.after, "utf-8")
    # With no slack for a word that the project uses, since here every file does.
    return run("--threshold=0.2"), run("--show-prose")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--files", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    plants = choose(args.folders, args.files, random.Random(args.seed))
    with tempfile.TemporaryDirectory() as folder:
        report, prose = lint(plants, Path(folder))
    found = {each["path"] for each in report["findings"] if MISSPELLING in each["text"]}
    named = {each["path"]: each["reason"] for each in report["skipped"] + report["unchecked"]}
    read = {file["path"] for file in prose["files"] if any(MISSPELLING in each["text"] for each in file["sentences"])}
    tally: Counter[str] = Counter()
    for each in plants:
        fate = "found" if each.name in found else "read, not flagged" if each.name in read else "not read"
        tally["named in the report" if each.name in named else fate] += 1
        if fate == "not read":
            print(f"\n{each.origin}:{each.line}", named.get(each.name, ""))
            for line in each.after.split("\n")[max(0, each.line - 3) : each.line]:
                at = max(0, line.find(MISSPELLING) - 80)
                print("   ", line[at : at + 140])
    print(
        f"\n{len(plants)} files:", dict(Counter(each.origin.suffix.lower() for each in plants)), dict(tally), sep="\n"
    )


if __name__ == "__main__":
    main()
