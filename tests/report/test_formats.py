import json
import os
import re
import subprocess
from pathlib import Path

import jsonschema
import pytest

from tests.conftest import COMMAND, DOUBLED, GOOD, TYPO, posix_only

HOSTILE = f"[bold red]\x1b]0;title\x07 ##[error] 100%: {TYPO}"


def without_confidence(report):
    return re.sub(r" \(\d+%\)", "", report)


def test_rich_report_aligns_under_tabs_and_wide_characters(folder):
    folder.write("docs/a.md", f"`斑马`.\t{TYPO}\n" + "\n" * 8 + DOUBLED)
    assert without_confidence(folder.run().stdout) == (
        'docs/a.md:1:16: spelling: "recieve" looks misspelled. Use "receive".\n'
        " 1 | `斑马`.    You will recieve a message when the job is done.\n"
        "   |                     ^^^^^^^ receive\n"
        "\n"
        'docs/a.md:10:18: repeated-word: "the" is repeated. Remove one.\n'
        " 10 | Copy the file to the the server before you restart it.\n"
        "    |                  ^^^^^^^ the\n"
        "\n"
        "2 findings in 1 file (2 sentences); 2 fixable with --fix.\n"
    )


def test_a_teams_own_rule_shows_no_confidence(folder):
    folder.write(".gptad-lint.toml", 'terms = {job = "task"}')
    folder.write("a.md", TYPO)
    titles = [line for line in folder.run().stdout.splitlines() if line.startswith("a.md")]
    assert [line.endswith("%)") for line in titles] == [True, False]


def test_a_long_line_is_clipped_around_the_finding(folder):
    folder.write("a.md", f"{GOOD} " * 20 + f"{TYPO} " + f"{GOOD} " * 20)
    _, line, underline, *_ = folder.run().stdout.splitlines()
    assert len(line) <= 120 and line.index("recieve") == underline.index("^^^^^^^")


def test_explain_shades_the_sentence(folder):
    folder.write("a.md", TYPO)
    sentence, bars = folder.run("--explain").stdout.splitlines()[3:5]
    assert sentence == f"   = {TYPO}" and bars.index("███████") == sentence.index("recieve")


def test_concise_and_json(folder):
    folder.write("a.md", f"{TYPO}\n\nDas ist kein englischer Satz.")
    assert folder.run("--format", "concise").stdout == (
        'a.md:1:10: spelling: "recieve" looks misspelled. Use "receive".\n'
        "1 finding in 1 file (1 sentence); 1 fixable with --fix; 1 sentence skipped as not English.\n"
    )
    (finding,) = folder.json()["findings"]
    score = finding.pop("score")
    assert 0.9 < score == round(score, 4) <= 1
    assert finding == {
        "path": "a.md", "line": 1, "column": 10, "end_line": 1, "end_column": 17, "rule": "spelling",
        "message": '"recieve" looks misspelled. Use "receive".', "text": "recieve", "suggestion": "receive",
        "sentence": TYPO, "fixable": True, "severity": "error",
    }  # fmt: skip


def test_github_annotations(folder):
    folder.write("a,b:c%.md", TYPO)
    assert folder.run("--format", "github").stdout.splitlines()[0] == (
        "::error file=a%2Cb%3Ac%25.md,line=1,endLine=1,col=10,endColumn=17,title=gptad-lint (spelling)"
        '::a,b:c%25.md:1:10: "recieve" looks misspelled. Use "receive".'
    )


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        (["--explain"], ["[blue]x.md", "1 | [bold red]", "= [bold red]"]),
        (["--show-prose"], ["[blue]x.md", ": [bold red]"]),
        (["--format", "concise"], ["[blue]x.md"]),
        (["--format", "github"], ["[blue]x.md"]),
        (["--format", "json"], ["[blue]x.md", '"[bold red]']),
        (["--format", "sarif"], ["%5Bblue%5Dx.md"]),
    ],
)
@posix_only
def test_text_from_documents_and_names_stays_text(folder, options, shown):
    folder.write("::warning::\x1b[31m\n::warning::[blue]x.md", HOSTILE)
    folder.write(os.fsdecode(b"caf\xe9\n::warning::.md"), b"\0")
    result = folder.run(*options)
    output = result.stdout + result.stderr
    assert "recieve" in output and "\x1b" not in output and "\x07" not in output and "##[" not in output
    assert not re.search(r"^\s*::warning", output, re.MULTILINE)
    assert [text for text in shown if text not in result.stdout] == []


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
@posix_only
def test_colour_in_a_terminal(folder, env, coloured):
    folder.write("a.md", TYPO)
    reader, terminal = os.openpty()
    subprocess.run([COMMAND], cwd=folder.root, env=folder.env | {"TERM": "xterm"} | env, stdout=terminal)
    output = os.read(reader, 10_000)
    assert b"recieve" in output and (b"31m" in output) == coloured


def sarif_log(folder):
    folder.write("a b.md", TYPO)
    folder.write("binary.md", b"\0")
    return json.loads(folder.run("--format", "sarif").stdout)


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="SARIF_SCHEMA names no copy of the 2.1.0 schema")
def test_sarif_meets_its_schema(folder):
    jsonschema.validate(sarif_log(folder), json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text("utf-8")))


def test_sarif_places_findings_and_names_unchecked_files(folder):
    (run,) = sarif_log(folder)["runs"]
    place = run["results"][0]["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startColumn"], place["region"]["endColumn"]) == (
        "a%20b.md",
        10,
        17,
    )
    assert run["invocations"][0]["executionSuccessful"] is False


def test_reports_for_github_give_paths_from_the_top_of_the_repository(repo):
    repo.write("docs/a.md", TYPO)
    assert repo.run("--format", "github", cwd="docs").stdout.startswith("::error file=docs/a.md,")
    assert repo.run("--format", "sarif", cwd="docs").stdout.count('"uri": "docs/a.md"') == 2


def test_sarif_fingerprints_tell_copies_apart_and_survive_a_move(folder):
    def fingerprints(page):
        folder.write("a.md", page)
        results = json.loads(folder.run("--format", "sarif").stdout)["runs"][0]["results"]
        return {each["partialFingerprints"]["wordsAround/v1"] for each in results}

    before = fingerprints(f"{TYPO}\n\n{TYPO}")
    assert len(before) == 2 and before == fingerprints(f"{GOOD}\n\n{TYPO} {TYPO}")


def test_a_pipe_gets_utf8_whatever_the_locale(folder):
    folder.write("café.md", TYPO)
    assert "file=café.md" in folder.run("--format", "github", env={"PYTHONIOENCODING": "cp1252"}).stdout


def test_rdjson_counts_bytes(folder):
    page = folder.write("a.md", f"`斑马` {TYPO}").read_bytes()
    (suggestion,) = json.loads(folder.run("--format", "rdjson").stdout)["diagnostics"][0]["suggestions"]
    start, end = (suggestion["range"][edge]["column"] - 1 for edge in ("start", "end"))
    assert (page[start:end], suggestion["text"]) == (b"recieve", "receive")


def test_rdjson_has_paths_from_the_working_directory(repo):
    repo.write("docs/a.md", TYPO)
    (diagnostic,) = json.loads(repo.run("--format", "rdjson", cwd="docs").stdout)["diagnostics"]
    assert diagnostic["location"]["path"] == "a.md"
