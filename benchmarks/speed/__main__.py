"""Time whole processes side by side: python -m benchmarks.speed [DOCS ...] [--project REPOSITORY]

Run nothing else meanwhile. The output is Markdown.
"""

import argparse
import json
import tempfile
from itertools import chain
from pathlib import Path

from benchmarks.speed import cold, quick
from benchmarks.speed.tree import Tree, middle_of, row


def of_docs(folder: Path, scratch: Path, args: argparse.Namespace) -> None:
    tree, listing = Tree(scratch, args.device).copy(folder), scratch / "sentences.json"
    by_page = tree.sentences()
    listing.write_text(json.dumps(by_page), "utf-8")
    sentences, page = list(chain.from_iterable(by_page)), str(tree.usual_page())
    tree.lint("--no-cache", str(tree.pages()[-1]))  # the first use converts the weights
    first = cold.first_run(folder.name, len(sentences), middle_of(tree.lint_afresh))
    if args.harper:
        cold.against_harper(tree, args.harper, listing, first)
    if args.languagetool:
        cold.against_languagetool(tree, args.languagetool, first)
    if args.yardsticks:
        cold.against_yardsticks(tree, listing, len(sentences) / first.seconds)
    cold.one_thread(tree, first)
    if args.py_spy:
        cold.lock_share(tree, args.py_spy, scratch / "samples.txt")
    if args.detectors:
        cold.other_detectors(tree, first)
    if args.fp32:
        cold.variant(tree, first, "--precision", "fp32")
    if args.tenfold:
        cold.tenfold(Tree(scratch, args.device).copy(folder, 10), first)
    cold.first_run("One page", len(tree.sentences(page)[0]), tree.lint("--no-cache", page))
    cold.evaluation(tree)
    quick.time_all(tree, sentences)


def of_project(repository: Path, scratch: Path, device: str) -> None:
    tree = Tree(scratch, device).clone(repository)
    sentences = list(chain.from_iterable(tree.sentences("--code")))
    cold.first_run(f"{repository.name} with `--code`", len(sentences), tree.lint("--code"))
    cold.parsing(tree)
    history = tree.lint("--eval", "--history")
    row("`--eval --history`", history.seconds, f"{history.megabytes:.0f} MB")
    quick.time_all(tree, sentences)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument("docs", nargs="*", type=Path, help="folders of pages")
    parser.add_argument("--project", type=Path, metavar="REPOSITORY", help="a clone, to time with its code and history")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--harper", type=Path, metavar="FOLDER", help="where npm has installed harper.js")
    parser.add_argument("--languagetool", metavar="PROGRAM", help="ltex-cli-plus")
    parser.add_argument("--py-spy", metavar="PROGRAM", help="to measure how long the interpreter's lock is held")
    parser.add_argument("--yardsticks", action="store_true", help="time a plain loop, and the matrix products alone")
    parser.add_argument("--detectors", action="store_true", help="time each other detector, and the deep profile")
    parser.add_argument("--fp32", action="store_true", help="time a cold run in fp32")
    parser.add_argument("--tenfold", action="store_true", help="time ten copies of the docs")
    args = parser.parse_args()
    if not (args.docs or args.project):
        parser.error("give a folder of pages, or --project")
    print("| Case | Seconds | Result |\n|---|--:|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for folder in args.docs:
            of_docs(folder, Path(scratch), args)
        if args.project:
            of_project(args.project, Path(scratch), args.device)


if __name__ == "__main__":
    main()
