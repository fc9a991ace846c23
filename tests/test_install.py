"""The real pre-commit, and a real wheel. These install packages, so they need a package index."""

import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml

from gptad_lint.prose.formats import BY_SUFFIX
from tests.conftest import GOOD, ROOT, TYPO, Project


@pytest.fixture
def published(tmp_path, environment):
    """The working tree, as a repository of its own."""
    copy = Project(tmp_path / "published", environment)
    names = subprocess.check_output(
        ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], cwd=ROOT, text=True
    )
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            copy.write(name, (ROOT / name).read_bytes())
    copy.git("init", "--quiet")
    copy.commit()
    return copy


def test_the_hooks_block_a_bad_commit_and_pass_a_good_one(repo, published, tmp_path):
    repo.env = repo.env | {"PRE_COMMIT_HOME": str(tmp_path / "hooks"), "PIP_COMPILE": "0"}
    revision = published.git("rev-parse", "HEAD").strip()
    hooks = "[{id: gptad-lint}, {id: gptad-lint-commit-msg}]"
    repo.write(
        ".pre-commit-config.yaml", f"repos:\n- repo: {published.root.as_uri()}\n  rev: {revision}\n  hooks: {hooks}\n"
    )
    repo.write(".gptad-lint.toml", 'exclude = ["old/"]')
    installed = repo.call(
        sys.executable, "-m", "pre_commit", "install", "--install-hooks", "-t", "pre-commit", "-t", "commit-msg"
    )
    assert installed.returncode == 0, installed.stdout

    def commit(page, message):
        repo.write("docs/a.MDX", page)
        repo.git("add", ".")
        result = repo.call("git", "commit", "--message", message)
        return result.returncode, "recieve" in result.stdout + result.stderr

    repo.write("old/b.md", TYPO)
    repo.write("requirements.txt", "the the")
    assert commit(TYPO, "Add a page") == (1, True)
    assert commit(GOOD, TYPO) == (1, True)
    assert commit(GOOD, "Add a page") == (0, False)
    repo.write(".gptad-lint.toml", 'exclude = ["old/"]\n[severity]\nspelling = "warning"')
    assert commit(f"{TYPO}\n", "Add a warning") == (0, True)
    assert commit(f"{TYPO}\n\n{GOOD}\n", "Leave the warning's line alone") == (0, False)
    (environment,) = (tmp_path / "hooks").glob("repo*/py_env-*")
    assert not list(environment.glob("lib/*/site-packages/torch"))
    assert sum(path.lstat().st_size for path in environment.rglob("*")) < 350_000_000
    shutil.rmtree(tmp_path / "hooks")


def test_a_wheel_holds_all_that_linting_needs(folder, published, tmp_path):
    built = published.call(sys.executable, "-m", "build", "--wheel", "--outdir", str(tmp_path))
    assert built.returncode == 0, built.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        data = [entry for entry in wheel.infolist() if entry.filename.startswith("gptad_lint/data/")]
        names = {Path(name).name for name in wheel.namelist()}
    assert {"LICENSE", "NOTICE", "py.typed", "scowl-notice.txt"} <= names
    assert sum(entry.file_size for entry in data) <= 30_000_000
    assert {entry.filename.rpartition(".")[2] for entry in data} <= {"safetensors", "txt", "jsonl", "onnx"}
    folder.write("a.md", TYPO)
    env = {"PYTHONPATH": str(tmp_path / "site")}
    where = folder.call(
        sys.executable, "-c", "from gptad_lint.project.profiles import SHIPPED; print(SHIPPED)", env=env
    ).stdout
    assert where.startswith(env["PYTHONPATH"])
    assert folder.found("--profile", "quiet", "--no-cache", env=env) == [("a.md", 1, "recieve")]


def test_the_hooks_take_every_suffix_of_their_formats():
    hooks = {hook["id"]: hook for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_bytes())}
    for suffix, form in BY_SUFFIX.items():
        taken = [bool(re.search(hooks[name]["files"], f"a{suffix}")) for name in ("gptad-lint", "gptad-lint-code")]
        assert taken == [not form.is_code, True], suffix


def test_setup_says_which_python_it_needs_and_recovers_once_there_is_one(folder):
    def python_that(name, script):
        folder.write(name, f"#!/bin/sh\n{script}\n").chmod(0o755)

    for name in ("scripts/setup", "pyproject.toml"):
        folder.write(name, (ROOT / name).read_bytes())
    python_that("bin/python3", "exit 1")  # as one that is too old answers
    python_that(".venv/bin/python", "exit 1")
    for tool in ("dirname", "cmp", "cp"):
        (folder.root / "bin" / tool).symlink_to(shutil.which(tool))
    command, env = (shutil.which("bash"), "scripts/setup"), {"PATH": str(folder.root / "bin"), "PIP_NO_INDEX": "1"}
    assert "needs Python 3.11 to 3.14" in folder.call(*command, env=env).stderr
    (folder.root / "bin/python3.11").symlink_to(sys.executable)
    folder.call(*command, env=env)  # with no index, it gets as far as installing
    assert folder.call(".venv/bin/python", "-c", "print('made')").stdout == "made\n"
