import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.conftest import DOUBLED, FORM, GOOD, TYPO

FILE = ".gptad-accepted.json"


def test_accepted_findings_survive_moves_and_rewrapping_but_a_copy_is_new(repo):
    repo.write("docs/a.md", f"{TYPO}\n\n{DOUBLED}\n")
    assert repo.run("--accept-existing", cwd="docs").returncode == 0
    stored = repo.read(FILE)
    assert json.loads(stored) == {
        "format": 1,
        "findings": [
            {"path": "docs/a.md", "context": "You will recieve a message when", "rule": "spelling"},
            {"path": "docs/a.md", "context": "file to the the server before you", "rule": "repeated-word"},
        ],
    }
    repo.write("docs/a.md", f"{GOOD}\n\n{DOUBLED.replace(' ', chr(10))}\n{TYPO}\n")
    repo.commit()
    assert repo.run().returncode == 0
    assert len(repo.found("--show-accepted")) == 2
    repo.write("docs/a.md", f"{DOUBLED}\n\n" + repo.read("docs/a.md"))
    repo.git("add", ".")
    assert len(repo.found()) == 1
    assert repo.found("--staged") == [("docs/a.md", 1, "the the")]
    assert repo.read(FILE) == stored


def test_accepting_some_files_keeps_the_entries_of_the_others(repo):
    def paths():
        return [entry["path"] for entry in json.loads(repo.read(FILE))["findings"]]

    for name, text in (("a.md", TYPO), ("b.md", DOUBLED), ("c.md", FORM)):
        repo.write(name, text)
    repo.run("--accept-existing")
    repo.write("a.md", GOOD)
    repo.write("b.md", b"\0")
    (repo.root / "c.md").rename(repo.root / "d.md")
    assert repo.found("d.md") == []
    repo.run("--accept-existing", "a.md")
    assert paths() == ["b.md", "c.md"]
    assert repo.run("--accept-existing").returncode == 2
    assert paths() == ["b.md", "d.md"]


def test_a_damaged_or_newer_file_is_an_error_and_is_not_overwritten(repo):
    repo.write("a.md", TYPO)
    for content in ("<<<<<<< HEAD", '{"format": 2, "findings": []}', "[]"):
        repo.write(FILE, content)
        assert FILE in repo.error("--accept-existing")
        assert repo.read(FILE) == content


def entries(project):
    return [(entry["path"], entry["rule"]) for entry in json.loads(project.read(FILE))["findings"]]


def test_entries_of_pages_outside_a_sparse_checkout_are_kept_and_cover_nothing_else(repo):
    repo.write("here/a.md", DOUBLED)
    repo.write("away/b.md", TYPO)
    repo.run("--accept-existing")
    repo.commit()
    repo.git("sparse-checkout", "set", "here")
    repo.run("--accept-existing")
    assert entries(repo) == [("away/b.md", "spelling"), ("here/a.md", "repeated-word")]
    repo.write("here/c.md", TYPO)
    assert repo.found() == [("here/c.md", 1, "recieve")]


def test_writers_at_once_lose_nothing(repo):
    names = [f"{number}.md" for number in range(8)]
    for name in names:
        repo.write(name, DOUBLED)
    repo.run()
    with ThreadPoolExecutor(8) as pool:
        assert [each.returncode for each in pool.map(lambda name: repo.run("--accept-existing", name), names)] == [
            0
        ] * 8
    assert [path for path, _ in entries(repo)] == names
    assert sorted(path.name for path in repo.root.iterdir()) == [".git", FILE, *names]


def test_the_entry_of_a_page_that_is_gone_covers_one_finding(repo):
    repo.write("old.md", TYPO)
    repo.run("--accept-existing")
    (repo.root / "old.md").unlink()
    for name in "abc":
        repo.write(f"{name}.md", TYPO)
    assert [path for path, *_ in repo.found()] == ["b.md", "c.md"]
    repo.run("--accept-existing", "b.md")
    assert (entries(repo), [path for path, *_ in repo.found()]) == ([("b.md", "spelling")], ["a.md", "c.md"])


def test_a_renamed_page_keeps_its_findings_when_it_gets_another(repo):
    repo.write("old.md", TYPO)
    repo.run("--accept-existing")
    (repo.root / "old.md").unlink()
    repo.write("new.md", f"{TYPO}\n\n{DOUBLED}\n")
    assert repo.run("--fix", "--interactive", input="a\n").returncode == repo.run().returncode == 0


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_one_command_resolves_a_merge_conflict(repo, style):
    def accept(name, text):
        repo.write(name, text)
        repo.run("--accept-existing", name)
        repo.commit()

    accept("a.md", FORM)
    repo.git("switch", "--create", "other")
    accept("b.md", TYPO)
    repo.git("switch", "main")
    accept("c.md", DOUBLED)
    repo.call("git", "-c", f"merge.conflictStyle={style}", "merge", "other")
    assert "has a merge conflict; run gptad-lint --accept-existing" in repo.error()
    assert repo.run("--accept-existing", "a.md").returncode == repo.run().returncode == 0
    assert [path for path, _ in entries(repo)] == ["a.md", "b.md", "c.md"]


def test_a_candidate_just_under_the_threshold_is_covered_too(repo):
    def set_threshold(value):
        repo.write("own.toml", f'extends = "default"\n[sentence]\nthreshold = {value}')

    repo.write("a.md", FORM)
    score = repo.json()["findings"][0]["score"]
    set_threshold(min(1, score + 0.06))  # as if this machine scored it that much lower than another
    assert repo.json("--profile", "own.toml", "--accept-existing")["summary"]["accepted"] == 0
    assert repo.json()["summary"]["accepted"] == 1


def test_an_entry_covers_its_error_when_that_is_laid_to_a_word_nearby(repo):
    entry = {"path": "a.md", "context": "This function return a list", "rule": "word-form"}  # around "function"
    repo.write(FILE, json.dumps({"format": 1, "findings": [entry]}))
    repo.write("a.md", FORM.replace("open files", "the the open files"))
    assert [text for *_, text in repo.found()] == ["the the"]


def test_an_entry_that_parts_letters_from_their_accents_still_covers_its_error(repo):
    entry = {"path": "a.md", "context": "cafe\u0301 to recieve a new re", "rule": "spelling"}  # as 0.2.0 wrote it
    repo.write(FILE, json.dumps({"format": 1, "findings": [entry]}))
    repo.write("a.md", "Pay at the cafe\u0301 to recieve a new re\u0301sume\u0301 from the server.\n")
    assert not repo.found() and [text for *_, text in repo.found("--show-accepted")] == ["recieve"]
