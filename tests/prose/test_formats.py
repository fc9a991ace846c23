import pytest

from gptad_lint.core.errors import UncheckableError
from tests.prose.test_extraction import texts


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("---\ntitle: A page # note\nslug: a-b\ndescription: >-\n  It goes\n  on.\n---\n", ["A page", "It goes on."]),
        ("---\nsummary: 'It''s `x`.'\ntags: [a]\nlead:\n  It is\n  here.\n---\n", ["It's @.", "It is here."]),
        ('+++\ntitle = "A \\"page\\""\ndescription = """\nIt goes on."""\n+++\n', ['A "page"', "It goes on."]),
        ('{\n  "title": "A page",\n  "slug": "a b"\n}\n', ["A page"]),
        ("---\ndescription:\n  en: not read\ntitle: [a, b]\n---\n", []),
    ],
)
@pytest.mark.parametrize("syntax", ["markdown", "rst", "html", "asciidoc"])
def test_front_matter(source, syntax, expected):
    assert texts(source, syntax) == expected


@pytest.mark.parametrize(
    ("syntax", "source", "expected"),
    [
        (
            "python",
            '"""One.\n\n```\nnot prose\n```\n\nTwo *args* and *args."""\nx = 1\n"Three."\nf()\n"no"',
            ["One.", "Two args and @.", "Three."],
        ),
        (
            "python",
            "# Licensed under the Apache License.\n#\n# It is\n# here.\n# if x is None:\n#     return y\n",
            ["It is here."],
        ),
        ("python", 'def f():\n    f"not {x}"\n\ndef g():\n    b"not this"\n', []),
        ("javascript", "/** One.\n * @see a b\n * @param {a} [b] - Two. */\n<a>// no</a>", ["One.", "Two."]),
        ("java", "/**\n * One.\n * <ul><li>Two<li>Three</ul>\n */\nclass A {}", ["One.", "Two", "Three"]),
        ("c", 'char *s = "\\\n// no"; // One.\n#include <a//b>\n', ["One."]),
        ("c", "/* One:\n * |[\n * not prose\n * ]|\n * Two. */", ["One:", "Two."]),
        ("ruby", "# name:: One of +a+\n# +size+:: Two.\n", ["One of @", "Two."]),
        (
            "yaml",
            "# One é.\n{{- if .a\n  }}\na: {{ .é | b }} # Two {{ c }}.\n{% endif %}\n# Three.\n",
            ["One é.", "Two @.", "Three."],
        ),
        (
            "c",
            "/*\n * It goes\n *on, and\n   on, and\n * then it\n * ends.\n */",
            ["It goes on, and on, and then it ends."],
        ),
        (
            "c",
            "/* It goes   */\n/*   on.     */\n// Two\nf(/* three */ /* four */);",
            ["It goes on.", "Two", "three", "four"],
        ),
        ("java", '/** See\n * {@link a#b(c,\n * d)} and\n * <a href="x">\n * this</a>.\n */', ["See @ and this."]),
        ("python", '"""See\n:func:`a`."""', ["See @."]),
        ("c", "// It is @f$ a \\times b @f$ now.", ["It is @ now."]),
        ("rust", "/// One.\n///\n///     not prose\n// Two.\nfn f() {}", ["One.", "Two."]),
        (
            "html",
            '<title>One</title><meta name="description" content="Two."><p>{{ a }} b<img alt="Three">',
            ["One", "Two.", "@ b@", "Three"],
        ),
        ("html", "<p>One &# two<br>three <svg><svg></svg>no</svg> four", ["One &# two", "three @ four"]),
        (
            "asciidoc",
            ":description: One.\n\nimage::a.png[Two,1]\n\n[source]\n--\nno\n--\n\n"
            "|===\na|\n----\nno\n----\n|Three\n|===",
            ["One.", "Two", "Three"],
        ),
        ("quarto", "One^[Two] by @a [b]{.c}.", ["One by @ b.", "Two"]),
    ],
    ids=lambda value: str(value)[:24],
)
def test_constructs(syntax, source, expected):
    assert texts(source, syntax) == expected


@pytest.mark.parametrize(
    ("syntax", "source"),
    [
        ("yaml", "```yaml\n# It is here.\na: 1\n```\n"),
        ("yaml", "a: 1\n@b\n" + "c: 1\n" * 20),
        ("shell", "echo one\n" * 20 + 'if [[ " $a " = *" $b "* ]]; then\n  echo "\n# It is here.\n'),
    ],
)
def test_a_file_is_unchecked_where_an_error_may_hide_comments(syntax, source):
    with pytest.raises(UncheckableError, match="cannot be parsed"):
        texts(source, syntax)
