import pytest

from gptad_lint.core.candidates import Candidate
from gptad_lint.lint.locate import Placer
from gptad_lint.prose import gate
from gptad_lint.prose.document import extract
from gptad_lint.prose.formats import FORMATS


@pytest.mark.parametrize(
    ("source", "old", "new", "rule", "expected"),
    [
        ("Open [guide](x) now", "|guide", "the ", "missing-word", "Open the [guide](x) now"),
        ("*Open* guide now", "|guide", "the ", "missing-word", "*Open* the guide now"),
        ("Open `x` file", "|\ufffc", "the ", "missing-word", "Open the `x` file"),
        ("> It can\n> to run now", " to|", "", "extra-word", "> It can\n> run now"),
        ("Use it in in it in it.", " in it|.", "", "repeated-word", "Use it in in it."),
        ("It works\nworks.", " works|.", "", "repeated-word", "It works."),
        ("Go to\nis it", "to is|", "is to", "word-order", "Go is\nto it"),
        ("It’s name", "It's|", "It'd", "wrong-word", "It’d name"),
        ("A **b**ig cat", "big|", "bag", "wrong-word", None),
    ],
)
def test_a_suggestion_mends_the_source_and_keeps_its_markup(source, old, new, rule, expected):
    document = extract(source, FORMATS["markdown"])
    (sentence,) = document.sentences
    covered, following = old.split("|")
    start = sentence.text.text.rindex(covered + following)
    edit = Placer(sentence.text, source).spot(Candidate(start, start + len(covered), new, rule, "", (1,))).edit
    written = edit and gate.approve(document, [edit])[edit]
    assert (edit and source[: edit.start] + written + source[edit.end :]) == expected
