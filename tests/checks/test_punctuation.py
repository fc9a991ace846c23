import random
import re

from gptad_lint import checks
from gptad_lint.lint.assembler import assemble
from gptad_lint.lint.sources import Page
from gptad_lint.prose.document import extract
from gptad_lint.prose.formats import FORMATS
from tests.checks.conftest import WITHOUT_A_MODEL, by_page, flagged


def test_plain_slips_and_their_repairs(folder):
    expected = {
        "Read the guide , then run it.\n": [("guide ,", "guide,")],
        "Then run the server..\n": [("server..", "server.")],
        "Pick a name, eg. your team.\n": [("eg.", "e.g.")],
        "When it ends,the files are copied.\n": [("ends,", "ends, ")],
        "It waits for a reply (a minute at most.\n": [("(a", None)],
        "It runs all day. You can stop it with **one key**\n": [("key**", "key**.")],
        "It runs all day. You can stop it with one key\n\n## Keys\n": [("key", "key.")],
    }
    assert by_page(folder, expected, ".md") == expected


def test_marks_that_markup_or_layout_explains_pass(folder):
    pages = [
        "Press the button ![save](save.png), or <i class='icon'></i>.\n",
        "Press the button :floppy_disk:, then wait.\n",
        "It has no dependencies. To install it, run\n\n```sh\nmake\n```\n\nand then wait.\n",
        "- It starts faster. It also uses less memory\n",
        "| What | Why |\n|---|---|\n| Cache | It is fast. It is also very small |\n",
        "# It is fast. It is also very small\n",
        "Choose a) this one, or b) that one :)\n",
        "Then run git add . in the folder, and split on , and ; there.\n",
    ]
    assert by_page(folder, pages, ".md") == {page: [] for page in pages}


def test_fix_mends_only_what_it_can_show_to_be_right(folder):
    folder.write("a.md", "Read the guide , then run it..\n")
    folder.run(*WITHOUT_A_MODEL, "--fix")
    assert folder.read("a.md") == "Read the guide, then run it..\n"


def test_comments_and_commit_messages_are_terse(folder):
    terse = "however the server stops. it is hosted on github, you can read it there"
    folder.write("a.py", f"# {terse}\n")
    folder.write("b.md", f"```python\n# {terse}\n```\n")
    folder.write("MESSAGE", f"Stop it\n\n{terse}\n")
    assert folder.found("--code") == folder.found("--commit-msg", "MESSAGE") == []


def test_the_papers_detectors_have_none_of_the_new_rules(folder):
    folder.write("a.md", "Read the guide , then call `getMaxLenght`.\n")
    assert {rule for rule, _, _ in flagged(folder)} == {"punctuation", "code-spelling"}
    assert flagged(folder, "--detector", "baseline") == []


def test_a_space_before_a_comma_is_found_at_its_place_whatever_the_markup():
    pieces = ["guide", "**bold**", "`code`", "[link](a.md)", "🦓", "&amp;more", "*two words*"]
    for seed in range(200):
        chance = random.Random(seed)
        before, after = ("".join(chance.choice("  \n") + chance.choice(pieces) for _ in range(4)) for _ in range(2))
        source = f"Read{before} server , then{after} now.\n"
        document = extract(source, FORMATS["markdown"])
        detections = checks.of_sentences(document, document.sentences)
        (found,) = assemble(Page("", document, document.sentences), detections).findings
        assert (found.start, found.suggestion) == (re.search("server ,", source).start(), "server,"), source
