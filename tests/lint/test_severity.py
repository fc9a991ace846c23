"""Errors block, and warnings advise."""

import json

import pytest

from gptad_lint import Session
from tests.conftest import FORM, GOOD, TYPO

NO_ARTICLE = "You need to restart server after you change the port."
NO_TO = "You need restart the server after you change the port."
WARN_OF_TYPOS = '[severity]\nspelling = "Warning"\n'


def severities(project, *arguments):
    return [(each["rule"], each["severity"]) for each in project.json(*arguments)["findings"]]


def test_a_warning_fails_a_run_only_under_strict(folder):
    folder.write(".gptad-lint.toml", WARN_OF_TYPOS)
    folder.write("a.md", TYPO)
    assert [folder.run(*options).returncode for options in ([], ["--strict"], ["--strict", "--exit-zero"])] == [0, 1, 0]
    folder.write("b.md", FORM)
    result = folder.run("--format", "concise")
    assert result.returncode == 1 and "1 error and 1 warning" in result.stdout
    assert "spelling (warning): " in result.stdout and "word-form: " in result.stdout


def test_every_report_shows_the_difference_in_its_own_way(folder):
    folder.write(".gptad-lint.toml", WARN_OF_TYPOS)
    folder.write("a.md", f"{TYPO}\n\n{FORM}\n")

    def report(name):
        return folder.run("--format", name).stdout

    assert severities(folder) == [("spelling", "warning"), ("word-form", "error")]
    assert [folder.json()["summary"][key] for key in ("findings", "errors", "warnings")] == [2, 1, 1]
    assert [each["level"] for each in json.loads(report("sarif"))["runs"][0]["results"]] == ["warning", "error"]
    assert [each["severity"] for each in json.loads(report("rdjson"))["diagnostics"]] == ["WARNING", "ERROR"]
    assert [line.split()[0] for line in report("github").splitlines()[:2]] == ["::warning", "::error"]
    assert report("rich").count("(warning)") == 1


def test_from_python(folder, monkeypatch):
    monkeypatch.chdir(folder.root)
    monkeypatch.setenv("GPTAD_CACHE_DIR", folder.env["GPTAD_CACHE_DIR"])
    folder.write(".gptad-lint.toml", WARN_OF_TYPOS)
    folder.write("a.md", TYPO)
    lenient, strict = (Session(strict=strict).check_paths("a.md") for strict in (False, True))
    assert (lenient.findings[0].severity, lenient.exit_code, strict.exit_code) == ("warning", 0, 1)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ('[severity]\n"missing-word.article" = "warning"', ["warning", "error"]),
        ('[severity]\nmissing-word.article = "warning"', ["warning", "error"]),
        ('[severity]\n"missing-word.article" = "error"\nmissing-word = "warning"', ["error", "warning"]),
        (
            '[severity]\nmissing-word = "warning"\n[[overrides]]\npaths = ["*"]\nseverity = {missing-word = "error"}',
            ["error"] * 2,
        ),
        ('disable = ["missing-word.article"]', [None, "error"]),
        ('disable = ["missing-word"]\nenable = ["missing-word.article"]', ["error", None]),
        ('disable = ["missing-word.article"]\nenable = ["missing-word"]', [None, "error"]),
    ],
)
def test_missing_articles_can_be_named_alone(folder, settings, expected):
    folder.write(".gptad-lint.toml", settings)
    folder.write("a.md", f"{NO_ARTICLE}\n\n{NO_TO}\n")
    found = {each["line"]: each["severity"] for each in folder.json()["findings"] if each["rule"] == "missing-word"}
    assert [found.get(1), found.get(3)] == expected


def test_options_and_comments_name_them_too(folder):
    folder.write("a.md", f"{NO_ARTICLE}\n\n{NO_TO}\n")
    folder.write("b.md", f"<!-- gptad-lint: off missing-word.article -->\n\n{NO_ARTICLE}\n\n{NO_TO}\n")
    folder.write("c.md", f"<!-- gptad-lint: off missing-word. -->\n\n{NO_ARTICLE}\n\n{NO_TO}\n")
    assert [each[:2] for each in folder.found()] == [("a.md", 1), ("a.md", 3), ("b.md", 5)]
    assert [each[:2] for each in folder.found("a.md", "--disable", "missing-word.article")] == [("a.md", 3)]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('[severity]\nspeling = "warning"', 'did you mean "spelling"?'),
        ('[severity]\nspelling = "note"', "choose from error, warning"),
        ("[severity]\nspelling = 1", "severity.spelling: must be a string"),
        ("warn-threshold = 30", "warn-threshold"),
        ('heading-case = "upper"', "heading-case"),
    ],
)
def test_a_bad_setting_is_named(folder, settings, words):
    folder.write(".gptad-lint.toml", settings)
    folder.write("a.md", GOOD)
    assert words in folder.error()


def test_one_run_blocks_on_sure_findings_and_advises_on_doubtful_ones(folder):
    folder.write("a.md", f"{TYPO}\n\n{NO_ARTICLE}\n")
    sure, doubtful = (each["score"] for each in folder.json()["findings"])
    assert sure > doubtful
    folder.write(".gptad-lint.toml", f"threshold = {(sure + doubtful) / 2}")
    assert severities(folder) == severities(folder, "--warn-threshold", "1") == [("spelling", "error")]
    folder.write(".gptad-lint.toml", f"threshold = {(sure + doubtful) / 2}\nwarn-threshold = 0.3")
    assert severities(folder) == [("spelling", "error"), ("missing-word", "warning")]
    folder.run("--accept-existing")
    assert folder.found("--strict") == []


def test_a_hook_shows_the_warnings_on_changed_lines_and_is_otherwise_quiet(repo):
    repo.write(".gptad-lint.toml", WARN_OF_TYPOS)
    repo.write("a.md", f"{TYPO}\n")
    repo.write("requirements.txt", "numpy\n")
    repo.commit()
    repo.write("a.md", f"{TYPO}\n\n{GOOD}\n")
    repo.git("add", ".")
    result = repo.run("--hook", "a.md", "requirements.txt")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert repo.found("--hook", "--strict", "a.md") == [("a.md", 1, "recieve")]
    repo.write("a.md", f"{TYPO}\n\n{GOOD}\n\n{TYPO}\n")
    repo.write("new.md", TYPO)
    repo.git("add", ".")
    expected = [("a.md", 5, "recieve"), ("new.md", 1, "recieve")]
    assert repo.found("--hook", "a.md", "new.md") == expected
    repo.commit()
    assert repo.found("--hook", "a.md", "new.md") == []
    assert repo.found("--hook", "a.md", "new.md", env={"PRE_COMMIT_FROM_REF": "HEAD~1"}) == expected


def test_a_first_run_with_many_findings_says_what_to_do_next(folder):
    folder.write("a.md", f"{TYPO}\n\n" * 20)
    assert "--accept-existing" in folder.run().stdout
    assert "--accept-existing" not in folder.run("--format", "github").stdout
    folder.write("a.md", TYPO)
    assert "--accept-existing" not in folder.run().stdout
