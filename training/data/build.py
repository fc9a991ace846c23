"""Gather each project's rows, and write them as the files of DATA."""

from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.errors import LintError
from gptad_lint.project.history import History
from training.data import labelling, rows, sentences
from training.data.repositories import SPLITS, Listed, clone
from training.data.rows import Row

MOST_CLEAN = 5000  # sentences from one project, so that no large one sets the style
PARTS = ("clean", "pairs", *labelling.SETS)
Parts = dict[str, list[Row]]
ProjectLabels = dict[str, dict[str, list[str]]]  # by set and by digest


class Found(NamedTuple):
    """In one project. Sentences are known by their keys."""

    pages: dict[str, Row]
    whole: list[str]  # the keys of those that are plainly sentences
    comments: dict[str, Row]
    pairs: list[Row]

    def add(self, row: Row, is_comment: bool, is_whole: bool) -> None:
        """Of sentences that read alike, the first is kept."""
        key, known = labelling.key(row["text"]), self.comments if is_comment else self.pages
        if key not in known:
            known[key] = row
            if is_whole:
                self.whole.append(key)


def from_git(listed: Listed, clones: Path, with_comments: bool) -> Found:
    found = Found({}, [], {}, [])
    with closing(History(clone(listed, clones))) as history:
        for as_code in (False, True) if with_comments else (False,):
            for name, version in sentences.current(history, listed.commit, as_code):
                row = {"repo": listed.repo, "path": name, "text": "".join(sentences.pieces(version))}
                found.add(row, is_comment=as_code, is_whole=not as_code and sentences.is_whole(version))
        found.pairs.extend(sentences.fixed(history, listed.commit, listed.repo))
    if history.missing:
        print(f"{listed.repo}: the clone lacks {history.missing:,} versions of files", flush=True)
    return found


def from_build(folder: Path) -> dict[str, Found]:
    """The sentences of an earlier build, without its labels."""
    if not rows.file_of(folder, "train.clean").is_file():
        raise LintError(f"{folder} is no build of the data: it lacks train.clean.jsonl.gz")
    projects: dict[str, Found] = defaultdict(lambda: Found({}, [], {}, []))
    for split, part in ((split, part) for split in SPLITS for part in PARTS):
        for row in rows.read(folder, f"{split}.{part}") if rows.file_of(folder, f"{split}.{part}").exists() else ():
            found = projects[row["repo"]]
            if part == "pairs":
                found.pairs.append(row)
            else:
                bare: Row = {field: row[field] for field in ("repo", "path", "text") if field in row}
                found.add(bare, is_comment=part == "comments", is_whole=part == "clean")
    return projects


def parts_of(found: Found, labels: ProjectLabels) -> Parts:
    """Keys are digests, so the first in their order are a fair sample. The labelled ones are always among them."""
    sample = sorted(found.whole, key=lambda key: (not any(key in own for own in labels.values()), key))
    parts = {"clean": [found.pages[key] for key in sorted(sample[:MOST_CLEAN])], "pairs": found.pairs}
    for name, own in labels.items():
        parts[name] = labelling.apply(name, own, found.comments if name == "comments" else found.pages)
    return parts


def label_counts(parts: Parts, labels: ProjectLabels) -> tuple[int, int]:
    """How many found their sentence, and how many there are."""
    return sum(len(parts[name]) for name in labels), sum(map(len, labels.values()))


def write(folder: Path, projects: dict[Listed, Parts]) -> None:
    for split in SPLITS:
        own = [parts for listed, parts in projects.items() if listed.split == split]
        for part in PARTS:
            rows.write(folder, f"{split}.{part}", (row for parts in own for row in parts[part]))
