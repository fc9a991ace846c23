import numpy as np
import pytest
import torch

from gptad_lint.core.files import DATA
from gptad_lint.detectors.repair.edits import Proposer
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.reading import Reading
from gptad_lint.detectors.repair.tags import FAINTEST, NAMES, TAG
from gptad_lint.prose.inline import mask_code
from training import corpus, feed, trials
from training.corrupt import Corrupter
from training.examples import Example, phrase
from training.opinions import Opinions

LINES = [line for file in sorted(corpus.WRITTEN.glob("*.txt")) for line in file.read_text("utf-8").splitlines()]
SENTENCES = [mask_code(line).text for line in LINES[::20]]


@pytest.fixture(scope="module")
def corrupter():
    return Corrupter(Lexicon.load(DATA), 0)


def test_mending_the_planted_errors_gives_the_sentence_back(corrupter):
    for text in SENTENCES:
        spaced, errors = corrupter.corrupt(corrupter.prepare(text), 4)
        words = [unit.strip().lower() for unit in spaced]
        for (first, old, new), _ in reversed(errors):
            assert tuple(words[first : first + len(old)]) == old != new
            words[first : first + len(old)] = new
        assert tuple(words) == phrase(text)


def test_the_tag_of_a_planted_error_nearly_always_leads_to_its_repair(corrupter):
    found = []
    for each in corpus.planted(corrupter, [Example("", text) for text in SENTENCES]):
        ((first, old, new),), reading = each.errors, Reading.of(each.text)
        chances = np.zeros((len(reading.units), 2, len(NAMES)))
        chances[min(first, len(chances) - 1), :, TAG[corrupter.tag(old, new)]] = 1
        proposer = Proposer(reading, corrupter.lexicon)
        edits = proposer.edits("full", list(proposer.by_rule()), chances)
        found.append(trials.RIGHT in trials.marks(each, edits, corrupter.lexicon))
    assert np.mean(found) > 0.88


def test_a_batch_holds_each_sentence_whole():
    rng = np.random.default_rng(0)
    sentences = [rng.integers(1, 9, size=(size, 3), dtype=np.uint16) for size in rng.integers(1, 60, 20)]
    batch = feed.pack(sentences, 8, 128)
    assert all(np.array_equal(batch[batch[..., -1] == at][:, :-1], each) for at, each in enumerate(sentences, 1))


def test_kept_opinions_lose_only_the_faint_chances():
    chances = (4 * torch.randn(9, 2, len(NAMES), generator=torch.Generator().manual_seed(0))).softmax(2)
    restored = np.concatenate([each.dense() for each in Opinions.of(chances).sentences([2, 1, 6])])
    np.testing.assert_allclose(restored, chances, rtol=0.05, atol=FAINTEST)
