"""What people wait for many times a day: a commit, an edit, and a run with nothing new."""

import itertools
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from unittest import mock

from benchmarks.speed.tree import COMMAND, Tree, row
from gptad_lint import Session

REPEATS = 5
EDITED_SENTENCES = 200
NUMBERS = itertools.count(2)  # so that no cache has met a sentence
Case = Callable[[int], float]  # from its turn to its seconds


def correct_sentence() -> str:
    return f"The server closes idle connections after {next(NUMBERS)} seconds."


def wrong_sentence() -> str:
    """It needs GPT-2, and not only the tagger."""
    return f"The server close it's {next(NUMBERS)} idle connections."


def misspelled_sentence() -> str:
    return f"You will recieve a message after {next(NUMBERS)} seconds."


def editing(tree: Tree, page: str, exits: ExitStack) -> Case:
    """Opens a long page in the language server. Gives a function that adds a wrong sentence, and awaits the answer."""
    command, uri = [COMMAND, "--lsp", "--device", tree.device], (tree.root / "open.md").as_uri()
    server = subprocess.Popen(command, cwd=tree.root, env=tree.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    exits.enter_context(server)

    def exchange(method: str, params: dict[str, object], awaited: bytes = b"", **more: int) -> float:
        assert server.stdin and server.stdout
        started, answer = time.perf_counter(), b""
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        server.stdin.flush()
        while awaited not in answer:
            headers = [*iter(server.stdout.readline, b"\r\n")]
            answer = server.stdout.read(int(headers[0].split()[1]))
        return time.perf_counter() - started

    def edit(turn: int) -> float:
        changes = [{"text": f"{page}\n\n{wrong_sentence()}"}]
        params: dict[str, object] = {"textDocument": {"uri": uri, "version": turn + 2}, "contentChanges": changes}
        return exchange("textDocument/didChange", params, b"publishDiagnostics")

    exchange("initialize", {"capabilities": {}}, b"capabilities", id=1)
    exchange("initialized", {})
    opened = {"uri": uri, "languageId": "markdown", "version": 0, "text": page}
    exchange("textDocument/didOpen", {"textDocument": opened}, b"publishDiagnostics")
    edit(-1)  # loads the model
    return edit


def calling(tree: Tree, page: str, exits: ExitStack) -> Case:
    """The same edit, through `Session`."""
    exits.enter_context(mock.patch.dict(os.environ, tree.env))
    session = Session(device=tree.device)

    def edit(_: int) -> float:
        started = time.perf_counter()
        session.check_text(f"{page}\n\n{wrong_sentence()}", tree.root / "open.md")
        return time.perf_counter() - started

    edit(-1)  # loads the model
    return edit


def commands(tree: Tree) -> dict[str, Case]:
    page = tree.usual_page()
    (tree.root / "empty").mkdir()

    def unchanged(options: tuple[str, ...], _: int) -> float:
        tree.lint(*options)  # another case has changed the page
        return tree.lint(*options).seconds

    def adding(sentence: Callable[[], str], options: tuple[str, ...], _: int) -> float:
        with page.open("a", encoding="utf-8") as file:
            file.write(f"\n{sentence()}\n")
        tree.git("add", str(page))
        seconds = tree.lint(*options).seconds
        tree.git("commit", "--quiet", "--all", "--message", "Add a sentence")
        return seconds

    return {
        "Nothing changed": partial(unchanged, ()),
        "The same with `--diff`": partial(unchanged, ("--diff",)),
        "One correct sentence added": partial(adding, correct_sentence, ()),
        "One wrong sentence added": partial(adding, wrong_sentence, ()),
        "The same with `--staged`": partial(adding, wrong_sentence, ("--staged",)),
        "The same through the hook": partial(adding, wrong_sentence, ("--hook", str(page))),
        "One misspelling added, and `--fix` on its page": partial(adding, misspelled_sentence, ("--fix", str(page))),
        "`--version`": partial(unchanged, ("--version",)),
        "No prose files": partial(unchanged, ("empty",)),
    }


def time_all(tree: Tree, sentences: list[str]) -> None:
    """In turns, so that a busy moment touches all the cases alike. The tree's cache is full."""
    page = "\n\n".join([each for each in sentences if each.endswith(".")][:EDITED_SENTENCES])
    with ExitStack() as exits:
        cases: dict[str, Case] = {
            '`python -c "import torch"`': lambda _: tree.run(sys.executable, "-c", "import torch").seconds,
            **commands(tree),
            "An edit in the language server": editing(tree, page, exits),
            "The same through `Session`": calling(tree, page, exits),
        }
        turns = [[case(turn) for case in cases.values()] for turn in range(REPEATS)]
    medians = [statistics.median(times) for times in zip(*turns, strict=True)]
    for name, seconds in zip(cases, medians, strict=True):
        row(name, seconds, f"{seconds / medians[0]:.2f} of the import")
