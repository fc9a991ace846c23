import random

import pytest

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.text import words
from gptad_lint.prose import structure
from gptad_lint.prose.document import extract, parse
from gptad_lint.prose.formats import FORMATS
from gptad_lint.prose.formats.code import python
from tests.prose import fuzz


def harmless(source, syntax, *changes):
    cuts = [(source.index(old), source.index(old) + len(old), new) for old, new in changes]
    return [new for *_, new in structure.harmless(extract(source, FORMATS[syntax]), cuts)]


@pytest.mark.parametrize(
    ("source", "syntax", "old", "new"),
    [
        ("Use\nof 1. Go.", "markdown", "of 1", "1"),
        ("Use\nof # it", "markdown", "of #", "#"),
        ("See [teh guide].\n\n[the guide]: x", "markdown", "teh", "the"),
        ("See [teh guide].\n\n[teh guide]: x", "markdown", "teh", "the"),
        ("It is teh one.", "rst", "teh", "the_"),
        ("===  ===\nteh  one\n===  ===\n", "rst", "teh", "theirs"),
        ("improt x from 'y'", "mdx", "improt", "import"),
    ],
)
def test_an_edit_that_changes_the_markup_is_refused(source, syntax, old, new):
    assert harmless(source, syntax, (old, new)) == []


def test_the_other_edits_of_the_page_are_still_made():
    source = "Frist *one*.\n\nUse\nof 1. Go.\n\n> The lst `x`.\n"
    assert harmless(source, "markdown", ("Frist", "First"), ("of 1", "1"), ("lst", "last")) == ["First", "last"]


@pytest.mark.parametrize("syntax", FORMATS)
def test_after_harmless_edits_only_those_words_differ(syntax):
    def blocks(document):
        return [(block.kind, " ".join(block.text.text.split())) for block in document.parsed.blocks]

    made = 0
    for seed in range(40):
        try:
            before = extract(fuzz.document(seed, syntax), FORMATS[syntax])
        except UncheckableError:
            continue
        zebras = [
            (each.text.starts[word.start], each.text.ends[word.end - 1])
            for each in before.sentences
            for word in words(each.text.text)
            if word.text == "zebra"
        ]
        chosen = random.Random(seed).sample(zebras, len(zebras) // 2)
        cuts = structure.harmless(before, [(*at, "quagga") for at in chosen if before.source[slice(*at)] == "zebra"])
        after = extract(structure.apply(before.source, cuts), FORMATS[syntax])
        assert [(kind, text.replace("quagga", "zebra")) for kind, text in blocks(after)] == blocks(before), seed
        made += len(cuts)
    assert made > 5


@pytest.mark.filterwarnings("error")
def test_pythons_own_parser_warns_of_nothing():
    assert python.program("a = 1if '\\d' else 2or b") == python.program("a = 1 if 'd' else 2 or b") is not None


def test_code_that_is_too_new_for_this_python_is_guarded_too():
    before, after = (parse(f"type A = {name}  # Teh end.", FORMATS["python"]) for name in ("int", "str"))
    assert before.parsed.code() != after.parsed.code()
