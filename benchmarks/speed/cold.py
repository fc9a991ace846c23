"""Runs with an empty cache, and what they are held against."""

import json
import subprocess
import sys
from pathlib import Path

from benchmarks.peers import HARPER
from benchmarks.speed.tree import COMMAND, Run, Tree, middle_of, row
from gptad_lint.core.files import DATA
from gptad_lint.detectors import DETECTORS
from gptad_lint.model import machine

SAMPLES_A_SECOND = 100  # py-spy's default, at which it keeps up


def first_run(case: str, count: int, run: Run) -> Run:
    row(
        f"{case}, {count:,} sentences, empty cache",
        run.seconds,
        f"{count / run.seconds:.0f} sentences/s; {run.megabytes:.0f} MB",
    )
    return run


def against_yardsticks(tree: Tree, listing: Path, rate: float) -> None:
    command = [sys.executable, "-m", "benchmarks.speed.yardsticks", str(listing), tree.device]
    marks = json.loads(subprocess.check_output(command))
    plain, ceiling = marks["plain"], marks["ceiling"]
    row("Plain transformers loop", None, f"{plain:.1f} sentences/s; we are {rate / plain:.0f} times as fast")
    row(
        f"Ceiling: the matrix products of 12 blocks ({marks['device']}, {marks['precision']})",
        None,
        f"{ceiling:.0f} sentences/s, of {marks['tokens']:.1f} tokens each; we reach {rate / ceiling:.0%} of it",
    )


def against_peer(name: str, peer: Run, cold: Run) -> None:
    row(name, peer.seconds, f"We take {cold.seconds / peer.seconds:.2f} of its time")


def against_harper(tree: Tree, folder: Path, listing: Path, cold: Run) -> None:
    command = "node", str(HARPER), str(folder.resolve()), str(listing), "plaintext"
    against_peer("`harper.js`", middle_of(lambda: tree.run(*command, codes=(0,))), cold)


def against_languagetool(tree: Tree, program: str, cold: Run) -> None:
    against_peer("LanguageTool", tree.run(program, *map(str, tree.pages()), codes=(0, 3)), cold)


def one_thread(tree: Tree, cold: Run) -> None:
    seconds = middle_of(lambda: tree.lint_afresh("--threads", "1")).seconds
    row("`--threads 1`", seconds, f"{machine.cores()} cores are {seconds / cold.seconds:.2f} times as fast")


def parsing(tree: Tree) -> None:
    shared, alone = (tree.lint("--show-prose", "--code", *options).seconds for options in ((), ("--threads", "1")))
    row("`--show-prose`, which only parses", shared, f"{machine.cores()} cores are {alone / shared:.2f} times as fast")


def lock_share(tree: Tree, py_spy: str, samples: Path) -> None:
    """py-spy keeps only the samples in which some thread holds the interpreter's lock."""
    record = ("record", "--gil", "--nonblocking", "--format", "raw", "--rate", str(SAMPLES_A_SECOND))
    lint = (COMMAND, "--device", tree.device, "--no-cache", "--threads", "1")
    seconds = tree.run(py_spy, *record, "--output", str(samples), "--", *lint).seconds
    held = sum(int(line.rpartition(" ")[2]) for line in samples.read_text("utf-8").splitlines()) / SAMPLES_A_SECOND
    row("The same, while it holds the interpreter's lock", held, f"{held / seconds:.0%} of the run")


def variant(tree: Tree, cold: Run, *options: str) -> None:
    run = tree.lint("--no-cache", *options)
    result = f"{run.seconds / cold.seconds:.1f} times the default's time; {run.megabytes:.0f} MB"
    row(f"`{' '.join(options)}`", run.seconds, result)


def other_detectors(tree: Tree, cold: Run) -> None:
    for name in (name for name, detector in DETECTORS.items() if detector.PROFILE != "default"):
        variant(tree, cold, "--detector", name)
    variant(tree, cold, "--profile", "deep")


def evaluation(tree: Tree) -> None:
    run = tree.lint("--no-cache", "--eval", str(DATA / "sample.jsonl"))
    row("`--eval` on the sample corpus", run.seconds, f"{run.megabytes:.0f} MB")


def tenfold(tree: Tree, cold: Run) -> None:
    """With a cache, the copies' sentences would be scored only once."""
    run = tree.lint("--no-cache")
    result = f"{run.seconds / cold.seconds:.1f} times the time, {run.megabytes / cold.megabytes:.2f} times the memory"
    row("Ten copies, `--no-cache`", run.seconds, result)
