import pytest

from gptad_lint.project.workspace import Workspace
from tests.conftest import DOUBLED, GOOD, TYPO
from tests.project.test_discovery import listed


def test_walking_respects_gitignore_and_skips_what_is_not_prose(repo):
    repo.write(".gitignore", "build/\n*.gen.md\n")
    repo.write("docs/.gitignore", "draft.md\n!keep.gen.md\n")
    names = "a.md docs/b.RST docs/keep.gen.md docs/draft.md docs/c.gen.md build/d.md node_modules/e.md"
    for name in [*names.split(), "requirements-dev.txt", "LICENSE.txt", "code.py"]:
        repo.write(name, GOOD)
    assert listed(repo) == ["a.md", "docs/b.RST", "docs/keep.gen.md"]
    assert listed(repo, cwd="docs") == ["b.RST", "keep.gen.md"]
    assert listed(repo, "build", "docs/draft.md") == ["build/d.md", "docs/draft.md"]


@pytest.mark.parametrize(("name", "heading"), [("pyproject.toml", "[tool.gptad-lint]\n"), (".gptad-lint.toml", "")])
def test_excludes_hold_for_files_passed_by_name_from_any_folder(repo, name, heading):
    repo.write(name, (heading + 'include = ["docs"]\nexclude = ["old/", "./docs/*.txt"]\n').encode("utf-16"))
    for page in ("a.md", "docs/b.md", "docs/c.txt", "docs/old/d.md"):
        repo.write(page, GOOD)
    assert listed(repo) == ["docs/b.md"]
    assert listed(repo, "../a.md", "b.md", "c.txt", "old/d.md", cwd="docs") == ["b.md"]
    assert listed(repo, "--exclude", "b.md") == []


def test_rules_words_and_overrides(repo):
    settings = """
        disable = ["repeated-word"]
        [[overrides]]
        paths = ["strict/"]
        enable = ["Repeated-Word"]
        words = ["Recieve"]
        [[overrides]]
        paths = ["lax.md"]
        profile = "never.toml"
    """
    repo.write(".gptad-lint.toml", settings)
    repo.write("never.toml", 'extends = "default"\n[sentence]\nthreshold = 1')
    for name in ("a.md", "lax.md", "strict/b.md"):
        repo.write(name, f"{TYPO}\n\n{DOUBLED}\n")
    assert repo.found() == [("a.md", 1, "recieve"), ("strict/b.md", 3, "the the")]
    assert repo.found("a.md", "--enable", "repeated-word", "--disable", "spelling") == [("a.md", 3, "the the")]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ('exlude = ["a"]', 'exlude: unknown key; did you mean "exclude"?'),
        ('exclude = "a"', "exclude: must be a list"),
        ('words = ["a", 1]', "words[2]: must be a string"),
        ('overrides = [{paths = ["a"], word = []}]', 'overrides[1].word: unknown key; did you mean "words"?'),
        ('disable = ["grammar"]', 'disable: "grammar" is not known'),
        ('profile = "gone"', 'profile: there is no profile or file "gone"'),
        ('overrides = [{words = ["a"]}]', "overrides[1].paths: is missing"),
    ],
)
def test_a_fault_names_the_file_and_the_key(folder, setting, message):
    folder.write("pyproject.toml", f"[tool.gptad-lint]\n{setting}\n")
    assert f"pyproject.toml: tool.gptad-lint.{message}" in folder.error()


@pytest.mark.parametrize(
    ("name", "comment"),
    [("a.md", "<!-- {} -->"), ("a.mdx", "{{/* {} */}}"), ("myst.md", "% {}"), ("a.rst", ".. {}"), ("a.txt", "{}")],
)
def test_comments_silence_a_region_or_the_next_block(folder, name, comment):
    def say(command):
        return comment.format(f"gptad-lint: {command}")

    blocks = [
        say("off"), DOUBLED, say("on"), DOUBLED,
        say("ignore-next"), f"- {DOUBLED}\n- {DOUBLED}", DOUBLED,
        say("ignore-next spelling, article -- a quotation"), f"{TYPO} {DOUBLED}",
        say("ignore-next"), GOOD,
    ]  # fmt: skip
    folder.write(name, "\n\n".join(blocks) + "\n")
    assert folder.found() == [(name, line, "the the") for line in (7, 14, 18)]
    assert folder.found("--report-unused-comments")[3:] == [(name, 20, say("ignore-next"))]


def test_a_comment_in_code_silences_nothing_and_a_mistyped_one_is_an_error(folder):
    folder.write("a.md", f"`<!-- gptad-lint: off -->`\n\n```\n<!-- gptad-lint: off -->\n```\n\n{TYPO}")
    folder.write("b.md", f"{GOOD}\n\n<!-- gptad-lint: of -->")
    assert folder.found("a.md") == [("a.md", 7, "recieve")]
    assert 'line 3, "of" is not off, on or ignore-next' in folder.error("b.md")


@pytest.mark.parametrize("arguments", [[], ["docs/a.md"], ["--staged"]])
@pytest.mark.parametrize("settings", ['include = ["dcos/"]', 'extend = "shared/base.toml"'])
def test_an_include_that_matches_nothing_fails_the_run(repo, settings, arguments):
    repo.write("shared/base.toml", 'include = ["docs/"]')
    repo.write(".gptad-lint.toml", settings)
    repo.write("docs/a.md", TYPO)
    repo.git("add", ".")
    assert ".gptad-lint.toml: include matches no file" in repo.error(*arguments)


def test_one_idle_pattern_is_named_and_a_page_outside_the_others_passes(repo):
    repo.write(".gptad-lint.toml", 'include = ["docs/", "REDME.md"]')
    repo.write("docs/a.md", TYPO)
    repo.write("README.md", TYPO)
    result = repo.run("README.md")
    assert (result.returncode, result.stderr) == (
        0,
        'gptad-lint: skipped .gptad-lint.toml: include matches no file with "REDME.md"\n',
    )


def test_folders_that_extend_the_same_settings_share_one_word_list(repo):
    repo.write("base.toml", 'word-files = ["words.txt"]')
    repo.write("words.txt", "one\ntwo\n")
    for name in "ab":
        repo.write(f"{name}/.gptad-lint.toml", f'extend = "../base.toml"\nwords = ["{name}"]')
    workspace = Workspace()
    one, other = (workspace.settings(repo.root / name).choices for name in "ab")
    assert one.words[0] is other.words[0]
    assert [one.has_word(word) for word in ("Two", "a", "b")] == [True, True, False]
