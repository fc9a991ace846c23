import shutil

import pytest

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import DATA
from gptad_lint.model import weights
from training.adopt import adopt


def test_only_a_whole_set_of_matching_files_replaces_the_shipped_data(tmp_path):
    made, shipped = (shutil.copytree(DATA, tmp_path / name) for name in ("made", "shipped"))
    (made / "swaps.txt").write_text("teh the 1\n")
    (made / "gate.safetensors").unlink()
    with pytest.raises(LintError, match=r"lacks gate\.safetensors"):
        adopt(made, shipped)
    weights.write(made / "gate.safetensors", {}, weights.TrainedWith())
    with pytest.raises(LintError, match="was trained with"):
        adopt(made, shipped)
    assert (shipped / "swaps.txt").read_bytes() == (DATA / "swaps.txt").read_bytes()
    shutil.copy(DATA / "gate.safetensors", made)
    adopt(made, shipped)
    assert (shipped / "swaps.txt").read_text() == "teh the 1\n"
