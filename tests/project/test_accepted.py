import json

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
