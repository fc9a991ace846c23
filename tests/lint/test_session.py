import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import gptad_lint
from tests.conftest import DOUBLED, FORM, GOOD, TYPO, needs_torch


@pytest.fixture(scope="module")
def session():
    return gptad_lint.Session(no_cache=True)


@pytest.fixture
def inside(repo, monkeypatch):
    monkeypatch.chdir(repo.root)
    return repo


def texts(findings):
    return [finding.text for finding in findings]


def test_findings_have_the_keys_of_the_json_report(session, inside):
    page = f".. note:: Run ``it`` now. {TYPO}\n\n.. code::\n\n   {DOUBLED}\n"
    inside.write("docs/a.rst", page)
    (expected,) = inside.json()["findings"]
    for (finding,) in (session.check_text(page, Path("docs/a.rst")), session.check_paths([Path("docs")]).findings):
        assert {key: getattr(finding, key) for key in expected} == pytest.approx(expected, abs=0.01)


def test_text_is_checked_in_place_of_the_file(session, inside):
    inside.write("a.md", TYPO)
    assert texts(session.check_text(f"\ufeff{DOUBLED}\r\n\r\n`\ud83d`", "a.md")) == ["the the"]
    with pytest.raises(gptad_lint.UncheckableError, match=r"a\.md: nested"):
        session.check_text(">" * 500 + " a", "a.md")


def test_each_call_sees_the_project_as_it_is_then(session, inside):
    def found():
        return texts(session.check_text(page, Path("docs/a.md")))

    page = f"{TYPO}\n\n{DOUBLED}\n\n{FORM}\n\nStart the schedulr before you add any jobs.\n"
    assert found() == ["recieve", "the the", "return", "schedulr"]
    inside.write("docs/.gptad-lint.toml", 'words = ["recieve"]')
    assert found() == ["the the", "return", "schedulr"]
    entry = {"path": "docs/a.md", "context": "file to the the server before you", "rule": "repeated-word"}
    inside.write(".gptad-accepted.json", json.dumps({"format": 1, "findings": [entry]}))
    assert found() == ["return", "schedulr"]
    inside.write("code.py", "stop(schedulr)\n" * 12)
    inside.git("add", ".")
    assert found() == ["return"]
    inside.write("docs/own.toml", 'extends = "default"\n[sentence]\nthreshold = 1')
    inside.write("docs/.gptad-lint.toml", 'profile = "own.toml"')
    assert found() == []
    inside.write("docs/own.toml", 'extends = "default"')
    assert found() == ["recieve", "return"]
    inside.write("docs/own.toml", "extends = 1")
    with pytest.raises(gptad_lint.LintError, match=r"own\.toml: extends"):
        found()


def test_many_threads_share_one_session_and_one_cache(inside, monkeypatch, tmp_path):
    monkeypatch.setenv("GPTAD_CACHE_DIR", str(tmp_path / "cache"))
    session, wrong = gptad_lint.Session(), {TYPO: "recieve", DOUBLED: "the the", FORM: "return"}
    jobs = [(sentence, suffix) for sentence in wrong for suffix in ("md", "mdx", "rst", "txt")] * 2
    with ThreadPoolExecutor(8) as pool:
        found = pool.map(lambda job: session.check_text(f"- *{GOOD}*\n\n{job[0]}", f"a.{job[1]}"), jobs)
    assert [texts(each) for each in found] == [[wrong[sentence]] for sentence, _ in jobs]


def test_keywords_are_checked_as_options_are(inside):
    inside.write("a.md", f"{TYPO}\n\n{DOUBLED}")
    inside.write("old.md", TYPO)
    outcome = gptad_lint.Session(no_cache=True, disable=["Spelling"], exclude=["old.md"]).check_paths(".")
    assert (texts(outcome.findings), outcome.files, outcome.exit_code) == (["the the"], 1, 1)
    for wrong in ({"disable": ["speling"]}, {"profile": "quite"}, {"device": "tpu"}, {"detector": "all"}):
        with pytest.raises(gptad_lint.LintError):
            gptad_lint.Session(**wrong)
    with pytest.raises(TypeError, match="profle"):
        gptad_lint.Session(profle="quiet")


WATCH = """
import logging, os, signal, sys, threading
import gptad_lint
assert not {"torch", "numpy", "markdown_it", "docutils"} & sys.modules.keys()
import torch

def state():
    later = []
    thread = threading.Thread(target=lambda: later.append(torch.get_num_threads()))
    thread.start()
    thread.join()
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    numbers = torch.get_num_threads(), later, torch.is_grad_enabled(), sys.getswitchinterval()
    return handlers, numbers, dict(os.environ), os.getcwd(), logging.root.handlers[:]

torch.set_num_threads(3)
before, reports = state(), []
outcome = gptad_lint.Session(no_cache=True, threads=1, progress=reports.append).check_paths(["."])
assert state() == before
assert (len(outcome.findings), len(outcome.unchecked)) == (1, 1)
assert [(each.stage, each.done, each.total) for each in (reports[0], reports[-1])] == [("check", 0, 2), ("check", 2, 2)]
"""


@needs_torch
def test_a_session_prints_nothing_and_changes_nothing_in_its_process(folder):
    folder.write("a.md", TYPO)
    folder.write("b.rst", b"\xff\0")
    result = folder.call(sys.executable, "-c", WATCH)
    assert (result.stdout, result.stderr, result.returncode) == ("", "", 0)


def test_a_lone_string_is_one_path_to_accept(session, inside):
    inside.write("a.md", TYPO)
    inside.write("b.md", DOUBLED)
    session.accept_paths("a.md")
    assert texts(session.check_paths(".").findings) == ["the the"]


@pytest.mark.parametrize("settings", ["", 'word-files = ["words.txt"]'])
def test_words_that_are_added_at_once_all_survive(session, inside, settings):
    inside.write(".gptad-lint.toml", settings)
    inside.write("words.txt", "")
    words = [f"word{letter}" for letter in "abcdefghijklmnop"]
    with ThreadPoolExecutor(8) as pool:
        (file,) = set(pool.map(lambda word: session.add_word(word, "a.md"), words * 2))
    assert [file.read_text().count(word) for word in words] == [1] * 16
