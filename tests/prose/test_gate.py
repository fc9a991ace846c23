import ast
import json
import random
import tomllib

import pytest
import yaml

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.findings import Edit
from gptad_lint.core.text import words
from gptad_lint.prose import gate
from gptad_lint.prose.document import extract
from gptad_lint.prose.formats import FORMATS
from gptad_lint.prose.formats.code import python
from tests.prose import fuzz

AWKWARD = [
    "quagga", "it's", 'a "b"', '"', "'", "C:\\Users", "C:\\new\\users", "\\", "e.g.:", "a: b", "a #b", "a, b", "*/",
    '"""', "'''", "no", "12", "[a]", "a]", "- a", "R&D", "-->", "é", "a_", "::", "%}", "\\u00",
]  # fmt: skip
SENTENCE = "The zebra eats hay, and the other zebra sleeps by the zebra"


def edit(source, old, new):
    return Edit(source.index(old), source.index(old) + len(old), new)


def offered(source, syntax, old, new):
    return gate.approve(extract(source, FORMATS[syntax]), [change := edit(source, old, new)]).get(change)


def applied(source, approved):
    return gate.apply(source, [(each.start, each.end, text) for each, text in sorted(approved.items())])


@pytest.mark.parametrize(
    ("source", "syntax", "old", "new"),
    [
        ("Use\nof 1. Go.", "markdown", "of 1", "1"),
        ("Use\nof # it", "markdown", "of #", "#"),
        ("See [teh guide].\n\n[the guide]: x", "markdown", "teh", "the"),
        ("See [teh guide].\n\n[teh guide]: x", "markdown", "teh", "the"),
        ("See a <b>bold</b> word.", "markdown", "a <b>bold", "one"),
        ("See a `b` word.", "markdown", "a `b` word", "one"),
        ("It is teh one.", "rst", "teh", "the_"),
        ("It is teh one.", "rst", "teh", "C:\\Users"),
        ("===  ===\nteh  one\n===  ===\n", "rst", "teh", "theirs"),
        ("The confg file\n==============\n", "rst", "confg", "config"),
        ("improt x from 'y'", "mdx", "improt", "import"),
        ("It is teh one.", "mdx", "teh", "{"),
        ("---\ntitle: Use for example this\n---\n", "markdown", "for example", "e.g.:"),
        ("---\ntitle: Noo\n---\n", "markdown", "Noo", "No"),
        ("+++\ntitle = 'It doesnt work'\n+++\n", "markdown", "doesnt", "doesn't"),
        ("r'It doesnt work.'", "python", "doesnt", "doesn't"),
        ("// It is in the folder\nint a;", "c", "folder", "C:\\"),
        ("// It is in the folder now.\nclass A {}", "java", "folder", "C:\\users"),
        ("let a = 1 2;\nlet b = 3;  // It is teh end.\n", "javascript", "teh", "the"),
    ],
)
def test_an_edit_that_would_change_more_than_words_is_refused(source, syntax, old, new):
    assert offered(source, syntax, old, new) is None


@pytest.mark.parametrize(
    ("source", "syntax", "new", "written"),
    [
        ("'It is old here.'", "python", "it's", "it\\'s"),
        ("'''It is old here.'''", "python", "it's", "it's"),
        ('"""It is old here."""', "python", "C:\\Users", "C:\\\\Users"),
        ('r"""It is old here."""', "python", "C:\\Users", "C:\\Users"),
        ("---\ntitle: 'It is old here'\n---\n", "markdown", "it's", "it''s"),
        ('---\ntitle: "It is old here"\n---\n', "markdown", 'e.g.: "a"', 'e.g.: \\"a\\"'),
        (
            json.dumps({"cells": [{"cell_type": "raw", "source": '---\ntitle: "An old one"\n---'}]}),
            "notebook",
            '"',
            '\\\\\\"',
        ),
        ('.. csv-table::\n\n   "It is old here", b\n', "rst", '"a"', '""a""'),
    ],
)
def test_new_text_is_escaped_for_where_it_stands(source, syntax, new, written):
    assert offered(source, syntax, "old", new) == written


def test_a_phrase_keeps_its_line_break():
    assert offered("// Get a web\n// site here.\n", "c", "web\n// site", "home page") == "home\n// page"


def test_the_other_edits_of_the_page_still_pass():
    source = "Frist *one*.\n\nUse\nof 1. Go.\n\n> The lst `x`.\n"
    edits = [edit(source, "Frist", "First"), edit(source, "of 1", "1"), edit(source, "lst", "last")]
    assert sorted(gate.approve(extract(source, FORMATS["markdown"]), edits).values()) == ["First", "last"]


def test_edits_that_only_make_up_for_each_other_are_not_offered():
    source = "+---------+\n| aa bbbb |\n+---------+\n"
    edits = [edit(source, "aa", "aaa"), edit(source, "bbbb", "bbb")]
    assert gate.approve(extract(source, FORMATS["rst"]), edits) == {}


def zebras(document):
    spans = (
        each.text.span(word.start, word.end)
        for each in document.sentences
        for word in words(each.text.text)
        if word.text == "zebra"
    )
    return [span for span in spans if document.source[slice(*span)] == "zebra"]


@pytest.mark.parametrize("syntax", FORMATS)
def test_after_random_suggestions_only_their_words_differ(syntax):
    def blocks(document, new):
        return [(kind, "".join(text.text.replace("zebra", new).split())) for text, kind in document.parsed.blocks]

    made = 0
    for seed in range(40):
        try:
            before = extract(fuzz.document(seed, syntax), FORMATS[syntax])
        except UncheckableError:
            continue
        rng = random.Random(seed)
        new, places = rng.choice(AWKWARD), zebras(before)
        edits = [Edit(*span, new) for span in rng.sample(places, len(places) // 2)]
        alone = [{each: text} for each, text in list(gate.approve(before, edits).items())[:3]]
        for approved in (gate.approve(before, edits, together=True), *alone):
            after = extract(applied(before.source, approved), FORMATS[syntax])
            assert blocks(after, new) == blocks(before, new), seed
            made += len(approved)
    assert made > 5


def from_front_matter(load, fence):
    return lambda source: load(source.split(f"{fence}\n")[1])["summary"]


def from_python(source):
    return ast.get_docstring(ast.parse(source))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("syntax", "page", "read"),
    [
        *(
            ("python", f"{start}@{start.lstrip('r')}\nx = 1\n", from_python)
            for start in ("'", '"', '"""', "r'", 'r"""')
        ),
        *(
            ("markdown", f"---\nsummary: {value}\nslug: a\n---\n", from_front_matter(yaml.safe_load, "---"))
            for value in ("@", "'@'", '"@"', ">-\n  @")
        ),
        *(
            ("markdown", f"+++\nsummary = {quote}@{quote}\n+++\n", from_front_matter(tomllib.loads, "+++"))
            for quote in ("'", '"', "'''", '"""')
        ),
        ("markdown", '{\n"summary": "@"\n}\n', lambda source: json.loads(source)["summary"]),
        (
            "notebook",
            json.dumps({"cells": [{"cell_type": "markdown", "source": ["@"]}]}),
            lambda source: json.loads(source)["cells"][0]["source"][0],
        ),
    ],
)
def test_the_formats_own_parser_reads_each_suggestion_as_it_was_meant(syntax, page, read):
    document, made = extract(page.replace("@", SENTENCE), FORMATS[syntax]), 0
    for number, span in enumerate(zebras(document)):
        parts = SENTENCE.split("zebra")
        for new in AWKWARD:
            if approved := gate.approve(document, [Edit(*span, new)]):
                meant = "zebra".join(parts[: number + 1]) + new + "zebra".join(parts[number + 1 :])
                assert read(applied(document.source, approved)) == meant
                made += 1
    assert made > len(AWKWARD)


@pytest.mark.filterwarnings("error")
def test_pythons_own_parser_warns_of_nothing():
    assert python.is_valid("a = 1if '\\d' else 2or b")
