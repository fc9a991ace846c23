"""That the benchmarks run, and count rightly. No time is asserted."""

import sys

from tests.conftest import DOUBLED, GOOD, ROOT, TYPO, TYPO_FIXED
from training.data import rows


def benchmark(project, name, *arguments):
    result = project.call(sys.executable, "-m", f"benchmarks.{name}", *arguments, env={"PYTHONPATH": str(ROOT)})
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_accuracy_counts_what_is_caught_and_what_is_not(repo):
    def pair(bad, old, new, kind):
        edit = {"start": bad.index(old), "end": bad.index(old) + len(old), "replacement": new, "kind": kind}
        return {"repo": "a/b", "bad": bad, "good": bad.replace(old, new, 1), "edits": [edit], "kind": kind}

    pairs = [
        pair(TYPO, "recieve", "receive", "spelling"),
        pair(DOUBLED, "the the", "the", "repeated-word"),
        pair("Use a cache that the server created.", "created", "creates", "form"),
    ]
    error = {"repo": "a/b", "text": TYPO, "label": "error", "start": 9, "end": 16, "replacement": "receive"}
    labelled = [error, *({"repo": "a/b", "text": text, "label": "fine"} for text in (GOOD, TYPO_FIXED))]
    mark = {"start": 14, "end": 15, "replacement": "", "kind": "mark"}
    mechanics = [{"repo": "a/b", "text": "Read the guide , then run it.", "errors": [mark], "unsure": []}]
    parts = {"pairs": pairs, "live": labelled, "clean": labelled, "comments": labelled, "mechanics": mechanics}
    for part, own in parts.items():
        rows.write(repo.root, f"dev.{part}", own)
    report = benchmark(repo, "accuracy", ".", "--no-paper")
    assert "| 50.0% | 100.0% | 0.00% |" in report and "| `default` | 100.0% | 100% | 0.00% |" in report


def test_speed_times_each_interface(repo):
    repo.write("docs/a.md", f"{GOOD}\n\n{TYPO}\n")
    report = benchmark(repo, "speed", "docs", "--device", "cpu")
    assert "| docs, 2 sentences, empty cache |" in report
    assert all(case in report for case in ("the hook", "language server", "`Session`", "`--fix`", "`--eval`"))


def test_a_planted_misspelling_is_found_in_each_file(repo):
    text = "The server will receive a message because the connection between different machines is necessary."
    repo.write("files/a.md", f"# Title\n\n{text}\n")
    repo.write("files/b.py", f"x = 1\n\n# {text} Really.\n")
    assert "{'found': 2}" in benchmark(repo, "planted", "files", "--files", "2")
