"""All findings on a few pages of our own, so that a change of model shows as a diff.

After a change that is meant: scripts/test --snapshot-update
"""

from pathlib import Path

import pytest

PAGES = sorted(Path(__file__).with_name("pages").iterdir())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.parametrize("profile", ["default", "thorough"])
def test_findings(folder, snapshot, page, profile):
    """In fp32, which differs least from one processor to another."""
    folder.write(page.name, page.read_bytes())
    found = folder.json("--code", "--profile", profile, "--device", "cpu", "--precision", "fp32")["findings"]
    assert "\n".join("{line}:{column} {rule}: {text} -> {suggestion}".format(**each) for each in found) == snapshot
