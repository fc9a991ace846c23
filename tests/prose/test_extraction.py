import json
import shutil
from pathlib import Path

import pytest

from gptad_lint.prose.document import extract
from gptad_lint.prose.formats import BY_SUFFIX, FORMATS, for_commit_message
from tests.conftest import needs_shared
from tests.prose import fuzz

CASES = Path(__file__).parent / "cases"


def texts(source, syntax="markdown"):
    found = extract(source, FORMATS.get(syntax, syntax))
    assert fuzz.misplaced(found) == []
    return [sentence.text.text.replace("\ufffc", "@") for sentence in found.sentences]


@pytest.mark.parametrize(
    ("cases", "options"), [(CASES, []), *((CASES.with_name(name), ["--code"]) for name in ("code-cases", "more-cases"))]
)
def test_marked_documents(folder, cases, options):
    shutil.copytree(cases, folder.root, dirs_exist_ok=True)
    files = {file["path"]: file["sentences"] for file in folder.json("--show-prose", *options)["files"]}
    for name, expected in json.loads((cases / "expected.json").read_text()).items():
        files[name] = [sentence for sentence in files.get(name, []) if not sentence.get("in_code")]
        words = [word for sentence in files[name] for word in sentence["words"]]
        zebras = sorted([word["line"], word["column"]] for word in words if word["text"].startswith("zebra"))
        assert zebras == sorted(expected["prose"]), name
        assert not [word for word in words if "walrus" in word["text"].lower()], name
        assert expected["sentences"] in (None, len(files.get(name, []))), name


def test_every_word_of_real_docs_stands_at_its_position():
    pages = [path for path in needs_shared("real-docs").rglob("*") if path.suffix in BY_SUFFIX]
    assert len(pages) > 200
    for path in pages:
        assert fuzz.misplaced(extract(path.read_text("utf-8"), BY_SUFFIX[path.suffix])) == [], path


@pytest.mark.parametrize("syntax", FORMATS)
def test_random_documents_extract_with_every_word_in_place(syntax):
    for seed in range(150):
        assert fuzz.check(fuzz.document(seed, syntax), syntax) == [], seed


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (":::note[Take care]\nRead this.\n:::\n", ["Take care", "Read this."]),
        ("::::{tab-set}\n:::{tab-item} First tab\n:sync: a\nOne.\n:::\n::::\n", ["First tab", "One."]),
        (":::{code-block} python\nnot_prose()\n:::\nAfter.\n", ["After."]),
        ("```{eval-rst}\n.. note:: Call :func:`f` now.\n```\n", ["Call @ now."]),
        ("```{versionadded} 1.2 It can jump.\n```\n", ["It can jump."]),
        ("/// note | A title\nThe body.\n///\n", ["A title", "The body."]),
        ("`name`\n\n:   The name.\n\n    More on it.\n", ["The name.", "More on it."]),
        ("!!! note\n\n\n    After two blank lines.\n", ["After two blank lines."]),
        ("import Tabs from '@theme/Tabs'\n\nimport duties are high.\n", ["import duties are high."]),
        ("Press ++ctrl+c++ to stop :smile: it.", ["Press @ to stop it."]),
        ("See [the guide][unknown.name] and ![a small cat](cat.png).", ["See the guide and @.", "a small cat"]),
        ("| a | b |\n|---|---|\n| `x | y` one | two | extra cell |\n", ["a", "b", "@ one", "two", "extra cell"]),
        ("<table><tr><td>One cell</td><td>Two<br>lines</td></tr></table>", ["One cell", "Two", "lines"]),
        ("Use {{ a | b }} or\n{{ c }}\nfor it.", ["Use @ or @ for it."]),
        ("It rose by 5\n% in a year.", ["It rose by 5 % in a year."]),
        ("Let \\(x^2\\) and \\[y_1\\] be given \\(or not\\).", ["Let @ and @ be given (or not)."]),
        ("---\nThis is a paragraph.\n\n---\n", ["This is a paragraph."]),
        ('<img alt="A small cat" src="x.png">\n\n```{image} x.png\n:alt: A dog\n```', ["A small cat", "A dog"]),
        ("```{julia}\nnot prose\n```\n\n```{odd}\n#| echo: false\nnot prose\n```\n", []),
        ("```{odd} It starts right here.\n```\n", ["It starts right here."]),
        ("cat\ncat flap\n: A door.\n", ["cat", "cat flap", "A door."]),
        (
            "```{glossary}\ncat\ncat flap\n  A door.\n\ndog\n  A pet.\n```",
            ["cat", "cat flap", "A door.", "dog", "A pet."],
        ),
        ("export const a = 1\n\nexport function names with care.", ["export function names with care."]),
        ("Go to [](#x) or {% data site.name %} to {% if a %}read{% endif %} it.", ["Go to @ or @ to read it."]),
        (
            "@section intro The start\nSee @ref intro, \\emph{now}.\n\\verbatim\nx\n\\endverbatim",
            ["The start", "See @, now."],
        ),
        ("Press (r)etry, e[x]it or [z]zz for --dry-run [@a-b, p. 3] %%so%% ^id", ["Press retry, exit or @ for @ @"]),
        ('It said "acess denied" [sic] and teh (sic) end.', ["It said @ and @ end."]),
        ("<!-- a --> It goes\non, and\n<!-- b --> <!-- c --> ends.", ["It goes on, and ends."]),
        ("<!-- never closed\n\nStill read.\n", ["<!-- never closed Still read."]),
        ("".join("  " * depth + "- deep\n" for depth in range(30)) + "\nThe end.\n", ["deep"] * 30 + ["The end."]),
    ],
)
def test_markdown(source, expected):
    assert texts(source) == expected


def test_mdx_components_span_lines_and_hold_braces():
    source = "<Card\n  style={{a: '}'}}\n\n  b={() => <i>no</i>}>\n    Inside it.\n</Card>\n\nUse <Icon /> here.\n"
    assert texts(source, "mdx") == ["Inside it.", "Use @ here."]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (".. note::\n\n   A title\n   -------\n\n   The body.\n", ["A title", "The body."]),
        ("=====\nMismatch\n-----\n\nAfter.\n", ["Mismatch", "After."]),
        ("+-----+\n| A broken table |\n+-----+\n", ["A broken table"]),
        ("+------+------+\n| Wide | `🦓` |\n| `🦓` | cell |\n+------+------+\n", ["Wide @", "@ cell"]),
        ("+-----+\n| One |\n| two |\n+-----+\n| stray\n", ["One two", "stray"]),
        (".. testcode::\n\n   print(1)\n\n.. graphviz::\n\n   a -> b\n\n.. todo:: Write this.\n", ["Write this."]),
        (".. deprecated-removed:: 3.1 3.3\n   Use the other.\n", ["Use the other."]),
        (".. c:function:: int f(void)\n\n   Count them.\n", ["Count them."]),
        ('.. csv-table:: Costs\n   :delim: ;\n\n   one, two; "three; four"\n', ["Costs", "one, two", "three; four"]),
        (
            ".. image:: a.png\n   :alt: A small\n      cat\n   :width: 9\n\n.. |b| image:: b.png\n   :alt: A dog",
            ["A small cat", "A dog"],
        ),
        (".. odd:: file.txt\n\n.. odd:: It starts right\n   here.\n", ["It starts right here."]),
        (".. glossary::\n\n   cat\n   cat flap : key\n      A door.\n", ["cat", "cat flap", "A door."]),
        ("Read `this`:title: and Python_ and :kbd:`a <b>`.", ["Read @ and Python and @."]),
        ("One\u2028line, and " + "long " * 3000 + "text.", ["One line, and " + "long " * 3000 + "text."]),
        ("See " + "https://example.com " * 1500, ["See" + " @" * 1500]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_rst(source, expected):
    assert texts(source, "rst") == expected


@pytest.mark.parametrize("wrap", ["{}", ".. note:: First.\n{}", ".. |name| {}"])
@pytest.mark.parametrize(
    "directive", [".. include:: {}", ".. raw:: html\n   :file: {}", ".. csv-table::\n   :file: {}"]
)
def test_rst_reads_no_other_file(tmp_path, wrap, directive):
    (tmp_path / "secret").write_text("A secret.")
    assert set(texts(wrap.format(directive.format(tmp_path / "secret")), "rst")) <= {"First."}


def test_plain_text_has_lists_titles_and_commands():
    source = "Title\n=====\n\n- One item\n- Another\n\n$ make all\n\nRun `make` twice.\n"
    assert texts(source, "text") == ["Title", "One item", "Another", "Run @ twice."]


def test_plain_text_loses_patches_and_literal_blocks_and_joins_hyphenated_words():
    source = "Its config-\nuration is well-\nknown::\n\n   not prose\n\n@@ -1 +1 @@\n not prose\n-a\n+b\n\nThe end.\n"
    assert texts(source, "text") == ["Its configuration is well-known:", "The end."]


def test_commit_message_loses_comments_trailers_and_the_diff():
    source = (
        "fix(cli): Mend it\n\nThe body.\n; A comment\nSigned-off-by: A <a@example.com>\n; --- >8 ---\n+ The diff.\n"
    )
    assert texts(source, for_commit_message(";")) == ["Mend it", "The body."]


@pytest.mark.parametrize(
    "sentences",
    [
        ["It is written in C.", "It runs anywhere."],
        ["Ask J. Smith, cf. Sec. 4, at 5 p.m. today.", "Then wait."],
        ["It is made by Acme Inc. in the U.S. and sold here.", "The U.S. Navy uses it."],
        ['He said "stop."', "We did (twice!).", "Why?"],
        ["Install the package.", "npm does the rest."],
        ["It waits... and then it stops."],
        ["Hallberg et al. 2019"],
        ["The delay is 5 ms.", "No one minds."],
    ],
)
def test_sentence_ends(sentences):
    assert texts(" ".join(sentences)) == sentences


def test_other_languages_are_counted_and_skipped():
    source = (
        "The tool is easy to use.\n\nDas Werkzeug ist sehr einfach.\n\nCet outil est très simple.\n\n这个工具很简单。"
    )
    assert (texts(source), extract(source, FORMATS["markdown"]).foreign) == (["The tool is easy to use."], 3)


def test_a_short_heading_goes_with_its_page():
    assert texts("# Configuracion\n\nEsta herramienta es muy fácil de usar.\n") == []
    assert texts("# Configuracion\n\nThis tool is very easy to use.\n")[0] == "Configuracion"
