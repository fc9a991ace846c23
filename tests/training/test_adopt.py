import shutil

import numpy as np
import pytest

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import MODEL_DATA
from gptad_lint.detectors.repair.tagger import TaggerConfig
from gptad_lint.model import weights
from training import config
from training.adopt import adopt


@pytest.fixture
def folders(tmp_path):
    made, shipped = (shutil.copytree(MODEL_DATA, tmp_path / name) for name in ("made", "shipped"))
    (made / "observed_fixes.txt").write_text("teh the 1\n")
    return made, shipped


def test_only_a_whole_set_of_matching_files_replaces_the_shipped_model(folders):
    made, shipped = folders
    (made / "words-prefilter.safetensors").unlink()
    with pytest.raises(LintError, match=r"lacks words-prefilter\.safetensors"):
        adopt(made, shipped)
    weights.write(made / "words-prefilter.safetensors", {"w": np.ones(1)})
    with pytest.raises(LintError, match="does not describe itself"):
        adopt(made, shipped)
    assert (shipped / "observed_fixes.txt").read_bytes() == (MODEL_DATA / "observed_fixes.txt").read_bytes()
    shutil.copy(MODEL_DATA / "words-prefilter.safetensors", made)
    adopt(made, shipped)
    assert (shipped / "observed_fixes.txt").read_text() == "teh the 1\n"


def test_a_trial_is_not_adopted(folders):
    made, shipped = folders
    weights.write(
        made / "tagger.safetensors", *weights.read(made / "tagger.safetensors", TaggerConfig), config.load(every=9)
    )
    with pytest.raises(LintError, match="a trial on one sentence in 9"):
        adopt(made, shipped)
