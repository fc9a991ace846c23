import random
import re
import sys
from itertools import combinations
from pathlib import Path

import pytest

from gptad_lint.core.candidates import Candidate
from gptad_lint.core.files import MODEL_DATA
from gptad_lint.core.text import units
from gptad_lint.detectors.english.articles import article_for
from gptad_lint.detectors.repair.later_passes import CorrectedText
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.sentence import LONGEST_UNIT, WINDOW_BYTES, windows
from gptad_lint.model.backends.pytorch import devices
from tests.conftest import DOUBLED, FORM, GOOD, ROOT, TYPO
from tests.model.test_gpu import GPUS

still_wrong = pytest.mark.xfail(strict=True, raises=AssertionError, reason="the detector gets this wrong")
SLIPS = [
    ("Run the comand again.", "spelling", "Run the command again."),
    ("It does not wrok.", "spelling", "It does not work."),
    ("The worker wont start without a queue.", "wrong-word", "The worker won't start without a queue."),
    ("Nothing is is saved.", "repeated-word", "Nothing is saved."),
    ("There is two modes.", "word-form", "There are two modes."),
    ("The mail will be send tomorrow.", "word-form", "The mail will be sent tomorrow."),
    ("This is faster then before.", "wrong-word", "This is faster than before."),
    ("Please check you email.", "wrong-word", "Please check your email."),
    ("Use a editor.", "article", "Use an editor."),
    ("The limit can raised in the settings.", "missing-word", "The limit can be raised in the settings."),
    ("This will be create a new table.", "extra-word", "This will create a new table."),
    ("The next step to is configure the proxy.", "word-order", "The next step is to configure the proxy."),
    ("Save first, or you will loose your work.", "wrong-word", "Save first, or you will lose your work."),
    ("The steps are listed bellow.", "wrong-word", "The steps are listed below."),
    ("The call has no side affects.", "wrong-word", "The call has no side effects."),
    ("This bug is a case and point.", "wrong-word", "This bug is a case in point."),
    ("We recommend to use a proxy.", "word-form", "We recommend using a proxy."),
    ("The flag is resetted on each run.", "spelling", "The flag is reset on each run."),
    ("You have to login first.", "spelling", "You have to log in first."),
    ("You must open new terminal first.", "missing-word", "You must open a new terminal first."),
    ("It can encode/deocde the stream.", "spelling", "It can encode/decode the stream."),
    ("It prints the aplication's version.", "spelling", "It prints the application's version."),
    ("NEVER EDIT THIS GENERTAED FILE BY HAND.", "spelling", "NEVER EDIT THIS GENERATED FILE BY HAND."),
    ("# Prerequisities", "spelling", "# Prerequisites"),
    ("# Instalation guide", "spelling", "# Installation guide"),
    ("## Working with with files", "repeated-word", "## Working with files"),
    ("- Adds suport for plugins", "spelling", "- Adds support for plugins"),
]
CORRECT = [
    "The colour of the dialogue box is grey, and we recognise that behaviour.",
    "The color of the dialog box is gray, and we recognize that behavior.",
    "We initialise the serialiser, then tokenise the labelled input whilst it is read.",
    "Deploy it with kubectl, Traefik and gunicorn.",
    "Pass an `int` or an `str` to the function.",
    "It opens a SQL session, and an SQL session can be shared.",
    "Some firmware run their own checks, and the metadata are kept.",
    "The DevTools require a recent browser.",
    "The result is not hashable, so it cannot be a key.",
    "This section was written by Ana Pereda and Tom Weller.",
    "Later steps are built from that same source file.",
    "Load a stemmer for each language before the search starts.",
    "Create the client, and pass it the factory.",
    "The cable was loose, so we lost the link.",
    "It speaks TCP/IP, and keeps its state in etcd/consul.",
    "USE AT YOUR OWN RISK WITH POSIX OR CYGWIN.",
    "Read the [how to write a plugin](plugins.md) guide, and then see [Release Process](release.md).",
    "# Memoizing results",
    "# Create new project",
    "- Fix crash on startup",
    "- Returns list of items.",
    "| Name | Meaning |\n|---|---|\n| `n` | Number of retries before request fails |",
]


def page(paragraphs):
    return "\n\n".join(paragraphs) + "\n"


def test_plain_slips_get_their_rule_and_their_fix(folder):
    folder.write("a.md", page(bad for bad, _, _ in SLIPS))
    found = []
    for each in folder.json()["findings"]:
        bad = SLIPS[each["line"] // 2][0]
        found.append(
            (bad, each["rule"], bad[: each["column"] - 1] + each["suggestion"] + bad[each["end_column"] - 1 :])
        )
    assert found == SLIPS


def test_correct_sentences_are_spared(folder):
    folder.write("a.md", page(CORRECT))
    folder.write("b.md", (Path(__file__).parent / "own-correct.txt").read_bytes())
    assert folder.found() == []


def test_a_sentence_can_have_several_findings_however_long_it_is(folder):
    clause = "the server reads its settings when it starts, and "
    folder.write("a.md", f"You will recieve a message when {clause * 130}it opens the the file.")
    assert [text for _, _, text in folder.found()] == ["recieve", "the the"]


def test_an_edit_that_changes_nothing_is_not_tried(folder):
    folder.write("a.md", "On other other hand, it can be helpful to include a short example.")
    findings = folder.json()["findings"]
    assert findings and all(each["suggestion"] != each["text"] for each in findings)


def test_errors_side_by_side_do_not_hide_each_other(folder):
    folder.write("a.md", "The files are copied form the sorce evrey night.")
    assert [text for _, _, text in folder.found()] == ["form", "sorce", "evrey"]


def test_a_message_says_why(folder):
    messages = {
        "These files is read at the start.": '"files" is plural, so use "are".',
        "There is two modes.": 'The subject is plural, so use "are".',
        "The server can handles many requests.": '"can" takes the plain form of a verb, so use "handle".',
        "Each job has it's own folder.": '"it\'s" is short for "it is". Use "its".',
        "The log holds more informations.": '"information" has no plural, so do not write "informations".',
    }
    folder.write("a.md", page(messages))
    assert [each["message"] for each in folder.json()["findings"]] == list(messages.values())


def test_a_span_of_a_mended_sentence_leads_back_to_the_same_text():
    for seed in range(200):
        rng = random.Random(seed)
        text, edges = "".join(rng.sample("abcdefghijklmnopqrst", 20)), sorted(rng.sample(range(20), 6))
        spans = [(start, rng.choice([start, end])) for start, end in zip(edges[::2], edges[1::2], strict=True)]
        repairs = [Candidate(a, b, "#" * rng.randint(a == b, 3), "", "", ()) for a, b in rng.sample(spans, 3)]
        mended = CorrectedText(text, repairs)
        for start, end in combinations(range(len(mended.text) + 1), 2):
            part = mended.text[start:end]
            assert mended.original_span(start, end) == (
                (at := text.find(part), at + len(part)) if part in text else None
            )


def test_a_word_that_the_project_uses_passes_but_a_common_misspelling_does_not(repo):
    repo.write("a.md", page(["Start the schedulr before you add any jobs.", TYPO]))
    repo.write("code.py", "schedulr.start(recieve_buffer)\n" * 3 + "stop(schedulr)\n" * 9)
    assert [text for _, _, text in repo.found()] == ["schedulr", "recieve"]  # the code is not tracked yet
    repo.git("add", ".")
    assert [text for _, _, text in repo.found()] == ["recieve"]


def test_the_plural_of_a_word_that_the_project_uses_passes(repo):
    repo.write("a.md", "Start both schedulrs before you add any jobs.")
    assert len(repo.found("a.md")) == 1
    repo.write("code.py", "stop(schedulr)\n" * 30)
    repo.git("add", ".")
    assert repo.found("a.md") == []


def test_a_plural_that_the_project_uses_as_a_name_passes(repo):
    repo.write("a.md", "If a code blocks contains line numbers, they are hidden.")
    assert len(repo.found("a.md")) == 1
    repo.write("notes.py", "# the blocks contains\n" * 12)
    repo.git("add", ".")
    assert repo.found("a.md") == []


def test_findings_do_not_depend_on_the_other_files_passed_or_the_threads(repo):
    repo.write("a.md", page([GOOD, TYPO, FORM, DOUBLED]))
    repo.write("b.md", page(f"Step {number} takes a minute." for number in range(200)))
    repo.write("c.md", page(CORRECT))
    runs = ["a.md", "--threads", "1"], [".", "--threads", "3"]
    alone, together = (repo.json("--no-cache", "--device", "cpu", "--explain", *each)["findings"] for each in runs)
    assert alone == together != []


def assert_agrees_with_fp32(folder, *options):
    folder.write("a.md", page([*(bad for bad, _, _ in SLIPS), *CORRECT]))
    exact, fast = (folder.json(*each)["findings"] for each in (("--device", "cpu", "--precision", "fp32"), options))
    exact_scores, fast_scores = ([each.pop("score") for each in findings] for findings in (exact, fast))
    assert fast == exact != []
    assert fast_scores == pytest.approx(exact_scores, abs=0.04)
    assert fast_scores != exact_scores  # or else the two runs took one path


def test_the_default_path_agrees_with_fp32(folder):
    assert_agrees_with_fp32(folder, "--device", "cpu")


@pytest.mark.skipif(not devices.has_bf16(), reason="this processor has no bf16")
def test_bf16_agrees_with_fp32(folder):
    assert_agrees_with_fp32(folder, "--device", "cpu", "--precision", "bf16")


@pytest.mark.parametrize("device", GPUS)
def test_a_gpu_agrees_with_fp32_on_the_cpu(folder, device):
    assert_agrees_with_fp32(folder, "--device", device)


def test_windows_judge_every_word_once_and_fit_the_window():
    for seed in range(100):
        rng = random.Random(seed)
        sizes = rng.choice([[1], [3, 7], [49], [5, 5, 5, 60], [2, 40, 2000]])
        found = units(" ".join(rng.choice("aé") * rng.choice(sizes) for _ in range(rng.randint(1, 400))))
        cut = list(windows(found))
        short = [index for index, unit in enumerate(found) if len(unit.text.encode()) < LONGEST_UNIT]
        assert [index for window in cut for index in window.judged] == short
        assert all(
            sum(len(unit.text.encode()) + 1 for unit in found[first:last]) <= WINDOW_BYTES for first, last, _ in cut
        )


def test_regional_variants_are_told_from_words_that_only_look_so():
    variants = "centre center, licence license, travelled traveled, catalogue catalog, towards toward, grey gray"
    others = "four for, prise price, well will, loose lose, bellow below, filled filed"
    pairs, lexicon = f"{variants}, {others}".split(", "), Lexicon.load(MODEL_DATA)
    assert [pair for pair in pairs if lexicon.are_variants(*pair.split())] == variants.split(", ")


@pytest.mark.parametrize(
    ("article", "words"),
    [
        ("a", "unary unanimous uranium utility Ukrainian oneshot one user unit European"),
        ("an", "unaware unused upper urgent utter hour editor"),
        (None, "uname Euler usb udp onerous URL"),
    ],
)
def test_the_article_goes_by_the_first_sound(article, words):
    assert {word: article_for(word) for word in words.split()} == dict.fromkeys(words.split(), article)


def test_a_mangled_set_phrase_is_found_and_its_look_alike_is_not(folder):
    mangled = ["The tests are by in large reliable.", "Do your do diligence before upgrading."]
    folder.write("a.md", page([*mangled, "Check each case and point out the differences."]))
    assert [each["suggestion"] for each in folder.json()["findings"]] == ["and", "due"]


@pytest.mark.parametrize(
    "sentence",
    [
        "The list of all the plugins are kept in memory.",
        "All the settings is read at the start.",
        "The tests runs in a container.",  # it has two repairs that are equally likely
    ],
)
def test_a_verb_that_disagrees_with_its_subject_is_found(folder, sentence):
    folder.write("a.md", sentence)
    assert len(folder.found()) == 1


def test_a_plural_subject_right_before_is_is_doubted(folder):
    """Its confidence is so near the default threshold that another processor may round it to the other side."""
    folder.write("a.md", "The files is in the folder.")
    assert [text for _, _, text in folder.found("--threshold", "0.5")] in (["files"], ["is"])


@still_wrong
@pytest.mark.parametrize("sentence", (Path(__file__).parent / "own-false-alarms.txt").read_text("utf-8").split("\n\n"))
def test_a_correct_sentence_of_our_own_docs_or_comments_passes(folder, sentence):
    """Once one does, move it to own-correct.txt."""
    folder.write("a.md", sentence)
    folder.write("a.py", f"# {sentence}")
    assert folder.found("--code") == []


def test_each_stage_can_be_printed(folder):
    said = folder.call(sys.executable, "-m", "training.trace", FORM, env={"PYTHONPATH": str(ROOT)}).stdout
    assert re.findall(r"^\d\. (\w+)", said, re.MULTILINE) == [
        "Tagger",
        "Candidates",
        "Prefilter",
        "Rescoring",
        "Reranker",
    ]
    assert re.search(r'After later passes\n +[01]\.\d\d word-form: "return" to "returns"', said)
