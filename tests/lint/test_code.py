"""Source code, notebooks and the other formats, through the command."""

import json
import pkgutil
import sys

import pytest

import gptad_lint
from tests.conftest import DOUBLED, GOOD, TYPO, TYPO_FIXED


def notebook(*sources, output="", **options):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": source} for source in sources]
    code = {"cell_type": "code", "source": [f"# {TYPO}"], "outputs": [{"text": output}]}
    return json.dumps({"cells": [code, *cells], "nbformat": 4}, **options)


PAGES = {
    "a.py": 'def f():\n    """SENTENCE"""\n    return "You will recieve this."\n',
    "b.py": "x = 'é'  # SENTENCE\r\n",
    "a.ts": "/**\n * SENTENCE\n */\nlet x: string = '// You will recieve this.'\n",
    "a.go": "// SENTENCE\npackage a\n",
    "a.c": "int x; /* SENTENCE */\n",
    "a.yml": "# SENTENCE\nx: You will recieve this.\n",
    "a.html": '<p title="You will recieve this.">SENTENCE</p>',
    "a.adoc": "NOTE: SENTENCE\n\n----\nYou will recieve this.\n----\n",
    "a.qmd": "---\ndescription: 'SENTENCE'\n---\n```{odd}\nYou will recieve this.\n```\n",
    "a.ipynb": notebook('# "Café"\n\nSENTENCE', output="You will recieve this."),
}


def test_fix_changes_the_prose_of_each_format_and_no_other_byte(folder):
    for name, page in PAGES.items():
        folder.write(name, page.replace("SENTENCE", TYPO))
    assert len(folder.json("--code", "--fix")["fixed"]) == len(PAGES)
    expected = {name: page.replace("SENTENCE", TYPO_FIXED) for name, page in PAGES.items()}
    expected["a.ipynb"] = expected["a.ipynb"].replace(f"# {TYPO_FIXED}", f"# {TYPO}")
    assert {name: folder.read(name) for name in PAGES} == expected


@pytest.mark.parametrize(
    ("name", "page", "written"),
    [("a.py", "'{}'\n", "doesn\\'t"), ("a.md", "---\nsummary: '{}'\n---\n", "doesn''t"), ("a.py", "r'{}'\n", None)],
)
def test_every_report_has_the_suggestion_as_its_string_needs_it(folder, name, page, written):
    folder.write(name, before := page.format("The server doesnt read its settings when it starts."))
    (finding,) = folder.json("--code")["findings"]
    (diagnostic,) = json.loads(folder.run("--code", "--format", "rdjson").stdout)["diagnostics"]
    (result,) = json.loads(folder.run("--code", "--format", "sarif").stdout)["runs"][0]["results"]
    in_sarif = [fix["artifactChanges"][0]["replacements"][0]["insertedContent"] for fix in result.get("fixes", [])]
    assert finding["suggestion"] == written
    assert [each["text"] for each in diagnostic["suggestions"] + in_sarif] == ([written] * 2 if written else [])
    folder.run("--code", "--fix", "--interactive", input="y\n")
    assert folder.read(name) == before.replace("doesnt", written or "doesnt")


def test_a_typed_replacement_is_escaped_or_refused_aloud(folder):
    folder.write("a.py", f'"""{TYPO}"""\n')
    folder.write("b.md", page := f"---\nsummary: {TYPO}\n---\n")
    result = folder.run("--code", "--fix", "--interactive", input="r\nC:\\Users\nr\ne.g.:\n")
    assert (folder.read("a.py"), folder.read("b.md")) == (f'"""{TYPO}"""\n'.replace("recieve", "C:\\\\Users"), page)
    assert "b.md:2:19 is left as it is" in result.stderr


def test_no_file_costs_the_report_on_the_others(folder):
    nested_strings = "x = " + "f'{" * 300 + "a" + "}'" * 300
    too_deep = {
        "a.yml": "".join(f"{' ' * level}a:\n" for level in range(260)),
        "b.py": "".join(f"{' ' * level}if a:\n" for level in range(400)) + " " * 400 + nested_strings,
        "c.rb": "x = " + '"#{\n' * 202 + "<<AAAAAAAAA\nb\nAAAAAAAAA\n" + '}"' * 202,
        "d.rb": "\n" * 9 + f"x = <<{'A' * 1019}\nb\n{'A' * 1019}\n",
        "e.sh": '"$(\n' * 300 + ')"\n' * 300,
    }
    for name, content in too_deep.items():
        folder.write(name, content)
    folder.write("long.py", f"# {TYPO}\nif a:\n    pass\n" + "elif a:\n    pass\n" * 300)
    folder.write("long.yml", "- a\n" * 33_002 + f"# {TYPO}\n")
    report = folder.json("--code", "--fix")
    assert {each["path"]: "nested" in each["reason"] for each in report["unchecked"]} == dict.fromkeys(too_deep, True)
    assert [each["path"] for each in report["fixed"]] == ["long.py", "long.yml"]


@pytest.mark.parametrize(
    "step",
    [
        "lint.sources.page_of",
        "lint.page_scorer.PageScorer.by_rules",
        "detectors.repair.pipeline.RepairPipeline.detect",
    ],
)
def test_a_fault_of_our_own_costs_only_its_file(folder, monkeypatch, step):
    def fail_on_one_page(*arguments):
        if "Kaboom" in str(arguments):
            raise IndexError("out of range")
        return original(*arguments)

    original = pkgutil.resolve_name(f"gptad_lint.{step}")
    monkeypatch.setattr(f"gptad_lint.{step}", fail_on_one_page)
    monkeypatch.chdir(folder.root)
    folder.write("a.md", "Kaboom goes this page.")
    folder.write("b.md", TYPO)
    outcome = gptad_lint.Session(no_cache=True).check_paths(".")
    assert [(path, reason[:21]) for path, reason in outcome.unchecked] == [("a.md", "unexpected IndexError")]
    assert [each.path for each in outcome.findings] == ["b.md"]


def test_a_file_that_its_grammar_gives_up_on_is_read_and_never_edited(folder):
    folder.write("a.js", page := f"// {TYPO}\nnew syntax of (the) future [a] |> then @ more {{ and ::: more }} " * 3)
    report = folder.json("--code", "--fix")
    assert (report["unchecked"], folder.read("a.js")) == ([], page)
    assert {(each["text"], each["suggestion"]) for each in report["findings"]} == {("recieve", None)}


def test_many_files_that_need_the_option_share_one_line(repo):
    repo.write("a.md", GOOD)
    for name in "abcd":
        repo.write(f"templates/{name}.html", TYPO)
    assert repo.run().stderr == "gptad-lint: skipped templates/a.html and 3 more: checked only with --code\n"
    assert len(repo.json()["skipped"]) == 4


def test_code_is_checked_only_where_that_is_asked_for(repo):
    repo.write("a.md", GOOD)
    repo.write("src/a.py", f"# {TYPO}\n")
    repo.write("src/a.html", TYPO)
    assert [repo.run(*paths).returncode for paths in (["."], ["src/a.py"], ["src/a.html"])] == [0, 0, 2]
    assert "checked only with --code" in repo.error("src/a.html")
    repo.write("src/.gptad-lint.toml", 'code = true\n[[overrides]]\npaths = ["*.html"]\ncode = false\n')
    repo.git("add", ".")
    assert repo.found() == repo.found("--staged") == [("src/a.py", 1, "recieve")]


def test_a_name_of_the_files_own_code_is_no_misspelling(folder):
    folder.write("a.py", f"# {TYPO}\ndef recieve(): pass\n")
    folder.write("plural.py", "# The client recieves a message from the server.\ndef recieve(): pass\n")
    folder.write("b.py", f"# {TYPO}\nprint('You will recieve it.')\n")
    assert folder.found("--code", "--disable", "in-code") == [("b.py", 1, "recieve")]


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("a.py", "# gptad-lint: ignore-next\ndef f():\n    '''{0}'''\n\n# {0}\n"),
        ("a.js", "// gptad-lint: off\n/* {0} */\n// gptad-lint: on\n\n// {0}\n"),
        ("a.html", "<!-- gptad-lint: ignore-next -->\n<p>{0}</p>\n\n\n<p>{0}</p>\n"),
        ("a.adoc", "// gptad-lint: ignore-next\n{0}\n\n\n{0}\n"),
    ],
)
def test_comments_silence(folder, name, page):
    folder.write(name, page.format(DOUBLED))
    assert folder.found("--code", "--report-unused-comments") == [(name, 5, "the the")]


def test_files_that_cannot_be_parsed_or_hold_no_prose_are_named(folder):
    broken = {
        "a.ipynb": '{"cells": [',
        "a.py": "def f(:\n    pass\n" + "x = 1\n" * 9,
        "b.ipynb": notebook(TYPO).replace('"markdown"', '"Markdwon"'),
        "a.rs": "fn ((( }}} let",
        "b.c": "/* open",
    }
    spared = {
        "a.go": f"// Code generated by a tool. DO NOT EDIT.\n\n// {TYPO}\n",
        "a.js": f"/* {TYPO} */" + "f();" * 900,
    }
    for name, content in (broken | spared).items():
        folder.write(name, content)
    folder.write("new.py", f'type A = int\nprint(f"{{d["a"]}} # {TYPO}")\n')
    report = folder.json("--code", "--disable", "in-code")
    assert ([each["path"] for each in report["unchecked"]], report["findings"]) == (sorted(broken), [])
    assert [each["reason"] for each in report["skipped"]] == ["generated", "minified"]


def test_a_notebooks_report_shows_the_cell_whatever_its_outputs_weigh(folder):
    page = notebook([f"<!-- gptad-lint: ignore-next -->\n{DOUBLED}\n\n", f'"Café": {TYPO}\n'], output="x" * 6_000_000)
    folder.write("a.ipynb", page)
    (finding,) = folder.json()["findings"]
    assert (finding["cell"], page[finding["column"] - 1 : finding["end_column"] - 1]) == (2, "recieve")
    title, line, *_ = folder.run().stdout.splitlines()
    assert "spelling: In cell 2: " in title and line == f' 4 | "Café": {TYPO}'


def test_a_run_on_markdown_imports_no_other_parser(folder):
    folder.write("a.md", GOOD)
    folder.write("a.py", f"# {GOOD}")
    imports = folder.call(sys.executable, "-X", "importtime", "-m", "gptad_lint", "--show-prose").stderr
    assert "markdown_it" in imports and "tree_sitter" not in imports and "docutils" not in imports
