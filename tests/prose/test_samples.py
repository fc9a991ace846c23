import json

import pytest

from gptad_lint.prose.document import extract
from gptad_lint.prose.formats import FORMATS
from tests.conftest import FORM, GOOD


def in_code(source, form):
    return [each.text.text for each in extract(source, FORMATS.get(form, form)).sentences if each.in_code]


@pytest.mark.parametrize(
    ("syntax", "page"),
    [
        ("markdown", "```python\nx = '# no'  # @\n```\n"),
        ("markdown", '- Item\n\n  ~~~ {.py}\n  def f():\n      """@"""\n  ~~~\n'),
        ("markdown", "> ```js title=a.js\n> get('https://a.b/c d') /* @ */\n> ```\n"),
        ("markdown", "```{code-block} sql\nSELECT 1 -- @\n```\n"),
        ("mdx", "```html\n<!-- @ -->\n```\n"),
        ("quarto", "```{r}\n#| echo: false\n# @\n```\n"),
        ("rst", ".. code-block:: ini\n   :linenos:\n\n   ; @\n"),
        ("asciidoc", "[source,java]\n----\n// @\n----\n"),
        ("python", 'raise ValueError("@")\n'),
        ("python", 'add("--all", help="The server reads its "\n    "settings when it starts.")\n'),
        ("go", 'package a\nvar e = errors.New("@")\n'),
        ("shell", 'echo "@"\n'),
    ],
)
def test_prose_in_code_is_read(syntax, page):
    page = page.replace("@", GOOD)
    assert in_code(page, syntax) == [GOOD]
    assert in_code(page, FORMATS[syntax]._replace(reads_code=False)) == []


@pytest.mark.parametrize(
    ("syntax", "page"),
    [
        ("markdown", "```\n# @\n```\n"),
        ("markdown", "```console\n# apk add curl and more\n```\n"),
        ("markdown", "```python\nprint('# @')\n# x = load(path)\n```\n"),
        ("python", 'check("@")\n'),
        ("python", 'raise ValueError("It could not find the " + name)\n'),
    ],
)
def test_other_code_is_not(syntax, page):
    assert in_code(page.replace("@", GOOD), syntax) == []


def test_a_silencing_comment_in_a_sample_is_an_example():
    assert extract("```python\n# gptad-lint: off\n```\n", FORMATS["markdown"]).silences == []


def test_the_command_checks_comments_in_samples_and_in_code_cells(folder):
    folder.write("a.md", f"```python\n# {FORM}\n```\n")
    folder.write("b.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": [f"# {FORM}"]}]}))
    assert folder.found() == [("a.md", 2, "return")]
    assert folder.found("--code") == [("a.md", 2, "return"), ("b.ipynb", 1, "return")]
    assert folder.found("--code", "--disable", "in-code") == []
    (file,) = folder.json("--show-prose", "a.md")["files"]
    assert [each["in_code"] for each in file["sentences"]] == [True]
