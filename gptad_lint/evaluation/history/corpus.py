"""The corpus that `--history` measures on."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from itertools import islice
from pathlib import Path

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import display
from gptad_lint.core.findings import Outcome
from gptad_lint.core.progress import Progress
from gptad_lint.core.text import PLACEHOLDER, units
from gptad_lint.evaluation.corpus import Corpus, InProject
from gptad_lint.evaluation.history import in_project
from gptad_lint.evaluation.history.mining import Pair, mine
from gptad_lint.evaluation.items import Item
from gptad_lint.lint.collect import Collector
from gptad_lint.lint.page_scorer import MOST_WAITING
from gptad_lint.lint.session import Session
from gptad_lint.project.git import Repository
from gptad_lint.project.history import Commit, History
from gptad_lint.project.workspace import Workspace
from gptad_lint.prose import formats

DETECTOR = "repair"  # the one that uses a project's vocabulary. The others are measured on the bare sentences.
PAIRS_AT_ONCE = 50  # each holds two parsed files


def items_of(pair: Pair) -> Iterator[Item]:
    for version, kinds in ((pair.bad, {fix.kind for fix in pair.fixes}), (pair.good, set())):
        words = [(unit.start, unit.end) for unit in units(version.text)]
        item = Item(version.text, version is pair.bad, words, None, frozenset(kinds))
        details = {"sentence": version.text.replace(PLACEHOLDER, "…"), "path": pair.name, "commit": pair.commit}
        yield item._replace(details=details | ({"mended": pair.good.text.replace(PLACEHOLDER, "…")} if kinds else {}))


def repository_of(workspace: Workspace, paths: list[Path]) -> Repository:
    found = {workspace.repository(path if path.is_dir() else path.parent): path for path in paths or [Path.cwd()]}
    if None in found:
        raise LintError(f"--history needs a git repository, and {display(found[None])} is not in one")
    repository, *others = filter(None, found)
    if others:
        raise LintError("--history reads one repository, and the paths are in several")
    return repository


def gaps(history: History, commits: int) -> list[str]:
    found = []
    if history.is_shallow:
        found.append(
            f"This clone is shallow, with {commits:,} of its commits. For the rest, run git fetch --unshallow."
        )
    if history.missing:
        found.append(f"This clone lacks {history.missing:,} old versions of files, as one made with --filter does.")
    return found


class Miner:
    def __init__(self, session: Session, workspace: Workspace, paths: Sequence[str], most: int) -> None:
        self.listener, self.workers, self.most, self.found = session.listener, session.workers, most, 0
        self.collector = Collector(session.options, workspace, Outcome())
        self.paths = [workspace.locate(path).resolve() for path in paths]
        if missing := [path for path in self.paths if not path.exists()]:
            raise LintError(f"{display(missing[0])}: no such file or folder")
        repository = repository_of(workspace, self.paths)
        self.root, self.history = repository.root, History(repository)
        self.commit_ids = self.history.commit_ids("HEAD")

    def form_of(self, name: str) -> formats.Format | None:
        path = self.root / name
        is_asked_for = not self.paths or any(map(path.is_relative_to, self.paths))
        is_checked = is_asked_for and self.collector.is_read(path) and not self.collector.is_excluded(path)
        return self.collector.format_of(path) if is_checked else None

    def commits(self) -> Iterator[Commit]:
        """The work ends with the fixes or with the commits, whichever runs out first."""
        numbers = {commit_id: number for number, commit_id in enumerate(self.commit_ids)}
        for commit in self.history.commits(self.commit_ids):
            done = max(self.found / self.most, numbers[commit.id] / len(numbers))
            self.listener(Progress("measure", f"Reading the history: {self.found:,} fixes", done, 1))
            yield commit

    def batches(self) -> Iterator[list[Pair]]:
        mined = mine(self.history, self.commits(), cache(self.form_of), self.workers)
        batch, held = list[Pair](), 0
        for pair in islice((pair for pair in mined if len(pair.fixes) == 1), self.most):
            self.found += 1
            if not batch or batch[-1].bad.document is not pair.bad.document:
                held += len(pair.bad.document.source)
            batch.append(pair)
            if len(batch) == PAIRS_AT_ONCE or held > MOST_WAITING:
                yield batch
                batch, held = [], 0
        yield batch
        self.listener(Progress("measure", "Reading the history", 1, 1))


def load(session: Session, paths: Sequence[str], most: int, with_scores: bool) -> Corpus:
    """`with_scores` says whether `DETECTOR` is among those that will be measured."""
    workspace = session.workspace()
    miner, items, scored = Miner(session, workspace, paths, most), list[Item](), list[in_project.Scored]()
    options = session.options._replace(detector=DETECTOR)
    run = in_project.LenientRun(
        options, workspace, session.profiles, session.pipelines, session.workers, session.listener
    )
    with closing(miner.history), closing(run):
        for batch in miner.batches():
            items += (item for pair in batch for item in items_of(pair))
            wanted = []
            for pair in batch if with_scores else ():
                wanted.append(in_project.Wanted(miner.root / pair.name, pair.bad, pair.fixes[0]))
                wanted.append(in_project.Wanted(miner.root / pair.name, pair.good, None))
            scored += in_project.score(run, wanted)
        notes = gaps(miner.history, len(miner.commit_ids))
        if not items:
            raise LintError(" ".join(["found no one-word fixes in the history of the files that are checked.", *notes]))
        thresholds = [run.own_threshold(each.page.source) for each in scored]
        measured = InProject(DETECTOR, in_project.confidences(run, scored), thresholds, in_project.LEAST_CONFIDENCE)
    if miner.found == most:
        notes.append(f"These are the latest {most:,} fixes. --max-fixes takes more.")
    notes.append("The mended sentences count as the correct ones, though some still hold another error.")
    return Corpus("history", items, notes=tuple(notes), in_project=measured if with_scores else None)
