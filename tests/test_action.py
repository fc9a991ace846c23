"""The action's check, run as GitHub would on a shallow clone."""

import sys
from pathlib import Path

import yaml

from tests.conftest import DOUBLED, ROOT, TYPO

STEPS = yaml.safe_load((ROOT / "action.yml").read_bytes())["runs"]["steps"]


def test_inputs_reach_the_shell_only_through_the_environment():
    assert ["${{" in step["run"] for step in STEPS if "run" in step] == [False, False]


def test_it_annotates_and_sums_up_the_changed_lines(repo, tmp_path, gpt2_folder):
    repo.write("my docs/a.md", f"{TYPO}\n")
    repo.commit()
    base = repo.git("rev-parse", "HEAD").strip()
    repo.write("my docs/a.md", f"{TYPO}\n\n{DOUBLED}\n")
    repo.write("other.md", TYPO)
    repo.commit()
    repo.git("clone", "--depth", "1", repo.root.as_uri(), "../clone")
    (tmp_path / "gptad-lint").mkdir()
    (tmp_path / "gptad-lint/venv").symlink_to(Path(sys.prefix))
    (tmp_path / "gptad-lint/model").symlink_to(gpt2_folder.parents[2])
    env = {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    env |= {
        "GITHUB_OUTPUT": str(tmp_path / "output"),
        "PATHS": "my docs\n",
        "SINCE": base,
        "ARGS": "--exclude $(touch${IFS}ran)",
    }
    (script,) = (step["run"] for step in STEPS if step.get("id") == "check")
    result = repo.call("bash", "-eo", "pipefail", "-c", script, cwd="../clone", env=env)
    assert (result.returncode, result.stdout.count("::error file=my docs/a.md,line=3,")) == (1, 1), result.stderr
    assert (tmp_path / "summary").read_text().splitlines()[2:] == [
        '    my docs/a.md:3:18: repeated-word: "the" is repeated. Remove one.',
        "    1 finding in 1 file (1 sentence); 1 fixable with --fix.",
    ]
    assert (tmp_path / "output").read_text() == "has-model=true\n"
    assert not (tmp_path / "clone/ran").exists()
