import os
import shutil

import pytest

from tests.conftest import COMMAND, GOOD, TYPO, posix_only

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def listed(project, *arguments, **options):
    return [file["path"] for file in project.json("--show-prose", *arguments, **options)["files"]]


@pytest.mark.parametrize("ignored", ["*\n!*/\n!*.md\n", "docs/**\n!docs/a.md\n", "*.md\n", "docs\n"])
def test_a_tracked_page_is_checked_whatever_is_ignored(repo, ignored):
    repo.write(".gitignore", ignored)
    repo.write("docs/a.md", GOOD)
    repo.git("add", "--force", "docs/a.md")
    assert listed(repo) == listed(repo, "docs") == ["docs/a.md"]


def test_git_says_what_is_ignored(repo, tmp_path):
    repo.write(".gitignore", "[[:digit:]].md\n[z-a].md\n")
    repo.git("config", "core.excludesFile", str(repo.write("../global", "global.md\n")))
    repo.write("gone.md", GOOD)
    repo.commit()
    repo.git("worktree", "add", "../tree")
    repo.write(".git/info/exclude", "local.md\n")
    for name in ("1.md", "a.md", "global.md", "local.md", "env/pyvenv.cfg", "env/b.md", "x/node_modules/c.md"):
        repo.write(f"../tree/{name}", GOOD)
    (tmp_path / "tree/gone.md").unlink()
    assert listed(repo, cwd="../tree") == ["a.md"]
    hook = {"GIT_DIR": str(repo.root / ".git/worktrees/tree")}
    assert listed(repo, "env", cwd="../tree", env=hook) == ["env/b.md"]


def test_a_pattern_that_is_not_valid_outside_git(folder):
    folder.write(".gitignore", "[z-a].md\nb.md\n")
    folder.write("a.md", GOOD)
    folder.write("b.md", GOOD)
    assert listed(folder) == ["a.md"]
    assert "a pattern is not valid" in folder.error("--exclude", "[z-a]")


def test_a_plain_lint_needs_no_git(repo, tmp_path):
    repo.write("docs/a.md", TYPO)
    repo.commit()
    for env in ({"PATH": str(tmp_path)}, {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1", "GIT_CONFIG_NOSYSTEM": "1"}):
        assert repo.found(env=env) == [("docs/a.md", 1, "recieve")]
        assert "git" in repo.error("--staged", env=env)


def test_a_submodule_is_left_alone_unless_it_is_named(repo):
    repo.write("a.md", GOOD)
    repo.write("../library/b.md", TYPO)
    for command in (["init"], ["add", "."], ["commit", "--message", "Start"]):
        repo.git("-C", "../library", *command)
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "../library", "library")
    assert [repo.run(option).returncode for option in ("--fix", "--accept-existing")] == [0, 0]
    assert repo.git("-C", "library", "status", "--short") == ""
    assert repo.found("library", env={"GIT_INDEX_FILE": ".git/index"}) == [("library/b.md", 1, "recieve")]


@pytest.mark.parametrize("pattern", ["vendor/", "vendor/**", "/vendor/lib"])
def test_an_excluded_folder_stays_excluded_whatever_settings_it_holds(repo, pattern):
    repo.write(".gptad-lint.toml", f'exclude = ["{pattern}", "*.txt"]')
    for name in ("vendor/lib", "own"):
        repo.write(f"{name}/.gptad-lint.toml", "words = []")
        repo.write(f"{name}/a.txt", GOOD)
    assert listed(repo) == listed(repo, "own/a.txt", "vendor/lib/a.txt") == ["own/a.txt"]


def test_documents_that_cannot_be_read_are_named(repo):
    repo.write("manual/guide.texi", TYPO)
    repo.write("Makefile", "all:\n")
    assert "manual/guide.texi: not a format that can be read" in repo.error("manual")
    assert [repo.run(*each).returncode for each in (["--exclude", "*.texi"], ["--staged"], ["Makefile"])] == [0, 0, 0]
    repo.write("a.md", GOOD)
    repo.git("add", ".")
    for result in (repo.run(), repo.run("--staged")):
        assert (result.returncode, "skipped manual/guide.texi" in result.stderr) == (0, True)


def test_only_a_list_of_packages_is_passed_over_for_its_name(folder):
    for name in ("system-requirements.txt", "requirements/hardware.txt", "license-faq.txt", "dev-requirements.txt"):
        folder.write(name, TYPO)
    folder.write("requirements/web.txt", "# Pinned becuase of the the proxy\nreqests>=2\n-r base.txt\nflask\n")
    assert [path for path, *_ in folder.found()] == [
        "license-faq.txt",
        "requirements/hardware.txt",
        "system-requirements.txt",
    ]


@posix_only
@pytest.mark.skipif(IS_ROOT and not shutil.which("setpriv"), reason="root can read any folder")
def test_a_folder_that_cannot_be_read_is_named(repo):
    repo.write("docs/secret/a.md", GOOD).parent.chmod(0)
    limited = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * IS_ROOT
    result = repo.call(*limited, COMMAND, "--show-prose", cwd="docs")
    (repo.root / "docs/secret").chmod(0o700)
    assert (result.returncode, result.stderr) == (2, "gptad-lint: error: secret: Permission denied\n")


def test_documents_in_other_formats_and_folders_with_no_page_are_listed(folder):
    for name in ("a/page.texi", "b/de.po", "c/data.bin"):
        folder.write(name, TYPO)
    report = folder.json("a", "b", "c")
    assert [each["path"] for each in report["unchecked"] + report["skipped"]] == ["a/page.texi", "b/de.po", "c"]
