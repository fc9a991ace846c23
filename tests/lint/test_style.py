"""A team's own words. Most of these tests switch the detector off, and have no model to fall back on."""

import pytest

from gptad_lint import Finding
from gptad_lint.core.rules import DETECTED
from gptad_lint.lint.silencing import silencing_line
from gptad_lint.prose.formats import FORMATS
from tests.conftest import DOUBLED, GOOD, TYPO

NO_MODEL = ("--disable", ",".join(DETECTED))
TERMS = '[terms]\n"e-mail" = "email"\n"web site" = "website"\n"javascript" = "JavaScript"\n'


def found(project, *arguments):
    report = project.json(*NO_MODEL, *arguments)
    return [(each["rule"], each["text"], each["suggestion"]) for each in report["findings"]]


def test_terms_are_found_in_prose_and_fixed_under_the_usual_guards(offline):
    offline.write(".gptad-lint.toml", TERMS)
    page = '# E-mail\n\n{} the owner of the {} about the {} and `e-mail`.\n\nNever write "e-mail" or JavaScript.\n'
    offline.write("a.md", page.format("E-mail", "web\nsite", "Javascript"))
    assert [each[1:] for each in found(offline)] == [
        *[("E-mail", "Email")] * 2, ("web\nsite", "website"), ("Javascript", "JavaScript"), ("e-mail", "email"),
    ]  # fmt: skip
    assert len(found(offline, "--fix")) == 2
    assert offline.read("a.md") == page.format("Email", "website", "JavaScript")


@pytest.mark.parametrize(
    ("dialect", "expected"),
    [("American", [("organise", "organize"), ("colours", "colors")]), ("british", [("center", "centre")])],
)
def test_dialect(offline, dialect, expected):
    offline.write(".gptad-lint.toml", f'dialect = "{dialect}"')
    offline.write("a.md", "The program lets you organise and analogize the colours at the center of the dialog.")
    assert [each[1:] for each in found(offline)] == expected


@pytest.mark.parametrize("options", [[], ["--no-cache"]])
def test_a_name_is_held_to_the_way_that_the_project_nearly_always_writes_it(offline, options):
    offline.write(
        "a.md", "We use PostgreSQL with REST and createStore here.\n\n" * 20 + "It has MySQL and Mysql in it."
    )
    slips = "Postgresql is fine. So is the postgresql package, the Rest of it, `Postgresql` and a CreateStore type."
    offline.write("b.md", f"# About Postgresql\n\n{slips}\n\nIt reads from Postgresql's own tables.")
    offline.git("add", ".")
    assert found(offline, "b.md", *options) == [("name-case", "Postgresql's", "PostgreSQL's")]
    assert found(offline, "a.md", *options) == []


def test_they_obey_silencing_and_accepted_findings(repo):
    repo.write(".gptad-lint.toml", TERMS)
    repo.write(
        "a.md", f"<!-- gptad-lint: ignore-next term -->\nSend an e-mail to us.\n\nRead your e-mail first. {TYPO}"
    )
    assert [text for *_, text in repo.found("--report-unused-comments")] == ["e-mail", "recieve"]
    assert repo.run("--accept-existing").returncode == repo.run().returncode == 0


def test_extended_settings_add_up(repo):
    repo.write(".gptad-lint.toml", f'word-files = ["words.txt"]\nexclude = ["docs/old.md"]\n{TERMS}')
    repo.write("words.txt", "# Ours\r\n\r\nRecieve  # a product\r\n".encode("utf-16"))
    repo.write("docs/.gptad-lint.toml", 'extend = "../.gptad-lint.toml"\n[terms]\nrestart = "reboot"\n')
    for name in ("a", "old"):
        repo.write(f"docs/{name}.md", f"{TYPO}\n\nRead the e-mail before you restart it.")
    assert repo.found("docs") == [("docs/a.md", 3, "e-mail"), ("docs/a.md", 3, "restart")]
    repo.write(".gptad-lint.toml", 'extend = "docs/.gptad-lint.toml"')
    assert "extend each other in a circle" in repo.error("docs")


def test_review_can_replace_add_a_word_and_answer_for_every_place(folder):
    folder.write("a.md", f"{DOUBLED}\n\n{TYPO}\n")
    folder.write("b.md", f"{TYPO}\n\n{DOUBLED}\n")
    assert folder.run("--fix", "--interactive", input="r!\nthat\nw\n").returncode == 0
    assert folder.read("b.md") == f"{TYPO}\n\n{DOUBLED.replace('the the', 'that')}\n"
    assert folder.read(".gptad-lint.toml") == 'words = ["recieve"]\n'


@pytest.mark.parametrize(
    ("syntax", "page", "line"),
    [
        ("markdown", "> {good}\n> {typo}\n", 1),
        ("mdx", "{good}\n\n{typo}\n", 3),
        ("rst", ".. note::\n\n   {typo}\n", 3),
        ("asciidoc", "{good}\n\n{typo}\n", 3),
        ("python", "#!/bin/python\ndef f():\n    # {typo}\n    pass\n", 3),
    ],
)
def test_a_silencing_comment_goes_where_it_works(folder, syntax, page, line):
    page, form = page.format(good=GOOD, typo=TYPO), FORMATS[syntax]
    before = page[: page.index("recieve")].split("\n")
    number, comment = silencing_line(
        page, form, Finding("", len(before), len(before[-1]) + 1, 0, 0, "spelling", "", "")
    )
    lines = page.splitlines(keepends=True)
    folder.write(f"a{form.suffixes[0]}", "".join([*lines[: number - 1], comment, *lines[number - 1 :]]))
    assert (number, folder.found("--code", "--report-unused-comments")) == (line, [])


@pytest.mark.parametrize(
    ("syntax", "page", "line"),
    [
        ("shell", "cd a\nmake one \\\n  two  # {}\n", 1),
        ("c", "int a;\n#define B \\\n  /* {} */ \\\n  1\n", 1),
        ("javascript", "f();\n// eslint-disable-next-line\ng(); // {}\n", 2),
        ("python", "#!/bin/python\n# coding: latin-1\nf()  # {}\n", 3),
        ("python", 'def f():\n    """One.\n\n    Two.\n\n    {}\n    """\n', 2),
        ("markdown", "One.\n\n1. Two\n\n1. {}\n", 3),
        ("rst", "#. One\n\n#. Two\n\n#. {}\n", None),
        ("asciidoc", ". One\n\n. Two\n\n. {}\n", None),
        ("commit", "{}\n", None),
    ],
)
def test_a_silencing_comment_changes_neither_code_nor_a_list(syntax, page, line):
    before = (page := page.format(TYPO))[: page.index("recieve")].split("\n")
    offered = silencing_line(
        page, FORMATS[syntax], Finding("", len(before), len(before[-1]) + 1, 0, 0, "spelling", "", "")
    )
    assert (offered and offered[0]) == line


WORDINGS = {
    "Kafka": "Apache Kafka", "Mac OS": "macOS", "CLI": "command line", "whitelist": "allowlist", "master": "main",
    "admin": "site owner", "etc.": "and so on", "e.g.": "for example", "approx.": "roughly", "and so forth": "et al.",
    "github": "GitHub", "rest": "REST", "Internet": "internet", "link": "URL", "query": "SQL query", "ping": "pong",
    "pong": "ping", "Node package manager": "npm",
}  # fmt: skip
FIXED = {
    "We run Kafka here.": "We run Apache Kafka here.",
    "Mac OS users can run it on Mac OS.": "macOS users can run it on macOS.",
    "CLI users need the CLI to run.": "Command line users need the command line to run.",
    "Add it to a whitelist.": "Add it to an allowlist.",
    "A whitelist holds the hosts.": "An allowlist holds the hosts.",
    "Ask an admin for it.": "Ask a site owner for it.",
    "Send us a link for it.": "Send us a URL for it.",
    "It has logs, traces, etc.": "It has logs, traces, and so on.",
    "It has logs, etc., and more.": "It has logs, and so on, and more.",
    "It has logs, traces, and so forth.": "It has logs, traces, et al.",
    "Use a name, e.g., yours.": "Use a name, for example, yours.",
    "It takes an hour, approx. Then it ends.": "It takes an hour, roughly. Then it ends.",
    "We use Github Actions here.": "We use GitHub Actions here.",
}
RIGHT = ["We run Apache Kafka here.", "Internet access is needed.", "Do not touch the kill master switch."]
LEFT = [
    "She is a Master of Science now.",
    "Master Boot Record errors stop it.",
    "It was written by Franz Kafka long ago.",
    "It fails in Internet Explorer today.",
    "Push it to the master branch now.",
    "The mode defaults to master here.",
    "Read the rest of the page.",
    "Send a query to it.",
    "Send a ping to it.",
    "Node package manager is needed.",
    "Set THE MASTER KEY here.",
    "Add it to a **whitelist** for now.",
    "It is meant for e.g. servers.",
    "It takes approx. Python hours.",
    "That is enough to master and use it.",
    "Master the basics of it first.",
    "Here is an e.g. of that.",
    "It has logs, etc... But there is more.",
    "Read [The new admin page](https://example.com) first.",
]


def test_a_term_is_fixed_only_where_that_can_be_shown_to_be_right(offline):
    terms = "".join(f'"{old}" = "{new}"\n' for old, new in WORDINGS.items())
    offline.write(".gptad-lint.toml", f'words = ["kill master switch"]\n[terms]\n{terms}')
    pages = {f"{number}.md": text for number, text in enumerate([*FIXED, *RIGHT, *LEFT])}
    for name, text in pages.items():
        offline.write(name, text)
    report = offline.json(*NO_MODEL, "--fix")
    assert {text: offline.read(name) for name, text in pages.items() if offline.read(name) != text} == FIXED
    assert {pages[each["path"]] for each in report["findings"]} - FIXED.keys() == set(LEFT)


def test_names_and_values_that_the_code_uses_keep_their_spelling(offline):
    offline.write(".gptad-lint.toml", 'code = true\ndialect = "british"\n[terms]\nmaster = "main"\n')
    pages = {
        "a.py": 'def f(color, master):\n    """Paint it, if color is given and master is not."""\n',
        "b.py": '"""Options:\n\n--align=A  Where the text is put [default: center].\n"""\n',
        "c.md": "If color is not given, it is red.\n\n```css\na { color: red }\n```\n",
    }
    for name, text in pages.items():
        offline.write(name, text)
    assert found(offline, "--fix")[0] == ("term", "master", None)
    assert {name: offline.read(name) for name in pages} == pages
