from tests.conftest import DOUBLED, FORM, GOOD, TYPO


def test_staged_scores_only_the_sentences_on_changed_lines_as_they_are_staged(repo):
    repo.write("a.md", f"{TYPO}\n\n{GOOD}\n")
    repo.git("add", ".")
    assert repo.found("--staged") == [("a.md", 1, "recieve")]  # before the first commit
    repo.commit()
    repo.write("a.md", f"{TYPO}\n\n{GOOD}\n\n{DOUBLED}\n")
    repo.git("add", ".")
    repo.write("a.md", FORM)
    report = repo.json("--staged", "--no-cache")
    assert [(each["line"], each["text"]) for each in report["findings"]] == [(5, "the the")]
    assert report["summary"]["scored"] == 1


def test_a_renamed_file_has_only_its_changes_checked(repo):
    repo.write("old.md", f"{TYPO}\n\n" + f"{GOOD}\n\n" * 5)
    repo.commit()
    repo.git("mv", "old.md", "nëw [1].md")
    repo.write("nëw [1].md", repo.read("nëw [1].md") + DOUBLED + "\n")
    repo.git("add", ".")
    assert repo.found("--staged") == repo.found("--staged", "nëw [1].md") == [("nëw [1].md", 13, "the the")]


def test_deleting_a_line_touches_the_sentence_around_it(repo):
    repo.write("a.md", f"{TYPO}\nGone.\n\n" + DOUBLED.replace("the the", "the\nroot of\nthe") + "\n")
    repo.commit()
    repo.write("a.md", f"{TYPO}\n\n" + DOUBLED.replace("the the", "the\nthe") + "\n")
    assert [line for _, line, _ in repo.found("--since", "HEAD")] == [3]


def test_since_starts_from_the_merge_base_and_includes_new_files(repo):
    repo.write("a.md", f"{TYPO}\n")
    repo.commit()
    repo.git("branch", "topic")
    repo.write("a.md", f"{GOOD}\n")
    repo.commit()
    repo.git("switch", "topic")
    repo.write("docs/b.md", DOUBLED)
    repo.commit()
    repo.write("c.md", FORM)
    assert repo.found("--since", "main") == [("c.md", 1, "return"), ("docs/b.md", 1, "the the")]
    assert repo.found("--since", "main", cwd="docs") == [("b.md", 1, "the the")]
    assert "knows no commit" in repo.error("--since=--output=x")


def test_a_shallow_clone(repo):
    repo.write("a.md", f"{TYPO}\n")
    repo.commit()
    repo.git("switch", "--create", "topic")
    repo.write("a.md", f"{TYPO}\n\n{DOUBLED}\n")
    repo.commit()
    repo.git("clone", "--depth", "1", "--no-single-branch", repo.root.as_uri(), "../clone")
    assert "this clone is shallow" in repo.error("--since", "HEAD~1", cwd="../clone")
    assert repo.found("--since", "origin/main", cwd="../clone") == [("a.md", 3, "the the")]
