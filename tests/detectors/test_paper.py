"""The expected values are worked out from the paper's equations."""

import numpy as np
import pytest
import torch
import transformers

from gptad_lint.detectors import DETECTORS, paper
from gptad_lint.detectors.measured import Measured
from gptad_lint.model import backends
from gptad_lint.model.protocol import Request

PAPER = [name for name, detector in DETECTORS.items() if detector.FAMILY is paper.FAMILY]


def sentence(p, frequency=None, position=None, losses=None):
    ones = np.ones(len(p))
    return {
        "span": np.zeros((len(p), 2)),
        "p": np.array(p, float),
        "frequency": np.array(frequency or ones),
        "position": np.array(position or ones, float),
        "losses": np.array(losses or [[0, 0]] * len(p), float),
    }


def judge(name, sentences, **thresholds):
    measured, method = Measured.of(sentences), DETECTORS[name]
    values, flags = method.sentences(measured, thresholds)
    return pytest.approx(values.tolist()), flags.tolist(), method.tokens(measured, thresholds).flags.tolist()


def test_baseline():
    # alpha = (0.9 + 0.9 - 3) / 3 < 0, and (0.02 + 0.5) / 2 > 0
    found = judge("baseline", [sentence([0.9, 0.9, 0.001]), sentence([0.02, 0.5])], threshold=0.01)
    assert found == ([0.001, 0.02], [True, False], [False, False, True, False, False])


def test_frequency_lets_a_high_ratio_outweigh_a_low_one():
    # The ratios are 2 and 15, then 2 and 25. The low one becomes -10 * 2, so alpha = -2.5 and 2.5.
    sentences = [sentence([0.02, 0.15], [0.01, 0.01]), sentence([0.02, 0.25], [0.01, 0.01])]
    assert judge("frequency", sentences, threshold=10) == ([2, 2], [True, False], [True, False, True, False])
    assert judge("frequency-youden", sentences, threshold=10) == (
        [8.5, 13.5],
        [True, False],
        [True, False, True, False],
    )


def test_cosine_excuses_a_token_like_one_of_the_k_favourites():
    sentences = [sentence([0.5, 0.001], losses=[[0, 0], [-0.1, -0.6]])]
    assert judge("cosine", sentences, threshold=0.01, loss=-0.5, k=2) == ([0.5], [False], [False, False])
    assert judge("cosine", sentences, threshold=0.01, loss=-0.5, k=1) == ([0.001], [True], [False, True])
    assert judge("cosine", sentences, threshold=0.01, loss=-0.7, k=2) == ([0.001], [True], [False, True])


def test_position():
    # 90 becomes 2 * 80, so alpha = (160 + 10) / 2 = 85; the other sentence's is 70.
    sentences = [sentence([1, 1], position=[90, 10]), sentence([1, 1], position=[65, 75])]
    assert judge("position", sentences, threshold=80) == ([90, 75], [True, False], [True, False, False, False])
    assert judge("position-youden", sentences, threshold=68) == ([50, 70], [False, True], [True, False, False, True])


def test_measurements_follow_the_definitions_on_real_gpt2(gpt2_folder):
    with torch.no_grad():
        detector = paper.load(backends.load(gpt2_folder, Request("cpu", "fp32"))[0])
        (found,) = detector.measure(["The cat sat in the the mat."])
        model = transformers.GPT2LMHeadModel.from_pretrained(gpt2_folder).eval()
        tokens = [464, 3797, 3332, 287, 262, 262, 2603, 13]
        logits = model(torch.tensor([[50256, *tokens[:-1]]])).logits[0].double()
        p, p_t = logits.softmax(1)[range(8), tokens], logits.softmax(0)[range(8), tokens]
        unit = torch.nn.functional.normalize(model.transformer.wte.weight)
        losses = -(unit[logits.topk(5).indices] * unit[tokens][:, None]).sum(2)
    np.testing.assert_allclose(found["position"], (p / p_t).log(), atol=2e-3)
    np.testing.assert_allclose(found["losses"][:, :5], losses, atol=1e-4)
    assert 0.04 < found["frequency"][4] < 0.06  # " the" is about 5% of the Brown corpus
    assert detector.frequencies.sum() == pytest.approx(1)


@pytest.mark.parametrize("name", PAPER)
def test_each_detector_lints_and_never_flags_code(folder, name):
    loosest = {"position": 5, "position-youden": -1000, "frequency": 1e12, "frequency-youden": 1e12}.get(name, 1)
    folder.write("own.toml", f'extends = "{name}"\n[sentence]\nthreshold = {loosest}\n[token]\nthreshold = {loosest}\n')
    sentence = "Purple `code` sleeps furiously in the heart of the green idea"
    folder.write("a.md", f"# Headings Are Not Judged\n\n{sentence}")
    words = {text for _, _, text in folder.found("--profile", "own.toml")}
    assert words and words <= set(sentence.split()) - {"`code`"}
