"""Record the findings that there are now."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from gptad_lint.core.findings import Finding, Outcome
from gptad_lint.lint.run import Checked, Run
from gptad_lint.lint.sources import Source
from gptad_lint.project import accepted
from gptad_lint.project.accepted import Entry
from gptad_lint.project.allowance import Allowance
from gptad_lint.project.workspace import ACCEPTED_FILE, Workspace


def replace_entries(entries: Counter[Entry], now: Allowance, pages: list[Checked], folders: Sequence[Path]) -> None:
    """Drop the entries of these pages, those that they inherited, and those of pages gone from these folders."""
    new = Counter(
        Entry(now.name(page.source.path), finding.context, finding.rule) for page in pages for finding in page.findings
    )
    replaced = {now.name(page.source.path) for page in pages}
    inherited: Counter[str] = Counter()
    for entry, count in new.items():
        inherited[entry.context] += max(0, count - now.by_page.get(entry.path, Counter())[entry.context])
    for entry in list(entries):
        is_gone, path = entry.path in now.gone, Path(os.path.normpath(now.root / entry.path))
        if entry.path in replaced or (is_gone and any(map(path.is_relative_to, folders))):
            del entries[entry]
        elif is_gone:
            moved = min(entries[entry], inherited[entry.context])
            entries[entry] -= moved
            inherited[entry.context] -= moved
    entries.update(new)


def accept_existing(run: Run, sources: Sequence[Source], folders: Sequence[Path], outcome: Outcome) -> None:
    """Candidates just under the threshold are recorded too, since on another machine they may be just over it."""
    by_root: dict[Path, list[Checked]] = defaultdict(list, {run.workspace.project_root(each): [] for each in folders})
    scored = run.score(sources, outcome)
    outcome.accepted = sum(len(page.findings) for page in run.select(scored, Outcome()))
    for page in run.select(scored, outcome, with_slack=True):
        by_root[run.workspace.project_root(page.source.path.parent)].append(page)
    for root, pages in by_root.items():
        with accepted.editing(root / ACCEPTED_FILE) as entries:
            replace_entries(entries, Allowance(root, entries, run.workspace.repository(root)), pages, folders)
        outcome.recorded_in.append(root / ACCEPTED_FILE)


def accept_some(
    workspace: Workspace, page: Path, findings: Sequence[Finding], instead_of: Sequence[Finding] = ()
) -> None:
    root = workspace.project_root(page.parent)
    with accepted.editing(root / ACCEPTED_FILE) as entries:
        name = Path(os.path.relpath(page, root)).as_posix()
        entries -= Counter(Entry(name, finding.context, finding.rule) for finding in instead_of)
        entries.update(Entry(name, finding.context, finding.rule) for finding in findings)
