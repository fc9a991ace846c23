"""What differs between systems. `scripts/platforms` runs these on Windows and on Arm."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from gptad_lint.core.files import write_atomically
from gptad_lint.model import machine
from gptad_lint.project import git
from gptad_lint.project.disk_names import ignores_case
from tests.conftest import DOUBLED, TYPO, TYPO_FIXED

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only on Windows")


def test_a_git_in_the_working_directory_is_never_taken(tmp_path, monkeypatch):
    for name in ("git", "git.exe", "git.bat"):
        (tmp_path / name).touch(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.pathsep.join([".", ""]))
    with pytest.raises(git.GitError, match="not on PATH"):
        git.find_git()
    monkeypatch.setenv("PATH", str(tmp_path))
    assert Path(git.find_git()).parent == tmp_path


def test_a_path_in_another_case_is_the_same_page(folder):
    if not ignores_case(folder.root):
        pytest.skip("this disk tells cases apart")
    folder.write(".gptad-lint.toml", 'exclude = ["Docs/Old.md"]')
    for name in ("Docs/A.md", "Docs/Old.md"):
        folder.write(name, TYPO)
    assert folder.found("docs/a.md", "DOCS/old.md") == [("Docs/A.md", 1, "recieve")]
    assert folder.found("--exclude", "docs/a.md") == []
    folder.run("--accept-existing")
    assert folder.found("docs/a.md") == []


@on_windows
def test_backslashes_and_wildcards_work_as_in_other_programs(folder):
    folder.write("Docs/a.md", TYPO)
    folder.write("b.md", DOUBLED)
    for pattern in ("Docs\\a.md", ".\\Docs\\", "Docs\\*.md"):
        assert folder.found(pattern) == [("Docs/a.md", 1, "recieve")]
        assert folder.found("--exclude", pattern) == [("b.md", 1, "the the")]


@on_windows
def test_a_file_that_is_open_for_a_moment_is_still_written(tmp_path):
    (page := tmp_path / "a.md").write_text(TYPO)
    threading.Timer(0.2, page.open().close).start()
    write_atomically(page, TYPO_FIXED.encode())
    assert page.read_text() == TYPO_FIXED


def test_the_advice_names_this_python_as_the_shell_needs_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = subprocess.run(f"{machine.this_python()} --version", shell=True, capture_output=True, text=True)
    assert result.stdout.startswith("Python 3")


def test_a_first_download_prints_one_line(folder, hub, tmp_path):
    folder.write("a.md", TYPO)
    env = hub.env | {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_DISABLE_SYMLINKS": "1"}
    result = folder.run("--no-cache", env=env)
    assert (result.returncode, [line[:11] for line in result.stderr.splitlines()]) == (1, ["Downloading"]), (
        result.stderr
    )
    shutil.rmtree(tmp_path / "hub")
