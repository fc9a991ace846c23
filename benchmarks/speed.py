"""Time whole processes side by side: python -m benchmarks.speed DOCS [MORE_DOCS ...]

The first folder gets every case, and the others a run with an empty cache. Run nothing else meanwhile.
The output is Markdown.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gptad_lint.prose import formats

COMMAND = str(Path(sys.executable).with_name("gptad-lint"))
REPEATS = 5
EDITED_SENTENCES = 200
# A sentence with an error needs GPT-2, and not only the tagger.
CORRECT, WRONG = "The server closes idle connections after {} seconds.", "The server close it's {} idle connections."


class Run(NamedTuple):
    seconds: float
    gigabytes: float
    output: bytes


class Tree:
    """A scratch git repository of some copies of a folder, with a cache of its own."""

    def __init__(self, source: Path, scratch: Path, device: str, copies: int = 1) -> None:
        self.root, self.device = Path(tempfile.mkdtemp(dir=scratch)), device
        self.env = os.environ | {"GPTAD_CACHE_DIR": tempfile.mkdtemp(dir=scratch)}
        for copy in range(copies):
            shutil.copytree(source, self.root / f"docs{copy}", copy_function=shutil.copyfile)
        self.pages = sorted(path for path in self.root.rglob("*") if formats.is_page(path))
        self.run("git", "init", "--quiet")
        self.run("git", "add", ".")

    def run(self, *command: str, codes: tuple[int, ...] = (0, 1)) -> Run:
        with tempfile.TemporaryFile() as output:
            started = time.perf_counter()
            process = subprocess.Popen(command, cwd=self.root, env=self.env, stdout=output)
            _, status, usage = os.wait4(process.pid, 0)
            seconds, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
            if process.returncode not in codes:
                sys.exit(f"{command[0]} exited with {process.returncode}")
            output.seek(0)
            return Run(seconds, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024), output.read())

    def lint(self, *options: str) -> Run:
        return self.run(COMMAND, "--device", self.device, *options)

    def sentences(self) -> list[str]:
        files = json.loads(self.lint("--show-prose", "--format", "json").output)["files"]
        return [sentence["text"].replace("…", "X") for file in files for sentence in file["sentences"]]

    def after_adding(self, sentence: str) -> Run:
        with self.pages[0].open("a", encoding="utf-8") as page:
            page.write(f"\n{sentence}\n")
        return self.lint()


def row(case: str, seconds: float | None, result: str) -> None:
    print(f"| {case} | {'' if seconds is None else f'{seconds:.2f}'} | {result} |", flush=True)


def cold_row(case: str, run: Run, count: int, plain: float | None = None) -> None:
    against = f", {count / run.seconds / plain:.1f} times the plain loop" if plain else ""
    row(case, run.seconds, f"{count / run.seconds:.0f} sentences/s{against}; {run.gigabytes:.2f} GB")


def editing(tree: Tree, sentences: list[str]) -> Callable[[int], Run]:
    """Opens a long page in the language server. Gives a function that adds a wrong sentence, and awaits the answer."""
    command, uri = [COMMAND, "--lsp", "--device", tree.device], (tree.root / "open.md").as_uri()
    server = subprocess.Popen(command, cwd=tree.root, env=tree.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    page = "\n\n".join([each for each in sentences if each.endswith(".")][:EDITED_SENTENCES])

    def exchange(method: str, params: dict[str, object], awaited: bytes = b"", **more: int) -> Run:
        assert server.stdin and server.stdout
        started, answer = time.perf_counter(), b""
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        server.stdin.flush()
        while awaited not in answer:
            headers = [*iter(server.stdout.readline, b"\r\n")]
            answer = server.stdout.read(int(headers[0].split()[1]))
        return Run(time.perf_counter() - started, 0, answer)

    def edit(turn: int) -> Run:
        changes = [{"text": f"{page}\n\n{WRONG.format(turn + 100)}"}]
        params: dict[str, object] = {"textDocument": {"uri": uri, "version": turn + 2}, "contentChanges": changes}
        return exchange("textDocument/didChange", params, b"publishDiagnostics")

    exchange("initialize", {"capabilities": {}}, b"capabilities", id=1)
    exchange("initialized", {})
    opened = {"uri": uri, "languageId": "markdown", "version": 0, "text": page}
    exchange("textDocument/didOpen", {"textDocument": opened}, b"publishDiagnostics")
    edit(-1)  # loads the model
    return edit


def quick_cases(tree: Tree, sentences: list[str]) -> None:
    """In turns, so that a busy moment touches all the cases alike."""
    (tree.root / "empty").mkdir()
    cases = {
        '`python -c "import torch"`': lambda _: tree.run(sys.executable, "-c", "import torch"),
        "Nothing changed": lambda _: tree.lint(),
        "One correct sentence added": lambda turn: tree.after_adding(CORRECT.format(turn + 2)),
        "One wrong sentence added": lambda turn: tree.after_adding(WRONG.format(turn + 2)),
        "An edit in the language server": editing(tree, sentences),
        "`--help`": lambda _: tree.lint("--help"),
        "`--version`": lambda _: tree.lint("--version"),
        "No prose files": lambda _: tree.lint("empty"),
    }
    turns = [[case(turn).seconds for case in cases.values()] for turn in range(REPEATS)]
    medians = [statistics.median(times) for times in zip(*turns, strict=True)]
    for name, seconds in zip(cases, medians, strict=True):
        row(name, seconds, f"{seconds / medians[0]:.2f} of the import")


def all_cases(source: Path, scratch: Path, args: argparse.Namespace) -> None:
    tree = Tree(source, scratch, args.device)
    sentences, listing = tree.sentences(), scratch / "sentences.json"
    listing.write_text(json.dumps(sentences), "utf-8")
    count = len(sentences)
    marks = json.loads(subprocess.check_output([sys.executable, "-m", "benchmarks.yardsticks", listing, args.device]))
    row("Plain transformers loop", None, f"{marks['plain']:.1f} sentences/s, of {marks['tokens']:.1f} tokens each")
    tree.lint("--no-cache", str(tree.pages[0]))  # the first use converts the weights
    cold = tree.lint()
    cold_row(
        f"{source.name}, {count:,} sentences, empty cache ({marks['device']}, {marks['precision']})",
        cold,
        count,
        marks["plain"],
    )
    share = count / cold.seconds / marks["ceiling"]
    row(
        "Ceiling: the matrix products of 12 blocks",
        None,
        f"{marks['ceiling']:.0f} sentences/s; the cold rate is {share:.0%} of it",
    )
    if args.languagetool:
        peer = tree.run(args.languagetool, *map(str, tree.pages), codes=(0, 3))
        row(
            "LanguageTool",
            peer.seconds,
            f"{count / peer.seconds:.0f} sentences/s; we take {cold.seconds / peer.seconds:.2f} of its time",
        )
    quick_cases(tree, sentences)
    if args.fp32:
        cold_row("Empty cache, `--precision fp32`", tree.lint("--precision", "fp32"), count, marks["plain"])
    if args.tenfold:
        # With a cache, the copies' sentences would be scored only once.
        large = Tree(source, scratch, args.device, 10).lint("--no-cache")
        growth = f"{large.seconds / cold.seconds:.1f} times the time, "
        growth += f"{large.gigabytes / cold.gigabytes:.2f} times the memory"
        row("Ten copies, `--no-cache`", large.seconds, growth)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("docs", nargs="+", type=Path)
    parser.add_argument("--device", default="auto")
    parser.add_argument("--languagetool", metavar="PATH", help="the ltex-cli-plus program, to time beside ours")
    parser.add_argument("--fp32", action="store_true", help="also time a cold run in fp32")
    parser.add_argument("--tenfold", action="store_true", help="also time ten copies of the docs")
    args = parser.parse_args()
    print("| Case | Seconds | Result |\n|---|--:|---|")
    with tempfile.TemporaryDirectory() as scratch:
        all_cases(args.docs[0], Path(scratch), args)
        for source in args.docs[1:]:
            tree = Tree(source, Path(scratch), args.device)
            count = len(tree.sentences())
            cold_row(f"{source.name}, {count:,} sentences, empty cache", tree.lint(), count)


if __name__ == "__main__":
    main()
