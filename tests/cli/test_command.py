import os
import signal
import subprocess
import sys
import time

import pytest

from gptad_lint import __version__
from tests.conftest import COMMAND, DOUBLED, GOOD, TYPO, needs_torch, posix_only


def test_exit_codes(folder):
    folder.write("good.md", GOOD)
    folder.write("bad.md", TYPO)
    assert [folder.run(*paths).returncode for paths in (["good.md"], ["."], ["bad.md", "gone.md"])] == [0, 1, 2]
    assert folder.run("--version").stdout == f"gptad-lint {__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.md"], "gone.md: no such file or folder"),
        (["guide.texi"], "guide.texi: not a format that can be read"),
        (["--profile", "quite"], 'did you mean "quiet"?'),
        pytest.param(["--device", "cuda:99"], "is not available", marks=needs_torch),
        (["--device", "tpu"], "is not auto, cpu"),
        (["--detector", "baseline", "--model", "./gone"], "there is no model folder"),
        (["--disable", "speling"], 'there is no rule "speling"'),
        (["--interactive"], "--interactive needs --fix"),
        (["--staged"], "needs a git repository"),
        (["--fix", "-"], "standard input cannot be used"),
    ],
)
def test_a_run_that_cannot_do_its_job_says_why_in_one_line(folder, arguments, message):
    folder.write("a.md", GOOD)
    folder.write("guide.texi", GOOD)
    assert message in folder.error(*arguments)


def test_an_unreachable_model_is_no_pass(folder, tmp_path):
    folder.write("a.md", GOOD)
    env = {"HF_HUB_CACHE": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    assert "HF_HUB_OFFLINE is set" in folder.error("--no-cache", env=env)


@posix_only
def test_bad_files_are_named_and_the_rest_are_still_reported(folder):
    folder.write("big.md", "word " * 1_100_000)
    folder.write("binary.txt", bytes(range(256)))
    folder.write("deep.md", "> " * 500 + "a")
    folder.write("empty.md", "")
    folder.write("typo.md", TYPO)
    os.mkfifo(folder.root / "pipe.md")
    (folder.root / "loop.md").symlink_to("loop.md")
    (folder.root / "up").symlink_to(".")
    report = folder.json()
    reasons = {each["path"]: each["reason"] for each in report["unchecked"]}
    assert list(reasons) == ["big.md", "binary.txt", "deep.md", "loop.md", "pipe.md"]
    assert reasons["big.md"] == "larger than the 5 MB limit"
    assert [each["path"] for each in report["findings"]] == ["typo.md"]
    assert folder.run().returncode == 2


def test_a_page_gives_the_same_findings_however_it_was_saved(folder):
    page = f'# Café\n\n- It\'s "ready" now. {TYPO}\n\n{DOUBLED}\n'
    fancy = (
        page.replace("'", "’")
        .replace('"r', "“r")
        .replace('y"', "y”")
        .replace("the the", "the\u00a0the")
        .replace("- ", "-\u00a0")
    )
    saves = {
        "plain.md": page.encode(),
        "README.MD": page.encode("utf-8-sig"),
        "wide.md": page.replace("\n", "\r\n").encode("utf-16"),
        "big-endian.md": ("\ufeff" + page).encode("utf-16-be"),
        "windows.md": fancy.replace("\n", "\r\n").encode("cp1252"),
        "fancy.md": fancy.encode(),
        "mac.md": page.replace("\n", "\r").encode(),
    }
    for name, data in saves.items():
        folder.write(name, data)
        found = [
            (each["line"], each["column"], each["end_column"], each["suggestion"]) for each in folder.json()["findings"]
        ]
        assert found == [(3, 30, 37, "receive"), (5, 18, 25, "the")], name
        (folder.root / name).unlink()


@pytest.mark.parametrize(
    ("closed", "expected"),
    [
        (0, (2, "gptad-lint: error: standard input is closed\n")),
        (1, (2, "gptad-lint: error: standard output is closed, so there is nowhere to report\n")),
        (2, (1, "")),
    ],
)
@posix_only
def test_a_closed_stream(folder, closed, expected):
    result = folder.run("-", input=TYPO, preexec_fn=lambda: os.close(closed))
    assert (result.returncode, result.stderr) == expected


def test_standard_input(folder):
    page = f".. note:: {TYPO}\n\n.. code::\n\n   {DOUBLED}\n"
    assert folder.found("-", "--stdin-filename", "docs/a.rst", input=page) == [("docs/a.rst", 1, "recieve")]


def test_excludes_hold_for_standard_input(folder):
    report = folder.json("-", "--stdin-filename", "old/a.md", "--exclude", "old/", input=TYPO)
    assert (report["findings"], report["skipped"]) == ([], [{"path": "old/a.md", "reason": "excluded"}])


@posix_only
def test_the_alarm_stops_a_parser_inside_one_step(folder):
    script = """if True:
        import re
        from gptad_lint.cli import process
        from gptad_lint.prose import limits
        limits.PARSE_SECONDS = 0.1
        process.watch_parsers()
        with limits.limited():
            re.match("(a+)+b", "a" * 100)
    """
    assert "seconds to parse" in folder.call(sys.executable, "-c", script, timeout=120).stderr


@pytest.mark.parametrize("arguments", [["-dash.md"], ["--", "-dash.md"]])
def test_a_name_that_starts_with_a_dash(folder, arguments):
    folder.write("-dash.md", TYPO)
    assert folder.found(*arguments) == [("-dash.md", 1, "recieve")]


def test_commit_message(repo):
    repo.write("message", f"Add a job\n\n{TYPO}\n# {DOUBLED}\n")
    assert repo.found("--commit-msg", "message") == [("message", 3, "recieve")]


@pytest.mark.parametrize("arguments", [["--help"], ["--show-prose"], ["code.py"], []])
def test_no_numeric_library_is_imported_unless_a_sentence_needs_scoring(folder, arguments):
    folder.write("a.md", TYPO)
    folder.write("code.py", "")
    folder.run()
    result = folder.call(sys.executable, "-X", "importtime", "-m", "gptad_lint", *arguments)
    assert "gptad_lint.cli.arguments" in result.stderr
    assert "torch" not in result.stderr and "numpy" not in result.stderr


def start(project, *arguments, **options):
    return subprocess.Popen([COMMAND, *arguments], cwd=project.root, env=project.env, stderr=subprocess.PIPE, **options)


@pytest.mark.parametrize("style", ["rich", "json"])
@posix_only
def test_a_closed_pipe_ends_quietly(folder, style):
    folder.write("a.md", TYPO)
    process = start(folder, "--format", style, stdout=subprocess.PIPE)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@posix_only
def test_a_full_disk_under_the_report(folder):
    folder.write("a.md", GOOD)
    with open("/dev/full", "w") as full:
        process = start(folder, stdout=full)
    assert (process.stderr.read(), process.wait()) == (b"gptad-lint: error: No space left on device\n", 2)


@posix_only
def test_ctrl_c_ends_cleanly_and_keeps_the_work_done(folder, tmp_path):
    folder.env = folder.env | {"GPTAD_CACHE_DIR": str(tmp_path / "cache")}
    # Two batches run at once, so there must be many more for some to be left when the first is stored.
    folder.write("a.md", "\n\n".join(f"It takes {number} days." for number in range(6000)))
    # A shell makes its background jobs ignore the signal.
    process = start(folder, "--device", "cpu", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    store = tmp_path / "cache" / "results.sqlite3"
    while process.poll() is None and not (store.exists() and store.stat().st_size > 30_000):
        time.sleep(0.02)
    time.sleep(0.2)
    process.send_signal(signal.SIGINT)
    assert (process.stderr.read(), process.wait()) == (b"gptad-lint: interrupted\n", 130)
    assert 0 < folder.json("--device", "cpu")["summary"]["scored"] < 6000


def test_exit_zero_and_statistics(folder):
    folder.write("a.md", f"{TYPO}\n\n{DOUBLED}\n\n{TYPO}")
    result = folder.run("--exit-zero", "--statistics", "--format", "concise")
    assert (result.returncode, folder.run("--exit-zero", ".", "gone.md").returncode) == (0, 2)
    assert result.stdout.endswith(
        "\nBy rule\n      2  spelling\n      1  repeated-word\n"
        "\nMost often flagged\n      2  recieve\n      1  the the\n"
    )


def test_config_and_threshold_win_over_the_nearest_settings(folder):
    folder.write("docs/a.md", TYPO)
    folder.write("docs/b.md", TYPO)
    folder.write("docs/.gptad-lint.toml", "threshold = 1")
    folder.write("ci/strict.toml", 'exclude = ["docs/b.md"]')
    assert [len(folder.found(*each)) for each in ([], ["--threshold", "0.5"], ["--config", "ci/strict.toml"])] == [
        0,
        2,
        1,
    ]
    assert "from 0 to 1" in folder.error("--threshold", "50")
