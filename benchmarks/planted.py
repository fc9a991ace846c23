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
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from pygments import lexers, token

from gptad_lint.core.files import MODEL_DATA
from gptad_lint.prose import formats

SHORTEST_SLIP = 9  # letters; a shorter one may be taken for a name
# Group 1 is a word with three plain ones on either side.
IN_A_RUN = re.compile(r"(?<!\S)(?:[A-Za-z][a-z]*,? ){3}([a-z]{3,})(?: [a-z]+){3}")
LARGEST = 200_000  # bytes. A larger file takes longer, and still gets only one misspelling.
FENCED = re.compile(r"^[ \t]*(```|----$)(?s:.*?)^[ \t]*\1", re.MULTILINE)  # in pages, these are plainly not prose
# A licence is most of the prose in many source files, and a page that a tool wrote is listed as skipped.
LICENCE_HEADER = re.compile(r"(?s).{0,2500}(?:Copyright|LICENSE|License|WARRANTY|DAMAGE)[^\n]*")
GENERATOR = '<meta name="generator"'
CODE_CELL = re.compile(r'^ {3}"cell_type": "code"(?s:.*?)^ {2}\}', re.MULTILINE)


class Plant(NamedTuple):
    origin: Path
    name: str
    before: str
    after: str
    line: int
    slip: str


def stretches(path: Path, text: str) -> list[tuple[int, int]]:
    """Where in a file a writer may have put prose."""
    if (form := formats.for_text(path)).module == "code":
        tokens = lexers.get_lexer_for_filename(f"a{form.suffixes[0]}").get_tokens_unprocessed(text)
        first = header.end() if (header := LICENCE_HEADER.match(text)) else 0
        remarks = ((at, part) for at, kind, part in tokens if kind in token.Comment or kind in token.String.Doc)
        return [(max(first, at), at + len(part)) for at, part in remarks]
    code = (CODE_CELL if path.suffix == ".ipynb" else FENCED).finditer(text)
    edges = [0, *(edge for match in code for edge in match.span()), len(text)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def plant(path: Path, slip: str, rng: random.Random) -> Plant | None:
    try:
        text = path.read_text("utf-8")
    except (UnicodeError, OSError):
        return None
    places = [match.span(1) for span in stretches(path, text) for match in IN_A_RUN.finditer(text, *span)]
    if not places or slip in text or GENERATOR in text:
        return None
    start, end = rng.choice(places)
    name = f"{rng.getrandbits(48):x}/{path.name}"
    return Plant(path, name, text, text[:start] + slip + text[end:], text.count("\n", 0, start) + 1, slip)


def choose(folders: list[Path], count: int, rng: random.Random) -> list[Plant]:
    """From each format in turn, until it has no more files."""
    by_format = defaultdict(list)
    for path in sorted(path for folder in folders for path in folder.rglob("*")):
        if (form := formats.for_file(path)) and path.is_file() and path.stat().st_size <= LARGEST:
            by_format[form.suffixes].append(path)
    for paths in by_format.values():
        rng.shuffle(paths)

    # Many different ones, since a word that every file has would be the project's own.
    known = (line.split()[0] for line in (MODEL_DATA / "misspellings.txt").read_text("utf-8").splitlines())
    slips = [slip for slip in known if len(slip) >= SHORTEST_SLIP]

    def plants_in(paths: list[Path]) -> Iterator[Plant]:
        return filter(None, (plant(path, rng.choice(slips), rng) for path in paths))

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
    return run(), run("--show-prose")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--files", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    plants = choose(args.folders, args.files, random.Random(args.seed))
    with tempfile.TemporaryDirectory() as folder:
        report, prose = lint(plants, Path(folder))
    found = {(each["path"], word) for each in report["findings"] for word in each["text"].split()}
    named = {each["path"]: each["reason"] for each in report["skipped"] + report["unchecked"]}
    read = {file["path"]: " ".join(each["text"] for each in file["sentences"]) for file in prose["files"]}
    tally: Counter[str] = Counter()
    for each in plants:
        if each.name in named:
            tally["named in the report"] += 1
            print(f"{each.origin}: {named[each.name]}")
        elif each.slip in read.get(each.name, ""):
            tally["found" if (each.name, each.slip) in found else "read, but not flagged"] += 1
        else:
            tally["not read"] += 1
            print(f"{each.origin}:{each.line}: {each.slip}")
            for line in each.after.split("\n")[max(0, each.line - 2) : each.line]:
                start = max(0, line.find(each.slip) - 70)
                print("   |", line[start : start + 120])
    print(f"{len(plants)} files:", dict(Counter(each.origin.suffix.lower() for each in plants)))
    print(dict(tally))


if __name__ == "__main__":
    main()
