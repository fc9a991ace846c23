import json

import pytest

WRONG = {
    "However the server stops when the disk is full.": ("comma", "However, the server stops when the disk is full."),
    "If the file does not exist the server creates it.": (
        "comma",
        "If the file does not exist, the server creates it.",
    ),
    "The default port is 8080, you can change it later.": (
        "comma",
        "The default port is 8080; you can change it later.",
    ),
    "You can install a third party library for that.": ("hyphen", "You can install a third-party library for that."),
    "You need to set-up the database before you start.": (
        "hyphen",
        "You need to set up the database before you start.",
    ),
    "We host the source code on github.": ("capital", "We host the source code on GitHub."),
}


def test_each_kind_is_a_warning_with_its_repair_and_is_never_fixed(folder):
    page = folder.write("a.md", "\n".join(WRONG).replace("\n", "\n\n"))
    report, lines = folder.json("--fix"), page.read_text().split("\n")
    found = {}
    for each in report["findings"]:
        line = lines[each["line"] - 1]
        found[line] = each["rule"], line[: each["column"] - 1] + each["suggestion"] + line[each["end_column"] - 1 :]
    assert found == WRONG
    assert (report["fixed"], report["summary"]["errors"]) == ([], 0)
    assert "Two sentences are joined by a comma. Use a semicolon or a full stop." in folder.run().stdout


def test_the_repaired_sentences_pass(folder):
    folder.write("a.md", "\n\n".join(right for _, right in WRONG.values()))
    assert folder.found() == []


def test_an_adverb_that_belongs_to_a_participle_is_no_opener(folder):
    folder.write("a.md", "Similarly sized files are packed together. Previously saved drafts are kept.")
    assert folder.found() == []


def test_a_command_keeps_its_case(folder):
    folder.write("a.md", "You can type python to get a prompt. If it hangs, run java with more memory.")
    assert folder.found() == []


def test_the_scope_of_a_changelogs_entry_and_a_variable_keep_their_case(folder):
    entries = "- [rpc] Add a way to list the peers.\n- cli: Return the errors of the settings.\n"
    folder.write("a.md", f"{entries}\nIf the model holds, then c has been signed by one node.")
    assert folder.found() == []


@pytest.mark.parametrize(("threshold", "count"), [("0.5", 1), ("1", 0)])
def test_the_threshold_holds_for_them(folder, threshold, count):
    folder.write("a.md", next(iter(WRONG)))
    assert len(folder.found("--threshold", threshold)) == count


def test_eval_reads_a_corpus_of_mechanics(folder):
    wrong, (_, right) = next(iter(WRONG.items()))
    rows = [
        {"text": wrong, "errors": [{"start": 7, "end": 7, "replacement": ",", "kind": "opener"}], "unsure": []},
        {"text": "Then run it , and wait.", "errors": [{"start": 11, "end": 12, "kind": "mark"}], "unsure": []},
        {"text": right, "errors": [], "unsure": []},
        {"text": "You will recieve a message when the job is done.", "errors": [], "unsure": []},
    ]
    folder.write("own.jsonl", "\n".join(map(json.dumps, rows)))
    result = next(each for each in folder.json("--eval", "own.jsonl")["results"] if each["detector"] == "repair")
    assert (result["recall"], result["false_alarm_rate"]) == (1, 0)


@pytest.mark.parametrize(
    ("name", "wrap"), [("a.md", "\n"), ("a.md", "\n> "), ("a.rst", "\n"), ("a.tex", "\n  "), ("a.adoc", "\n")]
)
def test_a_hyphen_takes_the_place_of_a_line_break(repo, name, wrap):
    page = wrap.removeprefix("\n").lstrip() + "The server does not use any third{}party code for this.\n"
    repo.write(name, page.format(wrap))
    repo.commit()
    repo.run("--fix", "--unsafe-fixes")
    assert repo.read(name) == page.format("-")
