import json
import random
import string

import pytest

from gptad_lint.core.names import folded
from gptad_lint.lint.name_verdicts import MANY_FILES
from gptad_lint.project.content_index import Project, consult
from gptad_lint.project.name_index import NameIndex
from tests.checks.conftest import CLIENT, WITHOUT_A_MODEL, by_page, findings, flagged

PAGE = "Set `retry_limt` to three.\n"
SLIP = ("identifier", "retry_limt", "retry_limit")


def test_a_slip_of_the_projects_own_name_is_an_error(relay):
    relay.write("use.md", PAGE)
    (found,) = findings(relay)
    assert found["message"] == 'The project has no "retry_limt". Did you mean "retry_limit"?'
    assert (found["line"], found["column"], found["severity"], found["fixable"]) == (1, 6, "error", False)


def test_slips_in_each_kind_of_place(relay):
    expected = {
        "```python\nclient = HttpCleint()\n```\n": [("HttpCleint", "HttpClient")],
        "It is an `HTTPClient`.\n": [("HTTPClient", "HttpClient")],
        "With `retry_limit` set, `retry_limt` is three instead of one.\n": [("retry_limt", "retry_limit")],
        "Pass `--dry-rnu` first.\n": [("dry-rnu", "dry-run")],
        "Set RELAY_CAHCE_DIR first.\n": [("RELAY_CAHCE_DIR", "RELAY_CACHE_DIR")],
        "Call `load_profile()` first.\n": [("load_profile", "load_profiles")],
        "See [this](../docs/Installation.md).\n": [("../docs/Installation.md", "../docs/installation.md")],
        "It is in `relay/clients.py`.\n": [("relay/clients.py", "relay/client.py")],
    }
    assert by_page(relay, expected, ".md") == expected


def test_names_that_are_meant_pass(relay):
    pages = [
        "Call `frobnicate_widget` first.\n",
        "All `HttpClients` share it.\n",
        "Compare `retry_limit1` with `retry_limit2`, or with `httpClient`, `retryLimit` or `RETRY_LIMIT`.\n",
        "Compile with `-DRELAY_CACHE_DIR`.\n",
        "```python\ndef load_profile(name):\n    return load_profile(name)\n```\n",
        "```python\nfrom tornado.httpclient import HTTPClient\n```\n",
        "# Changelog\n\n- Added `HTTPClient`.\n- Removed `retry_limmit`.\n",
        "The option `retry_lmit` is now called `retry_limit`.\n",
        "Write `retry_limit` instead of `retry_liimit`.\n",
        "It is `retry_limit`, not the shorter `retry_limi`.\n",
        "Call `recieve_reply` first.\n",
        "Copy `relay/client.py` to `relay/client2.py`, and build `relay/client.pyc`.\n",
        "Fetch `https://example.com/retry_limt/recieve` first.\n",
    ]
    assert by_page(relay, pages, ".md") == {page: [] for page in pages}


def test_a_slip_that_makes_a_real_word_only_warns(relay):
    relay.write("use.md", "Call `load_profile()` first.\n")
    assert [each["severity"] for each in findings(relay)] == ["warning"]
    assert flagged(relay, "--disable", "identifier.real-word") == []


def test_a_compound_that_libraries_part_in_two_ways_only_warns(relay):
    relay.write("relay/files.py", "getFileName()\n" * 3)
    relay.commit()
    relay.write("use.md", "Call `file.getFilename()` first.\n")
    assert [each["severity"] for each in findings(relay)] == ["warning"]


def test_a_slipped_key_shows_though_it_makes_two_words_by_chance(relay):
    relay.write("relay/routes.py", "print(method)\n" * 30)
    relay.commit()
    relay.write("use.md", "```python\nadd_route(methoc, handler)\n```\n")
    assert flagged(relay) == [("identifier", "methoc", "method")]


@pytest.mark.parametrize(("own", "other"), [("pyuwsgi", "pywsgi"), ("pyuproxy", "pyproxy"), ("jsuproxy", "jsproxy")])
def test_a_word_with_the_tag_of_a_language_is_a_name_of_its_own(relay, own, other):
    relay.write("relay/serve.py", f"import {own}\n" * 5)
    relay.commit()
    relay.write("use.md", f"Serve it with `{other}`.\n")
    assert flagged(relay) == []


def test_a_finding_follows_the_other_files(relay):
    relay.write("use.md", PAGE + "\nSee [this](docs/instalation.md).\n")
    assert [text for _, text, _ in flagged(relay)] == ["retry_limt", "docs/instalation.md"]
    relay.write("relay/client.py", CLIENT + "retry_limt = 3\n")
    relay.write("docs/instalation.md", "")  # git does not know of it
    assert "identifier" not in [rule for rule, _, _ in flagged(relay, "use.md")]
    relay.write("relay/client.py", CLIENT)
    assert flagged(relay, "use.md")[0] == flagged(relay, "--no-cache", "use.md")[0] == SLIP


def test_kept_verdicts_are_those_of_a_fresh_run_after_any_edits(repo):
    """With enough pages that only the names which bear on a change are judged again."""
    chance = random.Random(0)
    rights = ["retry_limit", "max_retries", "HttpClient", "subscirption", "load_profiles", "frobnicator"]
    wrongs = ["retry_limt", "max_retry", "HTTPClient", "new_subscirption", "load_profile", "frobnictaor"]
    for number in range(MANY_FILES + 2):
        repo.write(f"docs/{number}.md", f"Call `{wrongs[number % len(wrongs)]}` and `step_{number}` first.\n")
    seen = set()
    for _ in range(10):
        for name in chance.sample([f"{number}.{suffix}" for number in range(4) for suffix in ("py", "md")], 4):
            names = chance.sample(rights, 3) * chance.choice([0, 1, 6]) + chance.sample(wrongs, chance.randrange(2))
            repo.write(name, "".join(f"    {each}\n" for each in [*names, name]))
        repo.git("add", ".")
        found = flagged(repo, "docs")
        assert found == flagged(repo, "--no-cache", "docs")
        seen.add(tuple(found))
    assert len(seen) > 5


def test_it_is_silenced_listed_and_accepted_like_any_finding(relay):
    relay.write("use.md", PAGE)
    for name in ("identifier", "in-code"):
        relay.write(f"{name}.md", f"<!-- gptad-lint: ignore-next {name} -->\n```\nretry_limt\n```\n")
    assert flagged(relay, "--report-unused-comments") == [SLIP]
    for settings in ('words = ["retry_limt"]', 'words = ["limt"]', 'disable = ["in-code"]'):
        relay.write(".gptad-lint.toml", settings)
        assert flagged(relay) == []
    relay.write(".gptad-lint.toml", '[severity]\nin-code = "warning"')
    assert relay.run(*WITHOUT_A_MODEL).returncode == 0
    relay.run(*WITHOUT_A_MODEL, "--accept-existing")
    assert flagged(relay) == []
    relay.write("use.md", "Nothing is left.\n")
    assert [rule for rule, _, _ in flagged(relay)] == ["unused-accepted"]


def test_only_staged_lines_count(relay):
    relay.write("use.md", PAGE + "\nIt has a `stray backtick.\n")
    relay.commit()
    relay.write("use.md", relay.read("use.md") + "\nIt is an `HttpCleint`.\n")
    relay.git("add", ".")
    assert flagged(relay, "--staged") == [("identifier", "HttpCleint", "HttpClient")]


def test_code_is_changed_only_if_that_is_asked_for(relay):
    page = PAGE + "\n```python\n# Open the the file.\nprint('It ended succesfully')\n```\n"
    relay.write("use.md", page)
    relay.commit()
    relay.run("--fix")
    assert relay.read("use.md") == page
    relay.run("--fix", "--unsafe-fixes")
    assert relay.read("use.md") == page.replace("limt", "limit").replace("the the", "the").replace("cesf", "cessf")


def test_no_suggestion_breaks_a_table(relay):
    relay.write("use.rst", "============== =\n``retry_limt`` a\n============== =\n")
    assert flagged(relay) == [("identifier", "retry_limt", None)]


def test_a_notebook_has_its_code_cells_read_with_code_and_never_its_outputs(relay):
    code = {"cell_type": "code", "source": ["HttpCleint()\n"], "outputs": [{"text": "retry_limmit"}]}
    relay.write("use.ipynb", json.dumps({"cells": [{"cell_type": "markdown", "source": PAGE}, code]}))
    assert flagged(relay, "use.ipynb") == [SLIP]
    assert [(each["cell"], each["text"]) for each in findings(relay, "--code", "use.ipynb")] == [
        (1, "retry_limt"),
        (2, "HttpCleint"),
    ]


def test_a_slip_of_the_projects_own_word_is_a_misspelling(repo):
    repo.write("about.md", "We draw it with Grafana, and each subquery is short.\n\n" * 6)
    repo.commit()
    repo.write("use.md", "Open Grafanna to see the subuqery.\n\nIt was written by Ankush Grafnaa.\n")
    found = [(each["rule"], each["suggestion"]) for each in repo.json("use.md")["findings"] if each["line"] == 1]
    assert found == [("spelling", "Grafana"), ("spelling", "subquery")]


def slipped(name, chance):
    at, letter = chance.randrange(len(name)), chance.choice(string.ascii_lowercase)
    before, after = name[:at], name[at + 1 :]
    return chance.choice(
        [
            before + after,
            before + letter + after,
            before + letter + name[at:],
            before + after[:1] + name[at] + after[1:],
        ]
    )


def test_the_index_gives_back_each_spelling_and_finds_it_from_any_slip(tmp_path):
    chance = random.Random(0)
    names = ["".join(chance.choices("abAB", k=5) + chance.choices("abcABC_", k=size % 12)) for size in range(300)]
    (tmp_path / "names").write_text(" ".join(names))

    def check(index):
        for name in names:
            assert index.usage(name).in_source == names.count(name)
            assert index.spellings(folded(name)) == {each for each in names if folded(each) == folded(name)}
            assert folded(name) in index.sharing_a_half(slipped(folded(name), chance))

    consult(NameIndex, ":memory:", Project(tmp_path, {"id": "names"}, lambda path: False), check)
