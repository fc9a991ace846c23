"""LaTeX, Typst and Org, beyond the marked documents."""

import pytest

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.document import extract
from gptad_lint.prose.formats import FORMATS
from tests.conftest import DOUBLED, GOOD, TYPO, TYPO_FIXED

LATEX = [
    (r"As \cite[p.~3]{a} and $x$ show, it holds\label{b}.", ["As @ and @ show, it holds."]),
    ("It is\n\\[ x = 1. \\]\nThen it ends.", ["It is @.", "Then it ends."]),
    (r"One\footnote{Two \emph{and} three.} four.", ["One four.", "Two and three."]),
    (r"A caf\'e, a {\tt main} and 5\%---``so''.", ['A café, a @ and 5%—"so".']),
    ("One % two\n% three\nfour.", ["One four."]),
    ("\\usepackage{a}\nNot this.\n\\title{This}\n\\begin{document}\nOne.\n\\end{document}\nTwo.", ["This", "One."]),
    (r"\def\a#1{It is not to be read at all.} \newcommand{\b}[1][x]{Nor is this to be read.} One.", ["One."]),
    (r"\begin{description}\item[Name] It is.\end{description}", ["Name", "It is."]),
    (r"\begin{frame}[fragile]{A title} One. \end{frame}", ["A title", "One."]),
    (r"\mybox{This one is plainly a sentence.}", ["This one is plainly a sentence."]),
    (r"One. \iffalse Two. \fi Three |\a{| four.", ["One.", "Three @ four."]),
    ("\\lstnewenvironment{shell}{}{}\n\\begin{shell}\n$ not this\n\\end{shell}\nOne.", ["One."]),
]
TYPST = [
    ("= Title\nOne #emph[two] and #f(x)[three].", ["Title", "One two and @.", "three"]),
    ("#let a = (b: 1,\n  c: 2)\nOne #a.b; two.", ["One @ two."]),
    ('It is $ x = #f("$") . $\nThen [it] ends.', ["It is @.", "Then [it] ends."]),
    ("#for x in (1, 2) [One.]\n\n#if a { [Two.] } else if b [Three.]", ["One.", "Two.", "Three."]),
    ("A snake_case word -- _so_.", ["A snake_case word – so."]),
    ("#context text.lang\n\nOne.", ["One."]),
]
ORG = [
    ("* COMMENT Old\nNot this.\n** Nor this\n* New [1/2]\nOne.", ["New", "One."]),
    ("One[fn::Two /and/ three.] and a/b/c or =x=.", ["One and a/b/c or @.", "Two and three."]),
    ("- One\n  two.\nThree.", ["One two.", "Three."]),
    ("#+begin_src sh\nOne.\n* Two\n#+end_src", ["One.", "Two"]),
    ("See [[a][the ~b~ page]] on <2026-01-02 Fri>.", ["See the @ page on @."]),
]


@pytest.mark.parametrize(
    ("syntax", "source", "expected"),
    [(syntax, *case) for syntax, cases in {"latex": LATEX, "typst": TYPST, "org": ORG}.items() for case in cases],
)
def test_sentences(syntax, source, expected):
    found = extract(source, FORMATS[syntax]).sentences
    assert [each.text.text.replace(PLACEHOLDER, "@") for each in found] == expected


@pytest.mark.parametrize(
    ("syntax", "source", "reason"),
    [
        ("latex", "One.\n\\begin{verbatim}\nTwo.", '"verbatim" on line 2 is never closed'),
        ("latex", "\\emph{" * 500 + "}" * 500, "nested"),
        ("typst", "One.\n#f(a, [b)", "on line 2 is never closed"),
        ("typst", "One $x", "formula on line 1"),
        ("typst", "#" + "(" * 20_000, "nested"),
        ("kotlin", 'val a = 1\nval b = "${', "line 2"),
        ("swift", "/* a /* b */", "never closed"),
        ("php", '<?php f("a); // One.', "never closed"),
        ("vue", "<!-- One.", "never closed"),
        ("json", '{"openapi": "3.1.0", ', "not valid JSON"),
    ],
)
def test_a_file_that_cannot_be_parsed_says_why(syntax, source, reason):
    with pytest.raises(UncheckableError, match=reason):
        extract(source, FORMATS[syntax])


def test_each_is_fixed_in_place_and_silenced_in_its_own_way(folder):
    marks = {"a.tex": "%", "a.typ": "//", "a.org": "#"}
    for name, mark in marks.items():
        page = f"{TYPO}\n\n{mark} gptad-lint: ignore-next\n{DOUBLED}\n".replace("\n", "\r\n")
        folder.write(name, page.encode("utf-16"))
    assert folder.run("--fix", "--report-unused-comments").returncode == 0
    assert all(TYPO_FIXED in (text := (folder.root / name).read_text("utf-16")) and DOUBLED in text for name in marks)


def test_no_other_file_is_read(folder):
    folder.write("other.inc", TYPO)
    for name, include in {
        "a.tex": r"\input{other.inc}",
        "a.typ": '#include "other.inc"',
        "a.org": '#+INCLUDE: "other.inc"',
    }.items():
        folder.write(name, f"{include}\n\n{GOOD}\n")
    assert folder.json()["summary"] | {"scored": 0} == {
        "findings": 0, "errors": 0, "warnings": 0, "files": 3, "sentences": 3, "accepted": 0, "not_english": 0,
        "scored": 0, "device": "cpu",
    }  # fmt: skip


def test_a_term_that_would_be_markup_is_not_offered(folder):
    folder.write(".gptad-lint.toml", '[terms]\n"settings" = "R&D"\n"server" = "50% host"')
    folder.write("a.tex", GOOD)
    assert [each["suggestion"] for each in folder.json()["findings"]] == [None, None]
