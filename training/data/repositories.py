"""The list of public repositories, and their clones."""

import csv
import shutil
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import read_text
from gptad_lint.project.git import Repository

LIST = Path(__file__).with_suffix(".tsv")
SPLITS = ("train", "dev")


class Listed(NamedTuple):
    repo: str
    split: str
    commit: str
    url: str


def read(file: Path) -> list[Listed]:
    """A row with no `url` is on GitHub."""
    found = []
    for cells in csv.DictReader(filter(str.strip, read_text(file).splitlines()), delimiter="\t", restval=""):
        row = {name.strip().lower(): value.strip() for name, value in cells.items() if name}
        if not (row.get("repo") and row.get("commit") and row.get("split", "").lower() in SPLITS):
            raise LintError(f"{file}: each row needs a repo, a commit, and a split that is train or dev, between tabs")
        url = row.get("url") or f"https://github.com/{row['repo']}.git"
        found.append(Listed(row["repo"], row["split"].lower(), row["commit"], url))
    if not found:
        raise LintError(f"{file} lists no repository")
    return found


def clone(listed: Listed, clones: Path) -> Repository:
    """A bare one, unless some clone with the pinned commit is in its place already."""
    folder = clones.absolute() / listed.repo.replace("/", "+")
    if not folder.exists():
        unfinished = folder.with_name(f"{folder.name}.unfinished")
        shutil.rmtree(unfinished, ignore_errors=True)
        here = Repository(Path.cwd(), is_current=False)
        here.env["GIT_TERMINAL_PROMPT"] = "0"  # GitHub asks for a password where a repository is gone
        here.run("clone", "--quiet", "--bare", "--", listed.url, str(unfinished))
        unfinished.rename(folder)
    repository = Repository(folder, is_current=False)
    if repository.attempt("cat-file", "-e", "--end-of-options", f"{listed.commit}^{{commit}}").returncode:
        repository.run("fetch", "--quiet", "--", "origin", listed.commit)
    return repository
