import shutil

import msgspec
import numpy as np
import pytest
from safetensors.numpy import save_file

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import MODEL_DATA, PACKAGE
from gptad_lint.detectors.repair import features, reranker
from gptad_lint.detectors.repair.ensemble import Ensemble, EnsembleConfig
from gptad_lint.detectors.repair.tagger import Tagger, TaggerConfig
from gptad_lint.model import weights
from tests.conftest import FORM, ROOT


def test_a_file_gives_back_its_config_and_how_it_was_trained(tmp_path):
    weights.write(tmp_path / "file", {"w": np.ones(2)}, EnsembleConfig(("one", "two")), {"steps": 3})
    arrays, config = weights.read(tmp_path / "file", EnsembleConfig)
    assert (arrays["w"].tolist(), config.inputs) == ([1, 1], ("one", "two"))
    assert weights.describe(tmp_path / "file").training == {"steps": 3}


@pytest.mark.parametrize(
    ("metadata", "message"),
    [(None, "does not describe itself"), ({weights.KEY: '{"gpt2_revision": "abc", "config": null}'}, "revision abc")],
)
def test_weights_with_no_description_or_of_another_gpt2_are_refused(tmp_path, metadata, message):
    save_file({"w": np.ones(2)}, tmp_path / "file", metadata)
    with pytest.raises(LintError, match=message):
        weights.read_arrays(tmp_path / "file")


def test_an_ensemble_needs_its_own_features_and_no_others():
    names = (*features.NAMES, *reranker.LATER_FEATURES)
    file = MODEL_DATA / "words-reranker.safetensors"
    loaded = Ensemble.load(file, ("a new one", *reversed(names)))
    assert len(set(loaded.inputs)) == len(loaded.mean)
    with pytest.raises(LintError, match=r"reads the feature rescoring\.total"):
        Ensemble.load(file, set(names) - {"rescoring.total"})


def test_a_tagger_whose_sizes_are_not_its_own_is_refused(tmp_path):
    arrays, config = weights.read(MODEL_DATA / "tagger.safetensors", TaggerConfig)
    resized = msgspec.structs.replace(config.token_features, last_two_buckets=255)
    weights.write(tmp_path / "tagger.safetensors", arrays, msgspec.structs.replace(config, token_features=resized))
    with pytest.raises(LintError, match="does not fit its own description"):
        Tagger(None, tmp_path, None, np.zeros(config.token_features.common_tokens))


def test_the_tables_of_english_can_be_edited_without_training_again(folder, tmp_path):
    """The phrase is the example in the manual."""
    copy = shutil.copytree(PACKAGE, tmp_path / "site/gptad_lint", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(ROOT / "rules", copy / "rules")
    folder.write("a.md", FORM)
    folder.write("b.md", "The new parser is leaps and bounces ahead of the old one.")
    before = folder.found()
    for name, line in (("function_word_sets", "who, whom"), ("phrases", "leaps and bounces, leaps and bounds")):
        with (copy / f"data/english/{name}.txt").open("a", encoding="utf-8") as file:
            file.write(f"{line}\n")
    assert ("a.md", 1, "return") in before
    assert folder.found(env={"PYTHONPATH": str(copy.parent)}) == [*before, ("b.md", 1, "bounces")]
