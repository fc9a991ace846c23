import random
from pathlib import Path

import pytest

from gptad_lint.core.text import units
from gptad_lint.detectors.repair import english
from gptad_lint.detectors.repair.english import article_for
from gptad_lint.detectors.repair.reader import LONGEST_UNIT, PIECE_BYTES, pieces
from gptad_lint.model.backends.pytorch import devices
from tests.conftest import DOUBLED, FORM, GOOD, TYPO
from tests.model.test_gpt2 import GPUS

SLIPS = [
    ("Run the comand again.", "spelling", "Run the command again."),
    ("It does not wrok.", "spelling", "It does not work."),
    ("Nothing is is saved.", "repeated-word", "Nothing is saved."),
    ("There is two modes.", "word-form", "There are two modes."),
    ("The mail will be send tomorrow.", "word-form", "The mail will be sent tomorrow."),
    ("This is faster then before.", "wrong-word", "This is faster than before."),
    ("Please check you email.", "wrong-word", "Please check your email."),
    ("Use a editor.", "article", "Use an editor."),
    ("The limit can raised in the settings.", "missing-word", "The limit can be raised in the settings."),
    ("This will be create a new table.", "extra-word", "This will create a new table."),
    ("The next step to is configure the proxy.", "word-order", "The next step is to configure the proxy."),
    ("# Instalation guide", "spelling", "# Installation guide"),
    ("## Working with with files", "repeated-word", "## Working with files"),
    ("- Adds suport for plugins", "spelling", "- Adds support for plugins"),
]
CORRECT = [
    "The colour of the dialogue box is grey, and we recognise that behaviour.",
    "The color of the dialog box is gray, and we recognize that behavior.",
    "We initialise the serialiser, then tokenise the labelled input whilst it is read.",
    "Deploy it with kubectl, Traefik and gunicorn.",
    "Pass a `int` or an `str` to the function.",
    "It opens a SQL session, and an SQL session can be shared.",
    "Some firmware run their own checks, and the metadata are kept.",
    "The DevTools require a recent browser.",
    "The result is not hashable, so it cannot be a key.",
    "This section was written by Ana Pereda and Tom Weller.",
    "Later steps are built from that same source file.",
    "Load a stemmer for each language before the search starts.",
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
    assert folder.found() == []


def test_a_sentence_can_have_several_findings_however_long_it_is(folder):
    clause = "the server reads its settings when it starts, and "
    folder.write("a.md", f"You will recieve a message when {clause * 130}it opens the the file.")
    assert [text for _, _, text in folder.found()] == ["recieve", "the the"]


def test_a_word_that_the_project_uses_passes_but_a_common_misspelling_does_not(repo):
    repo.write("a.md", page(["Start the schedulr before you add any jobs.", TYPO]))
    repo.write("code.py", "schedulr.start(recieve_buffer)\n" * 3 + "stop(schedulr)\n" * 9)
    assert [text for _, _, text in repo.found()] == ["schedulr", "recieve"]  # the code is not tracked yet
    repo.git("add", ".")
    assert [text for _, _, text in repo.found()] == ["recieve"]


def test_a_plural_that_the_project_uses_as_a_name_passes(repo):
    repo.write("a.md", "If a code blocks contains line numbers, they are hidden.")
    assert len(repo.found("a.md")) == 1
    repo.write("notes.py", "# the blocks contains\n" * 6)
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


def test_pieces_judge_every_word_once_and_fit_the_window():
    for seed in range(100):
        rng = random.Random(seed)
        sizes = rng.choice([[1], [3, 7], [49], [5, 5, 5, 60], [2, 40, 2000]])
        found = units(" ".join(rng.choice("aé") * rng.choice(sizes) for _ in range(rng.randint(1, 400))))
        cut = list(pieces(found))
        short = [index for index, unit in enumerate(found) if len(unit.text.encode()) < LONGEST_UNIT]
        assert [index for piece in cut for index in piece.own] == short
        assert all(
            sum(len(unit.text.encode()) + 1 for unit in found[first:last]) <= PIECE_BYTES for first, last, _ in cut
        )


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [("centre", "center", True), ("licence", "license", True), ("travelled", "traveled", True),
     ("catalogue", "catalog", True), ("four", "for", False), ("prise", "price", False), ("well", "will", False)],
)  # fmt: skip
def test_regional_variants(one, other, expected):
    assert english.are_variants(one, other) == expected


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


@pytest.mark.xfail(strict=True, raises=AssertionError, reason="the detector still flags these")
def test_correct_sentences_of_our_own_docs_and_comments_pass(folder):
    folder.write("a.md", (Path(__file__).parent / "own-false-alarms.txt").read_bytes())
    assert folder.found() == []
