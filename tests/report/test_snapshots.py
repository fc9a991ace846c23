"""Each report as users see it. After a change that is meant: scripts/test --snapshot-update"""

import re

import pytest

from gptad_lint import __version__
from gptad_lint.report import REPORTS
from tests.conftest import DOUBLED, FORM, GOOD, TYPO

# Confidences move a little with the processor and the weights.
SCORES = re.compile(r'(?<="score": )[\d.e-]+|(?<="confidence": )[\d.e-]+|\d+(?=%\))')


@pytest.fixture
def docs(repo):
    repo.write("docs/use.md", f"# Use\n\n{GOOD} {TYPO}\n\n- {FORM}\n\nDas ist kein englischer Satz.\n")
    repo.write("docs/café menu.rst", f".. note:: {DOUBLED.replace('the the', f'the{chr(10)}   the')}\n")
    repo.write("docs/quiet.md", f"<!-- gptad-lint: ignore-next -->\n{GOOD}\n")
    repo.write("docs/binary.txt", b"\0")
    repo.write("code.py", "")
    return repo


def shown(project, *arguments):
    result = project.run("--device", "cpu", *arguments, "docs", "code.py")
    output = SCORES.sub("N", result.stdout).replace(__version__, "VERSION")
    output = re.sub(r'(?<="scored": )\d+', "N", output)
    return f"{output}--- standard error\n{result.stderr}--- exit {result.returncode}"


@pytest.mark.parametrize("report", REPORTS)
def test_findings(docs, snapshot, report):
    assert shown(docs, "--format", report, "--report-unused-comments") == snapshot


@pytest.mark.parametrize("report", REPORTS)
def test_fixes(docs, snapshot, report):
    assert shown(docs, "--format", report, "--fix") == snapshot


@pytest.mark.parametrize("report", REPORTS)
def test_nothing_found(folder, snapshot, report):
    folder.write("docs/a.md", GOOD)
    folder.write("code.py", "")
    assert shown(folder, "--format", report) == snapshot


def test_patch(docs, snapshot):
    assert shown(docs, "--diff") == snapshot


def test_prose(docs, snapshot):
    assert shown(docs, "--show-prose") == snapshot
