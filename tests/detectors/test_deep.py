"""The `deep` profile, with the real encoder."""

import shutil
import sys

import pytest

from gptad_lint.core.profile import DEFAULT_ENCODER
from gptad_lint.core.text import for_model
from gptad_lint.detectors import DETECTORS
from gptad_lint.detectors.repair.sentence import TokenizedSentence
from gptad_lint.detectors.repair.verifier import encode
from gptad_lint.model.tokens import load_tokenizer
from gptad_lint.project.profiles import Profiles
from tests.conftest import FORM, GOOD, TYPO
from tests.detectors.test_repair import CORRECT, SLIPS, page
from tests.model.test_gpu import GPUS

pytestmark = pytest.mark.usefixtures("encoder_folder")
DEEP = ("--profile", "deep")
HARD = ["The files is in the folder.", "Each of the workers that read from the queue have a lock."]


def test_it_finds_the_plain_slips_and_spares_the_correct_sentences(folder):
    folder.write("a.md", page(bad for bad, _, _ in SLIPS))
    folder.write("b.md", page(CORRECT))
    found = [(path, line // 2) for path, line, _ in folder.found(*DEEP)]
    assert found == [("a.md", index) for index in range(len(SLIPS))]


def test_it_finds_what_the_default_misses_and_shares_no_result_with_it(folder):
    folder.write("a.md", page(HARD))
    by_default, by_deep = folder.found("--threshold", "0.6"), folder.found(*DEEP, "--threshold", "0.6")
    assert len(by_default) < len(by_deep) == len(HARD)


def test_a_score_depends_on_neither_the_batch_nor_the_threads(repo):
    repo.write("a.md", page([GOOD, TYPO, FORM, "However the server stops when its done."]))
    repo.write("b.md", page(f"Step {number} take a minute or two at most." for number in range(40)))
    runs = ["a.md", "--threads", "1"], [".", "--threads", "3"]
    alone, together = (repo.json(*DEEP, "--no-cache", "--device", "cpu", *each)["findings"] for each in runs)
    assert alone == [each for each in together if each["path"] == "a.md"] != []


@pytest.mark.parametrize("device", GPUS)
def test_a_gpu_agrees_with_the_cpu(folder, device):
    folder.write("a.md", page(bad for bad, _, _ in SLIPS))
    assert folder.found(*DEEP, "--device", device) == folder.found(*DEEP, "--device", "cpu")


def test_the_encoder_can_come_from_a_folder_that_holds_the_pinned_files(offline, gpt2_folder, encoder_folder):
    copy = offline.root.parent / "encoder"
    shutil.copytree(encoder_folder, copy, copy_function=lambda file, to: type(copy)(to).symlink_to(file))
    offline.write("own.toml", 'extends = "deep"\nencoder = "../encoder"\n')
    offline.write("a.md", FORM)
    assert '"encoder"' in offline.error(*DEEP, "--model", str(gpt2_folder), "--no-cache")
    options = "--profile", "own.toml", "--model", str(gpt2_folder), "--no-cache"
    assert offline.found(*options) == [("a.md", 1, "return")]
    (copy / "config.json").unlink()
    (copy / "config.json").write_text("{}")
    assert f"the encoder must be {DEFAULT_ENCODER.name}" in offline.error(*options)


def test_a_detector_of_the_paper_takes_no_encoder(folder):
    folder.write("own.toml", f'extends = "baseline"\nencoder = "{DEFAULT_ENCODER.name}"\n')
    folder.write("a.md", FORM)
    assert 'remove "encoder"' in folder.error("--profile", "own.toml")


def test_a_profile_that_is_tuned_from_it_keeps_the_encoder(folder):
    folder.write("own.csv", f"text,label\n{FORM},error\n{GOOD},fine\n")
    assert folder.run(*DEEP, "--tune", "own.csv", "--output", "own.toml").returncode == 0
    assert Profiles(DETECTORS).read(folder.root / "own.toml").encoder == DEFAULT_ENCODER


def test_the_default_imports_nothing_of_it(folder):
    folder.write("a.md", FORM)
    command = sys.executable, "-X", "importtime", "-m", "gptad_lint", "--no-cache", "--device", "cpu"
    imported = folder.call(*command).stderr
    assert "single_pass" in imported
    assert [name for name in ("deep_pass", "verifier", "transformers") if name in imported] == []


@pytest.mark.parametrize("text", ["Don't use  the café's \ufffc flag (or 日本語)...", "Write [SEP] or [CLS] here."])
def test_each_unit_is_read_at_the_token_in_which_it_starts(encoder_folder, text):
    sentence, tokenizer = TokenizedSentence.of(text), load_tokenizer(encoder_folder)
    tokens, first_tokens = encode(sentence, tokenizer)
    offsets = tokenizer.encode(for_model(text)).offsets
    assert all(
        offsets[at][0] <= unit.start < offsets[at][1] for unit, at in zip(sentence.units, first_tokens, strict=True)
    )
    assert tokens.count(tokens[0]) == tokens.count(tokens[-1]) == 1  # a page's "[SEP]" is only text
