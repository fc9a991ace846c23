import numpy as np
import pytest
from safetensors.numpy import save_file

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import DATA
from gptad_lint.detectors.repair import decider
from gptad_lint.model import weights
from gptad_lint.model.weights import TrainedWith

EXPECTED = TrainedWith(("one", "two"), ("keep", "delete"))


@pytest.mark.parametrize(
    ("trained_with", "message"),
    [
        (TrainedWith(("two", "one"), EXPECTED.tags), "the input two, where this code has one"),
        (TrainedWith(EXPECTED.inputs, ("keep",)), "the tag None, where this code has delete"),
        (TrainedWith(EXPECTED.inputs, EXPECTED.tags, "abc"), "the GPT-2 revision abc"),
    ],
)
def test_weights_that_were_trained_with_something_else_are_refused(tmp_path, trained_with, message):
    weights.write(tmp_path / "file", {"w": np.ones(2)}, trained_with)
    assert weights.read(tmp_path / "file", trained_with)["w"].tolist() == [1, 1]
    with pytest.raises(LintError, match=message):
        weights.read(tmp_path / "file", EXPECTED)


def test_weights_with_no_record_are_refused(tmp_path):
    save_file({"w": np.ones(2)}, tmp_path / "file")
    with pytest.raises(LintError, match="does not say"):
        weights.read(tmp_path / "file", EXPECTED)


def test_each_number_that_the_decider_reads_has_a_name_of_its_own():
    committee = decider.Committee.load(DATA / "decider.safetensors", decider.DECIDER_TRAINED_WITH)
    assert len(set(decider.INPUTS)) == len(committee.mean)
