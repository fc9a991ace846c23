import pytest

from tests.conftest import COMMAND, DOUBLED, FORM, GOOD, TYPO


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


def test_staged_covers_the_whole_repository_unless_paths_are_given(repo):
    repo.write("docs/a.md", f"{TYPO}\n\n{GOOD}\n")
    repo.write("src/code.py", "")
    repo.commit()
    repo.write("docs/a.md", f"{TYPO}\n\n{DOUBLED}\n")
    repo.git("add", ".")
    assert repo.found("--staged", cwd="src", env={"GIT_DIFF_OPTS": "-u3"}) == [("../docs/a.md", 3, "the the")]
    assert repo.found("--staged", ".", cwd="src") == []


def test_the_number_of_git_processes_does_not_follow_the_number_of_pages(repo, tmp_path):
    names = [f'{number} "é".md' for number in range(40)]
    for name in names:
        repo.write(f"old/{name}", f"`{name}`\n" * 9)
    repo.commit()
    repo.git("mv", "old", "new")
    for name in names[:20]:
        repo.write(f"new/{name}", repo.read(f"new/{name}") + f"\n{DOUBLED}\n")
    repo.git("add", ".")
    assert len(repo.found("--staged", env={"GIT_TRACE": str(tmp_path / "trace")})) == 20
    assert 0 < len((tmp_path / "trace").read_text().splitlines()) < 10


@pytest.mark.parametrize("kind", ["LITERAL", "GLOB", "NOGLOB", "ICASE"])
def test_staged_lines_are_found_however_git_is_told_to_read_paths(repo, kind):
    repo.write("[a].md", f"{GOOD}\n")
    repo.commit()
    repo.write("[a].md", f"{GOOD}\n\n{TYPO}\n")
    repo.git("add", ".")
    assert repo.found("--staged", env={f"GIT_{kind}_PATHSPECS": "1"}) == [("[a].md", 3, "recieve")]


@pytest.fixture
def branches(repo):
    """The branch "other" adds errors, to a page of its own and to one that both branches change."""
    middle = f"\n\n{GOOD}\n\n"
    repo.write("both.md", f"One.{middle}Two.\n")
    repo.commit()
    repo.git("switch", "--create", "other")
    repo.write("both.md", f"{TYPO}{middle}Two.\n")
    repo.write("theirs.md", TYPO)
    repo.commit()
    repo.git("switch", "main")
    repo.write("both.md", f"One.{middle}Three.\n")
    repo.commit()
    return repo


@pytest.mark.parametrize("option", ["--staged", "--since=HEAD"])
def test_in_a_merge_only_lines_that_differ_from_both_parents_count(branches, option):
    branches.git("merge", "--no-commit", "other")
    assert branches.found(option, "--fix") == []
    branches.write("both.md", branches.read("both.md") + f"\n{FORM}\n")
    branches.git("add", ".")
    assert (branches.found(option), branches.read("theirs.md")) == ([("both.md", 7, "return")], TYPO)


def test_the_hook_of_a_clean_merge_passes(branches):
    branches.write(".git/hooks/pre-merge-commit", f"#!/bin/sh\nexec '{COMMAND}' --staged\n").chmod(0o755)
    result = branches.call("git", "merge", "--no-edit", "other")
    assert (result.returncode, "No findings" in result.stderr) == (0, True)


def test_an_open_conflict_is_named_and_the_other_files_are_checked(branches):
    branches.write("theirs.md", GOOD)
    branches.commit()
    branches.call("git", "merge", "other")
    branches.write("new.md", FORM)
    branches.git("add", "new.md")
    report = branches.json("--staged")
    assert [each["path"] for each in report["findings"]] == ["new.md"]
    assert report["unchecked"] == [{"path": "theirs.md", "reason": "is unmerged; resolve its conflict first"}]


@pytest.mark.parametrize(
    ("config", "options", "blocked"),
    [
        ([], ["-m", f"#12 {DOUBLED}"], True),
        ([], ["-m", f"# {DOUBLED}"], True),
        (["-c", "commit.cleanup=strip"], ["-m", f"{GOOD}\n# {DOUBLED}"], False),
        ([], ["-e", "-m", f"{GOOD}\n# {DOUBLED}"], False),
        (["-c", "core.commentChar=auto"], ["-e", "-v", "-m", f"#12 {GOOD}"], False),
        (["-c", "core.commentChar=auto"], ["-e", "-m", f"# {DOUBLED}"], True),
    ],
)
def test_a_commit_message_is_what_git_keeps_of_it(repo, config, options, blocked):
    repo.write(".git/hooks/commit-msg", f"#!/bin/sh\nexec '{COMMAND}' --commit-msg \"$1\"\n").chmod(0o755)
    repo.write("a.md", f"{TYPO}\n")
    repo.git("add", ".")
    result = repo.call("git", *config, "commit", *options, env={"GIT_EDITOR": "true"})
    assert (result.returncode, "1 finding " in result.stderr) == (blocked, blocked)


def test_a_comment_mark_of_several_characters(repo):
    repo.git("config", "core.commentString", "//")
    repo.write("message", f"{GOOD}\n// {DOUBLED}\n// {'-' * 24} >8 {'-' * 24}\n-{TYPO}\n")
    repo.write("short", f"{GOOD}\n// {DOUBLED}\n")
    assert repo.json("--commit-msg", "message", "short")["summary"]["sentences"] == 2
