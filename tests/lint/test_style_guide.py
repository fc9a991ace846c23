"""Terms with forms, reasons and patterns, and the case of headings. None of this needs a model."""

import tomllib

import pytest

from tests.conftest import GOOD, ROOT
from tests.lint.test_style import NO_MODEL, found

NAMES = "We deploy with Acme Cloud, and the store of Acme Cloud is a Quokka cluster. The cloud has a store.\n\n" * 3


def mended(project, settings, text):
    project.write(".gptad-lint.toml", settings)
    project.write("a.md", text)
    project.commit()
    assert project.run(*NO_MODEL, "--fix", "--unsafe-fixes").returncode in (0, 1)
    return project.read("a.md")


@pytest.mark.parametrize(
    ("term", "before", "after"),
    [
        (
            'whitelist = {use = "allowlist", inflect = true}',
            "Whitelisted hosts are in a whitelist or two whitelists.",
            "Allowlisted hosts are in an allowlist or two allowlists.",
        ),
        (
            'abort = {use = "stop", inflect = true}',
            "It aborted after aborting what it aborts.",
            "It stopped after stopping what it stops.",
        ),
        (
            '"log in" = {use = "sign in", inflect = true}',
            "She logs in, and stays logged in.",
            "She signs in, and stays signed in.",
        ),
        (
            '"master branch" = {use = "main branch", inflect = true}',
            "Both master branches moved.",
            "Both main branches moved.",
        ),
        ('execute = {use = "run", inflect = true}', "It is executed while executing.", "It is run while running."),
        ('whitelist = "allowlist"', "It is whitelisted.", "It is whitelisted."),
        (
            "'log ?in to' = {use = \"sign in to\", regex = true}",
            "Login to it, or log in to `login to`, or blogin to it.",
            "Sign in to it, or sign in to `login to`, or blogin to it.",
        ),
        ("'(click(?:ed)?) on' = {use = '\\1', regex = true}", "We clicked on it.", "We clicked it."),
        ('"a.b" = "c"', "We have axb here.", "We have axb here."),
    ],
)
def test_terms(offline, term, before, after):
    assert mended(offline, f"[terms]\n{term}", before) == after


def test_a_term_can_be_banned_with_a_reason_and_allowed_again(offline):
    settings = (
        '[terms]\nsimply = {message = "Say how."}\nhack = {inflect = true}\nvia = {use = "by", message = "Latin."}\n'
    )
    offline.write(
        ".gptad-lint.toml", settings + '[[overrides]]\npaths = ["b.md"]\nterms = {simply = false, via = false}'
    )
    offline.write("a.md", "Simply send the hacks via mail.")
    offline.write("b.md", "Simply send it via mail.")
    assert [(each["message"], each["suggestion"]) for each in offline.json(*NO_MODEL)["findings"]] == [
        ('Avoid "Simply". Say how.', None), ('Avoid "hacks".', None), ('Write "by", not "via". Latin.', "by"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("term", "words"),
    [
        ("'log(in' = {regex = true}", "terms.log(in: not a valid pattern"),
        ("'a*' = {regex = true}", "matches empty text"),
        ("'(a{999}){999}' = {regex = true}", "multiply to more than"),
        ("'(a)' = {regex = true, use = '\\2'}", "must name a group"),
        ("'a' = {regex = true, inflect = true}", "cannot be inflected"),
        ("a = {uses = 'b'}", 'did you mean "use"?'),
        ("a = {use = ''}", "must not be empty"),
        ("'(?:(\\w|\\w\\w|\\s)+\\1?)+!' = {regex = true}", "is too slow"),
    ],
)
def test_a_bad_term_is_a_clear_error(offline, term, words):
    offline.write(".gptad-lint.toml", f"[terms]\n{term}")
    offline.write("a.md", f"{GOOD[:-1]} and {GOOD[:-1].lower()}, so it can answer!")
    assert words in offline.error(*NO_MODEL)


def test_a_plain_key_that_looks_like_a_pattern_gets_a_notice(offline):
    keys = ["log ?in", "colou?r", r"\bfoo\b", "he|she", "files?", "C++", "e.g.", "file(s)", "and/or", "why?"]
    offline.write(".gptad-lint.toml", "[terms]\n" + "".join(f"'{key}' = 'x'\n" for key in keys))
    offline.write("a.md", "You can log in now.")
    result = offline.run(*NO_MODEL)
    assert result.returncode == 0 and [key for key in keys if f"terms.{key}: " in result.stderr] == keys[:5]


@pytest.mark.parametrize(
    ("case", "before", "after"),
    [
        ("sentence", "Getting Started With the Store", "Getting started with the store"),
        ("sentence", "Moving to Acme Cloud From Quokka", "Moving to Acme Cloud from Quokka"),
        ("sentence", "Using `Store` With HTTP On GitHub And Windows", "Using `Store` with HTTP on GitHub and Windows"),
        ("sentence", "Step 2: Install What I Need", "Step 2: Install what I need"),
        ("sentence", "The Content Security Policy (CSP) Header", "The Content Security Policy (CSP) header"),
        ("sentence", "Plan B in Python", "Plan B in Python"),
        ("title", "Getting started with the `store` of npm", "Getting Started with the `store` of npm"),
        ("title", "Built-in types through the years", "Built-in Types through the Years"),
        ("title", "Are there any “real” projects today", "Are There Any “real” Projects Today"),
        ("any", "Getting Started", "Getting Started"),
    ],
)
def test_heading_case(offline, case, before, after):
    offline.write("names.md", NAMES)
    assert mended(offline, f'heading-case = "{case.title()}"', f"# {before}\n") == f"# {after}\n"


def test_a_heading_is_recased_only_when_that_is_asked_for(offline):
    offline.write(".gptad-lint.toml", 'heading-case = "sentence"')
    offline.write("a.rst", "Getting Started\n===============\n\n- An Item Is No Heading\n")
    assert found(offline, "--fix") == [("heading-case", "Started", "started")]


def test_the_example_guide_can_be_extended(offline):
    guide = (ROOT / "examples/style.toml").read_text("utf-8")
    assert len(tomllib.loads(guide)["terms"]) == 40
    offline.write("style.toml", guide)
    offline.write(".gptad-lint.toml", 'extend = "style.toml"')
    offline.write("a.md", "In order to start, simply click on the button that is whitelisted.")
    result = offline.run(*NO_MODEL, "--format", "concise")
    assert (result.returncode, result.stderr, result.stdout.count("term (warning)")) == (0, "", 4)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", "We have deployed quokka apps for years.", ["quokka"]),
        ("a.md", "You can run quokka from a shell.", []),
        ("a.md", "You need the quokka package for this.", []),
        ("a.md", "Then call on quokka --help to see more.", []),
        ("a.md", "It is built on [quokka](https://example.com) these days.", []),
        ("a.py", "# We have deployed quokka apps for years.\n", []),
    ],
)
def test_a_name_learns_its_first_letter_from_the_project(offline, name, text, expected):
    offline.write("names.md", "It is built on Quokka, and we like Quokka.\n\n" * 5)
    offline.write(name, text)
    offline.commit()
    assert [each[1] for each in found(offline, "--code") if each[0] == "name-case"] == expected
