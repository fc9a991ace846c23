"""`--unsafe-fixes`, and accepted findings that are gone."""

import json

import pytest

from tests.conftest import DOUBLED, FORM, GOOD, TYPO, TYPO_FIXED

FORM_FIXED = FORM.replace("return", "returns")
UNSAFE = ("--fix", "--unsafe-fixes")


def entries(project):
    return [(each["path"], each["rule"]) for each in json.loads(project.read(".gptad-accepted.json"))["findings"]]


def rules(project, *arguments):
    return [each["rule"] for each in project.json(*arguments)["findings"]]


def test_every_suggestion_is_applied_in_one_run_which_asks_for_review(repo):
    page = "# How to recieve a message\n\n" + "{}\n\n" * 4  # an anchor depends on the heading
    repo.write("a.md", page.format(FORM, TYPO, "The server can handles many request.", FORM))
    repo.commit()
    patch = repo.run("--diff", "--unsafe-fixes").stdout
    result = repo.run(*UNSAFE)
    expected = page.format(FORM_FIXED, TYPO_FIXED, "The server can handle many requests.", FORM_FIXED)
    assert repo.read("a.md") == expected and "git diff" in result.stderr and f"+{FORM_FIXED}" in patch
    again = repo.json(*UNSAFE)
    assert (again["fixed"], again["unchecked"]) == ([], [])


@pytest.mark.parametrize("state", ["untracked", "staged", "edited", "no git"])
def test_a_file_that_git_could_not_bring_back_is_left(folder, state):
    folder.write("a.md", GOOD)
    if state != "no git":
        folder.git("init", "--quiet")
    if state in ("staged", "edited"):
        folder.commit()
    folder.write("a.md", f"{FORM}\n\n{TYPO}\n")
    if state == "staged":
        folder.git("add", ".")
    assert "a.md: not fixed, because it is not committed" in folder.error(*UNSAFE)
    assert folder.read("a.md") == f"{FORM}\n\n{TYPO}\n"


def test_suggestions_that_undo_each_other_leave_the_page_settled(repo):
    repo.write(".gptad-lint.toml", '[terms]\nfolder = "directory"\ndirectory = "folder"\n')
    repo.write("a.md", f"The server reads the folder when it starts.\n\n{FORM}\n")
    repo.commit()
    assert repo.json(*UNSAFE)["unchecked"] == [] and FORM_FIXED in repo.read("a.md")
    repo.commit()
    assert repo.json(*UNSAFE)["fixed"] == []


def test_a_terms_wording_is_no_misspelling(repo):
    repo.write(".gptad-lint.toml", '[terms]\nreceive = "recieve"\n')
    repo.write("a.md", TYPO)
    assert repo.found() == []


def test_an_accepted_finding_is_not_fixed(repo):
    repo.write("a.md", FORM)
    repo.run("--accept-existing")
    repo.commit()
    assert repo.json(*UNSAFE)["fixed"] == []


def test_an_entry_whose_words_are_gone_is_reported_and_dropped(repo):
    repo.write("a.md", f"{TYPO}\n\n{TYPO}\n\n{FORM}\n")
    repo.run("--accept-existing")
    repo.write("a.md", f"{TYPO_FIXED}\n\n{TYPO}\n\n{FORM}\n")
    (stale,) = repo.json()["findings"]
    assert (stale["path"], stale["rule"], stale["severity"]) == (".gptad-accepted.json", "unused-accepted", "warning")
    assert "recieve" in repo.read(".gptad-accepted.json").split("\n")[stale["line"] - 1]
    assert (repo.run().returncode, repo.run("--strict").returncode) == (0, 1)
    assert rules(repo, "--disable", "unused-accepted") == rules(repo, "--hook") == []
    assert [each["rule"] for each in repo.json("--fix")["fixed"]] == ["unused-accepted"]
    assert sorted(entries(repo)) == [("a.md", "spelling"), ("a.md", "word-form")]
    repo.write("a.md", f"{TYPO}\n\n{TYPO}\n\n{FORM}\n")
    assert rules(repo) == ["spelling"]


def test_an_entry_that_merely_has_no_finding_is_not_stale(repo):
    repo.write("a.md", f"{TYPO}\n\n{FORM}\n")
    repo.run("--accept-existing")
    repo.write("a.md", f"{FORM}\n\n" + TYPO.replace(" a ", "\n*a* "))
    assert rules(repo, "--fix", "--threshold", "1") == rules(repo, "--fix", "--disable", "spelling") == []
    assert len(entries(repo)) == 2


def test_the_entry_of_a_moved_page_is_not_stale_but_that_of_a_deleted_one_is(repo):
    repo.write("a.md", TYPO)
    repo.write("b.md", DOUBLED)
    repo.write("c.md", GOOD)
    repo.write("d.py", f"# {FORM}\n")
    repo.run("--accept-existing", "--code")
    for old, new in (("a.md", "moved.md"), ("d.py", "moved.py")):
        (repo.root / old).rename(repo.root / new)
    (repo.root / "b.md").unlink()
    assert rules(repo, "--fix", "c.md") == [] and len(entries(repo)) == 3
    assert rules(repo) == ["unused-accepted"]
    repo.run("--fix")
    assert entries(repo) == [("a.md", "spelling"), ("d.py", "word-form")]
