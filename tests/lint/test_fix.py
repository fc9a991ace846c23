import json
import random
from unicodedata import normalize

import pytest

from tests.conftest import DOUBLED, FORM, GOOD, TYPO, TYPO_FIXED, posix_only

DOUBLED_FIXED = DOUBLED.replace("the the", "the")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@posix_only
def test_fix_keeps_every_other_byte_the_mode_and_the_symlink(folder, encoding):
    page = "# Café\r\n\r\n> **{}**  \n\r\n\t`recieve`\r\n\r\n{}"
    target = folder.write("real.data", page.format(TYPO, DOUBLED).encode(encoding))
    target.chmod(0o640)
    (folder.root / "a.md").symlink_to("real.data")
    result = folder.run("--fix", "--format", "concise", "a.md")
    assert target.read_bytes() == page.format(TYPO_FIXED, DOUBLED_FIXED).encode(encoding)
    assert (target.stat().st_mode & 0o777, (folder.root / "a.md").is_symlink(), result.returncode) == (0o640, True, 0)
    assert result.stdout.splitlines()[0] == 'a.md:3:14: fixed spelling: "recieve" -> "receive"'


def test_grammar_is_reported_but_left_to_the_writer(folder):
    folder.write("a.md", FORM)
    assert folder.run("--fix").returncode == 1
    assert folder.read("a.md") == FORM


def test_diff_is_a_patch_and_nothing_is_written_without_fix(repo):
    repo.write("a b.md", f"{GOOD}\n\n{TYPO}")
    repo.run()
    result = repo.run("--fix", "--diff")
    assert (result.returncode, repo.read("a b.md")) == (1, f"{GOOD}\n\n{TYPO}")
    assert repo.call("git", "apply", input=result.stdout).returncode == 0
    assert repo.read("a b.md") == f"{GOOD}\n\n{TYPO_FIXED}"


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("a.md", "# How to recieve a message\n"),
        ("a.md", TYPO.replace("recieve", "[recieve]") + "\n\n[{}]: https://example.com\n".format("Recieve")),
        ("a.rst", TYPO.replace("recieve a message", "`recieve a message`_")),
        ("a.rst", f"+{'-' * 50}+\n| {TYPO} |\n+{'-' * 50}+\n"),
    ],
)
def test_text_that_a_link_or_a_layout_depends_on_is_left_alone(folder, name, page):
    folder.write(name, page)
    assert {text.lower() for _, _, text in folder.found("--fix")} == {"recieve"}
    assert folder.read(name) == page


def test_a_file_that_changed_since_it_was_read_is_left_alone(repo):
    repo.write("a.md", TYPO)
    repo.git("add", "a.md")
    repo.write("a.md", f"{GOOD} {TYPO}")
    assert "differs from the text that was checked" in repo.error("--fix", "--staged")
    assert repo.read("a.md") == f"{GOOD} {TYPO}"


def test_a_failed_write_loses_nothing(folder):
    resource = pytest.importorskip("resource")
    page = f"{TYPO}\n" + "\n" * 5000
    folder.write("a.md", page)
    folder.run("--diff")
    line = folder.error("--fix", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
    assert "cannot write a.md" in line
    assert (folder.read("a.md"), [path.name for path in folder.root.iterdir()]) == (page, ["a.md"])


def test_a_second_fix_changes_nothing_however_the_text_is_wrapped(folder):
    for seed in range(25):
        rng = random.Random(seed)
        margin, suffix = rng.choice([("", "md"), ("  ", "md"), ("  ", "rst"), ("", "txt")])
        words = " ".join(rng.sample([GOOD, DOUBLED, FORM], 3)).split()
        text = margin + "".join(word + rng.choice([" ", " ", "  ", "\n" + margin]) for word in words)
        folder.write(f"{seed}.{suffix}", text.replace("\n", rng.choice(["\n", "\r\n"])))
    assert len(folder.json("--fix")["fixed"]) == 25
    once = {path: path.read_bytes() for path in folder.root.iterdir()}
    assert all(DOUBLED_FIXED in " ".join(data.decode().replace(">", "").split()) for data in once.values())
    assert folder.json("--fix")["fixed"] == []
    assert once == {path: path.read_bytes() for path in folder.root.iterdir()}


def test_interactive_applies_skips_and_accepts(folder):
    folder.write("a.md", f"{FORM}\n\n{TYPO}\n\n{DOUBLED}\n")
    result = folder.run("--fix", "--interactive", input="y\nwhat\nn\na\n")
    assert folder.read("a.md") == f"{FORM.replace('return', 'returns')}\n\n{TYPO}\n\n{DOUBLED}\n"
    assert (result.returncode, folder.found()) == (1, [("a.md", 3, "recieve")])


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_finding_stays_accepted_when_the_word_beside_it_is_mended(folder, end):
    folder.write("a.md", f"{DOUBLED}{end}{end}The scheduler do not recieve any tasks.{end}".encode())
    result = folder.run("--fix", "--interactive", input="y\ny\na\n")
    assert "does not recieve" in folder.read("a.md")
    assert (result.returncode, folder.json()["findings"]) == (0, [])


def test_a_finding_that_was_accepted_earlier_stays_so_when_the_word_beside_it_is_mended(folder):
    folder.write("a.md", f"{DOUBLED}\n\nThe scheduler do not recieve any tasks.\n")
    folder.run("--fix", "--interactive", input="n\nn\na\n")
    result = folder.run("--fix", "--interactive", input="y\ny\n")
    assert "does not recieve" in folder.read("a.md")
    assert (result.returncode, folder.json()["findings"]) == (0, [])
    assert folder.read(".gptad-accepted.json").count("recieve") == 1


def test_a_file_that_cannot_be_written_back_as_it_was_is_named_and_left(folder):
    stray = f"It’s so. {TYPO}".encode() + b" \xa9"
    folder.write("stray.md", stray)
    (folder.root / "linked.data").hardlink_to(folder.write("linked.md", TYPO))
    report = folder.json("--fix")
    assert [each["text"] for each in report["findings"]] == ["recieve"] * 2
    assert ["hard links" in report["unchecked"][0]["reason"], "other bytes" in report["unchecked"][1]["reason"]] == [
        True
    ] * 2
    assert ((folder.root / "stray.md").read_bytes(), folder.read("linked.md")) == (stray, TYPO)


def test_a_patch_applies_beside_a_page_in_utf16_and_through_a_symlink(repo):
    repo.write("wide.md", TYPO.encode("utf-16"))
    repo.write("real.data", TYPO)
    (repo.root / "link.md").symlink_to("real.data")
    result = repo.run("--diff", "wide.md", "link.md")
    assert "wide.md: no patch can express UTF-16" in result.stderr
    assert (repo.call("git", "apply", input=result.stdout).returncode, repo.read("link.md")) == (0, TYPO_FIXED)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_fixing_staged_text_fails_until_the_fix_is_staged(repo, end):
    repo.git("config", "core.autocrlf", "input")
    repo.write("a.md", TYPO + end)
    repo.git("add", ".")
    result = repo.run("--staged", "--fix")
    assert (result.returncode, repo.read("a.md")) == (1, TYPO_FIXED + end)
    assert "Stage it again" in result.stderr
    assert repo.run("--staged", "--fix").returncode == 1
    repo.git("add", ".")
    assert repo.run("--staged", "--fix").returncode == 0


@pytest.mark.parametrize(("elsewhere", "is_fixed"), [("", True), ("one wroker\n", False)])
def test_a_word_that_the_project_has_in_another_number_is_not_fixed(repo, elsewhere, is_fixed):
    repo.write("a.md", "You can stop all of the wrokers with one command.\n")
    repo.write("a.cfg", elsewhere)
    repo.git("add", ".")
    repo.json("--fix")
    assert ("workers" in repo.read("a.md")) == is_fixed


@pytest.mark.parametrize("options", [[], ["--staged"]])
@pytest.mark.parametrize("target", ["../private.md", "private.conf", ".git/notes.md"])
def test_a_link_out_of_the_projects_pages_is_followed_only_if_named(repo, target, options):
    private = repo.write(target, TYPO)
    (repo.root / "notes.md").symlink_to(target)
    repo.git("add", "notes.md")
    report = repo.json("--fix", *options)
    assert ([each["path"] for each in report["skipped"]], report["findings"]) == (["notes.md"], [])
    assert private.read_text() == TYPO
    repo.run("--fix", "notes.md")
    assert private.read_text() == TYPO_FIXED


def test_a_fix_that_brings_another_into_view_is_followed_by_it(repo):
    repo.write(".gptad-lint.toml", '[terms]\nreceive = "get"\n')
    repo.write("a.md", TYPO)
    patch = repo.run("--diff").stdout
    assert [each["suggestion"] for each in repo.json("--fix")["fixed"]] == ["receive", "get"]
    assert repo.read("a.md") == TYPO.replace("recieve", "get")
    assert repo.call("git", "apply", "--reverse", "--check", input=patch).returncode == 0


def test_no_fix_brings_an_accepted_finding_back(repo):
    repo.write("a.md", page := "You will recieve an e-mail when the job is done.")
    repo.run("--accept-existing")
    repo.write(".gptad-lint.toml", '[terms]\n"e-mail" = "email"\n')
    assert (repo.found("--fix"), repo.found("--fix"), repo.read("a.md")) == (*[[("a.md", 1, "e-mail")]] * 2, page)


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("a.txt", "It goes like this.\n\n>>> send()\n{}\n"),
        ("a.txt", "It goes like this.\n\n$ send\n{}\n"),
        ("a.md", "It goes like this.\n\n>>> send()\n{}\n"),
        ("a.md", "{} <!-- codespell:ignore -->\n"),
        ("a.go", "package a\n\nfunc Example() {{\n\tf()\n\t// Unordered output:\n\t// {}\n}}\n"),
        ("a.go", 'package a\n\n// {}\nimport "C"\n'),
        ("a.rs", "fn f() {{}} //~ ERROR {}\n"),
        ("a.rs", "fn f() {{}}\n//~| {}\n"),
        ("a.c", "// CHECK-NEXT: {}\n"),
        ("a.c", "// RUN: cc %s | FileCheck --check-prefix=ARM %s\n\n// ARM: {}\n"),
        ("a.py", "f()  # E: {}\n"),
        ("a.py", "f()\n# Expected output:\n# {}\n"),
        ("a.rb", "f # => {}\n"),
    ],
)
def test_what_a_program_prints_or_reads_is_not_fixed(folder, name, page):
    folder.write(name, page.format(TYPO))
    assert (folder.json("--code", "--fix")["fixed"], folder.read(name)) == ([], page.format(TYPO))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_letter_is_read_whole_and_keeps_the_form_of_its_accent(repo, form):
    text = "You will recieve a résumé from the café."
    repo.write("a.md", normalize(form, text))
    (page,) = json.loads(repo.run("--show-prose", "--format", "json").stdout)["files"]
    assert [each["text"] for each in page["sentences"]] == [text]
    assert repo.run("--fix").returncode == 0
    assert repo.read("a.md") == normalize(form, text.replace("recieve", "receive"))
