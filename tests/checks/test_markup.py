import pytest

from tests.checks.conftest import WITHOUT_A_MODEL, by_page, flagged

MARKDOWN = {
    "Run `make now.\n": [("`make", None)],
    "Run `make and then `stop` it.\n": [("`make", None)],
    "See [this] (https://example.com) first.\n": [("] (https://example.com)", "](https://example.com)")],
    "See [this](https://example.com/a first.\n": [("](https://example.com/a", None)],
    "See (this)[https://example.com] first.\n": [("(this)[https://example.com]", "[this](https://example.com)")],
    "```{warnign}\nIt is slow.\n```\n": [("warnign", "warning")],
    "```sh\nmake\n\nThis sentence is shown as a part of the code.\n": [("```sh", None)],
    "A backtick (`) or \\`this\\` is shown, and so is `that' one.\n": [],
    "It is [optional] (see below), as in `[a] (https://example.com)`.\n": [],
}
REST = {
    "Call func:`open` first.\n": [("func:`open`", ":func:`open`")],
    "Call :func`open` first.\n": [(":func`open`", ":func:`open`")],
    "Call :func: `open` first.\n": [(":func: `open`", ":func:`open`")],
    "Call :fucn:`open` first.\n": [("fucn", "func")],
    "It has ``Row``s and ``None`` too.\n": [("``Row``s", None)],
    "It raises a``KeyError`` then.\n": [("a``KeyError``", None)],
    "See `this <https://example.com>` first.\n": [("<https://example.com>`", "<https://example.com>`_")],
    "See `this<https://example.com>`_ first.\n": [("s<https://example.com>`_", None)],
    "See [this](https://example.com) first.\n": [("](https://example.com)", None)],
    ".. versionchanges:: 2.0\n": [("versionchanges", "versionchanged")],
    ".. note:\n\n   It is slow.\n\nIt goes on.\n": [(".. note:", ".. note::")],
    "..note:: It is slow.\n": [("..note::", ".. note::")],
    ".. code-block:: python\n   x = 1\n": [(".. code-block:: python", None)],
    ".. tabs::\n\n   .. http:get:: /a\n\n.. TODO: mend this\n\n.. _note:\n": [],
    "Write ``:func:`name``` or \\`this\\`, with this name: `path`, and :xref:`that`.\n": [],
    ".. role:: funk\n.. role:: clas\n\nCall :clas:`open` first.\n": [],
    ".. diagram::\n\n   a `b *c\n": [],
}


@pytest.mark.parametrize(("suffix", "expected"), [(".md", MARKDOWN), (".rst", REST)])
def test_markup_that_does_not_render(folder, suffix, expected):
    assert by_page(folder, expected, suffix, "--disable", "code-spelling,identifier,punctuation") == expected


def test_a_projects_own_directive_passes(repo):
    repo.write("use.rst", ".. versionchanges:: 2.0\n")
    assert len(flagged(repo)) == 1
    repo.write("conf.py", 'app.add_directive("versionchanges", Changes)\n')
    repo.commit()
    assert flagged(repo) == []


def test_unsafe_fixes_mend_markup_and_leave_the_rest(repo):
    page = "Call func:`open` first.\n\n.. note:\n\n   It is slow.\n\n.. code-blokc:: python\n\n   x = 1\n"
    repo.write("use.rst", page)
    repo.commit()
    repo.run(*WITHOUT_A_MODEL, "--fix")
    assert repo.read("use.rst") == page
    assert repo.run(*WITHOUT_A_MODEL, "--fix", "--unsafe-fixes").returncode == 0
    assert repo.read("use.rst") == page.replace("func:", ":func:").replace("note:", "note::").replace("kc", "ck")
