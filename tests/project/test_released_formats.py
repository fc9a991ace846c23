"""Files in format 1. A release wrote the profiles and the accepted findings, and read the settings."""

import shutil
from pathlib import Path

import pytest

from gptad_lint.detectors import DETECTORS
from gptad_lint.project.profiles import Profiles

FORMAT_1 = Path(__file__).parent / "format1"  # of 0.1.0
OF_0_2_0 = Path(__file__).parent / "format1-0.2.0"


@pytest.mark.parametrize(("written", "accepted"), [(FORMAT_1, 5), (OF_0_2_0, 14)])
def test_accepted_findings_and_settings(repo, written, accepted):
    shutil.copytree(written, repo.root, dirs_exist_ok=True)
    (repo.root / "accepted.json").rename(repo.root / ".gptad-accepted.json")
    (repo.root / "settings.toml").rename(repo.root / ".gptad-lint.toml")
    report = repo.json()
    assert (report["findings"], report["summary"]["accepted"]) == ([], accepted)


def test_tuned_profiles():
    repair, cosine = (Profiles(DETECTORS).read(FORMAT_1 / f"{name}.toml") for name in ("repair", "cosine"))
    assert (repair.thresholds("token"), repair.fix_threshold) == ({"threshold": 0.4029500111937523}, 0.75)
    assert cosine.thresholds("token") == {"threshold": 0.002, "loss": -0.75, "k": 2}
    assert (cosine.grids["sentence"]["k"], cosine.objectives["token"]) == ([2, 3, 4, 5, 6, 7], "f1")
    assert "9ad27ad9864a" in cosine.tuned_on
