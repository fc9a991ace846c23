"""The action's check, run as GitHub would on a shallow clone."""

import re
import sys
from pathlib import Path

import pytest
import yaml

from tests.conftest import DOUBLED, FORM, GOOD, ROOT, TYPO

STEPS = yaml.safe_load((ROOT / "action.yml").read_bytes())["runs"]["steps"]


def test_inputs_reach_the_shell_only_through_the_environment():
    assert ["${{" in step["run"] for step in STEPS if "run" in step] == [False, False]


@pytest.fixture
def act(repo, tmp_path, gpt2_folder):
    """Our branch adds one error. Since we left main, it has gained one error and lost another."""
    repo.write("my docs/a.md", f"{TYPO}\n")
    repo.write("my docs/old.md", TYPO)
    repo.commit()
    stale_base = repo.git("rev-parse", "HEAD").strip()
    repo.git("switch", "--quiet", "--create", "ours")
    repo.write("my docs/a.md", f"{TYPO}\n\n{DOUBLED}\n")
    repo.commit()
    repo.write("other.md", TYPO)
    repo.commit()
    repo.git("switch", "--quiet", "main")
    repo.write("my docs/theirs.md", FORM)
    repo.write("my docs/old.md", GOOD)
    repo.commit()
    repo.git("switch", "--quiet", "--create", "merged")
    repo.git("merge", "--quiet", "--no-edit", "ours")
    (tmp_path / "gptad-lint").mkdir()
    (tmp_path / "gptad-lint/venv").symlink_to(Path(sys.prefix))
    (tmp_path / "gptad-lint/model").symlink_to(gpt2_folder.parents[2])
    env = {
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_ACTION_PATH": str(ROOT),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
        "GITHUB_OUTPUT": str(tmp_path / "output"),
        "PATHS": "my docs\n",
        "SINCE": stale_base,
        "PR_BASE": stale_base,
        "PR_HEAD": repo.git("rev-parse", "ours").strip(),
        "ARGS": "--exclude $(touch${IFS}ran)",
    }
    (script,) = (step["run"] for step in STEPS if step.get("id") == "check")

    def run(branch, **changes):
        repo.git("clone", "--depth", "1", "--branch", branch, repo.root.as_uri(), "../clone")
        return repo.call("bash", "-eo", "pipefail", "-c", script, cwd="../clone", env=env | changes)

    return run


def test_it_annotates_and_sums_up_the_changed_lines(act, tmp_path):
    result = act("merged")
    assert (result.returncode, result.stdout.count("::error file=my docs/a.md,line=3,")) == (1, 1), result.stderr
    assert (tmp_path / "summary").read_text().splitlines()[2:] == [
        '    my docs/a.md:3:18: repeated-word: "the" is repeated. Remove one.',
        "    1 finding in 1 file (1 sentence); 1 fixable with --fix.",
    ]
    assert (tmp_path / "output").read_text() == "has-model=true\n"
    assert not (tmp_path / "clone/ran").exists()


@pytest.mark.parametrize("since", ["main", "origin/main", "HEAD~2", "origin/main^"])
def test_any_ref_serves_in_a_shallow_clone(act, since):
    result = act("ours", SINCE=since)
    assert re.findall(r"::error file=([^,]*),line=(\d+)", result.stdout) == [("my docs/a.md", "3")], result.stderr


def test_it_fails_where_the_pull_request_is_not_checked_out(act):
    result = act("main", GITHUB_EVENT_NAME="pull_request_target")
    assert (result.returncode, "The base branch is checked out" in result.stderr) == (2, True)


@pytest.mark.parametrize(("torch", "installed"), [("false", ["action"]), ("true", ["torch", "action[torch]"])])
def test_torch_is_installed_only_if_it_is_asked_for(folder, torch, installed):
    folder.write("gptad-lint/venv/bin/python", '#!/usr/bin/env bash\necho "${@: -1}"\n').chmod(0o755)
    (script,) = (step["run"] for step in STEPS if step.get("name") == "Install gptad-lint")
    env = {"PYTHON": "true", "RUNNER_TEMP": ".", "GITHUB_ACTION_PATH": "action", "TORCH": torch}
    assert folder.call("bash", "-eo", "pipefail", "-c", script, env=env).stdout.split() == installed
