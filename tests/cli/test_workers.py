"""The processes that parse. The command is run by a script that starts them at once, and not a second later."""

import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
import time

import pytest

from gptad_lint.core.errors import UncheckableError
from gptad_lint.prose import gate
from gptad_lint.prose.document import extract
from gptad_lint.prose.formats import FORMATS
from tests.conftest import DOUBLED, FORM, GOOD, TYPO, posix_only
from tests.evaluation.test_history import FIXES, fix_one_by_one
from tests.prose import fuzz

SCRIPT = """
import os, pathlib
if __name__ == "__main__":
    from gptad_lint.cli.main import main
    from gptad_lint.core import workers
    workers.LONG_RUN = 0
    {in_command}
    main()
pathlib.Path(__file__).with_suffix(".started").touch()
{in_worker}
"""
NO_SEMAPHORES = "import sys; sys.modules['multiprocessing.synchronize'] = None"  # as on a platform that lacks them


class Eager:
    def __init__(self, project):
        self.project, self.script = project, project.root.parent / "eager.py"
        self.mark = self.script.with_suffix(".started")

    def command(self, *arguments, in_command="", in_worker=""):
        self.script.write_text(SCRIPT.format(in_command=in_command, in_worker=in_worker))
        return sys.executable, str(self.script), "--threads", "3", *arguments

    def compare(self, *arguments, **faults):
        """With a run that has no workers."""
        alone = self.project.run("--threads", "1", *arguments)
        shared = self.project.call(*self.command(*arguments, **faults))
        assert (shared.returncode, shared.stdout, shared.stderr) == (alone.returncode, alone.stdout, alone.stderr)
        return shared


@pytest.fixture
def eager(repo):
    repo.write("a.md", f"---\ntitle: {TYPO}\n---\n\n- {DOUBLED}\n")
    repo.write("b.rst", f"Title\n=====\n\n{FORM}\n")
    repo.write("c.py", f'def run():\n    """{TYPO}"""\n')
    repo.write("deep.md", ">" * 500 + " a")
    return Eager(repo)


def test_they_lead_to_the_same_findings_and_suggestions(eager):
    report = json.loads(eager.compare("--code", "--no-cache", "--format", "json").stdout)
    assert [each["suggestion"] for each in report["findings"]] == ["receive", "the", "returns", "receive"]
    assert eager.mark.exists() and [each["path"] for each in report["unchecked"]] == ["deep.md"]


def test_they_read_every_format_the_same(eager):
    for file in fuzz.FILES:
        shutil.copy(file, eager.project.root)
    eager.compare("--code", "--show-prose", "--format", "json")
    assert eager.mark.exists()


def test_they_mine_the_same_history(eager):
    fix_one_by_one(eager.project, FIXES)
    eager.compare("--eval", "--history", "--mistakes")
    assert eager.mark.exists()


@pytest.mark.parametrize("syntax", FORMATS)
def test_a_document_that_comes_from_one_has_the_same_invariants_and_names(syntax):
    compared = 0
    for seed in range(20):
        try:
            document = extract(fuzz.document(seed, syntax), FORMATS[syntax])
        except UncheckableError:
            continue
        sent, compared = pickle.loads(pickle.dumps(document)), compared + 1
        assert (gate.invariants(sent), sent.names) == (gate.invariants(document), document.names)
    assert compared


def test_they_import_nothing_from_the_folder_that_is_checked(eager):
    for name in ("multiprocessing", "pickle", "signal", "docutils"):
        eager.project.write(f"{name}.py", "open('imported', 'w')")
    eager.compare("--show-prose")
    assert eager.mark.exists() and not (eager.project.root / "imported").exists()


@pytest.mark.parametrize(
    "fault",
    [{"in_worker": "os._exit(1)"}, {"in_command": NO_SEMAPHORES}],
    ids=["killed", "refused"],
)
def test_the_command_does_the_work_of_those_that_fail(eager, fault):
    assert TYPO in eager.compare("--show-prose", **fault).stdout


def start_long_run(eager):
    eager.project.write("deep.md", GOOD)
    for number in range(100):
        eager.project.write(f"long/{number}.rst", f"{GOOD}\n\n" * 2000)
    process = subprocess.Popen(
        eager.command("--show-prose"),
        cwd=eager.project.root,
        env=eager.project.env,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's background jobs ignore it
    )
    while process.poll() is None and not eager.mark.exists():
        time.sleep(0.01)
    return process


@posix_only
def test_ctrl_c_gives_one_line(eager):
    process = start_long_run(eager)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate(timeout=60)[1], process.returncode) == (b"gptad-lint: interrupted\n", 130)


@posix_only
def test_they_end_when_the_command_is_killed(eager):
    process = start_long_run(eager)
    process.kill()
    process.communicate(timeout=60)  # its output stays open while any of them runs
    assert process.returncode == -signal.SIGKILL
