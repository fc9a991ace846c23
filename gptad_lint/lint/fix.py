"""Apply the suggestions of the findings that are marked as fixable, until there are no more."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.errors import UncheckableError, contained
from gptad_lint.core.findings import Outcome, Problem
from gptad_lint.core.progress import Progress
from gptad_lint.core.rules import STYLE
from gptad_lint.lint import stale
from gptad_lint.lint.revision import Revision
from gptad_lint.lint.run import Checked, Run
from gptad_lint.lint.sources import Source
from gptad_lint.project.changes import is_committed
from gptad_lint.project.git import GitError

MOST_PASSES = 24  # an unsafe fix takes one for each error in a sentence. Safe ones seldom need a third.
MOST_ROUNDS = 6  # over all the files
NOT_COMMITTED = "not fixed, because it is not committed as it stands, so git could not undo --unsafe-fixes"


def revisions(run: Run, pages: Iterable[Checked], outcome: Outcome) -> list[Revision]:
    """With every finding of these pages applied."""
    found = []
    for page in (page for page in pages if page.findings):
        try:
            with contained():
                found.append(Revision.of(page, run))
        except UncheckableError as error:
            outcome.unchecked.append(Problem(page.source.name, str(error)))
    return [revision for revision in found if revision.applied]


def fixable(page: Checked) -> Checked:
    """A sentence gets one unsafe fix at a time, after its safe ones, since two may be ways to mend one error."""
    found = [each for each in page.findings if each.fixable]
    safe = [each for each in found if not each.is_unsafe]
    best = {each.sentence: each for each in sorted(found, key=lambda each: (not each.is_unsafe, each.score))}
    # Copies of a sentence have the same findings.
    unsafe = [
        each
        for each in found
        if each.is_unsafe and (each.offset, each.rule) == (best[each.sentence].offset, best[each.sentence].rule)
    ]
    return page._replace(findings=safe + unsafe)


class State(NamedTuple):
    """A page after some passes."""

    revision: Revision
    faults: tuple[int, int]  # how many findings the team's own rules have in it, and how many there are in all


def state_of(revision: Revision, page: Checked) -> State:
    return State(revision, (sum(each.rule in STYLE for each in page.findings), len(page.findings)))


def settled(run: Run, pages: Iterable[Checked], outcome: Outcome, unsafe: bool = False) -> list[Revision]:
    """Each page is mended and checked again in memory, so that fixing it a second time would change nothing.

    Where fixes undo each other, the page goes round in a circle. It stops at the best state of that circle, the
    earliest among equals, which is also where a second run would stop.
    """
    states: dict[Path, list[State]] = {}
    final: dict[Path, Revision] = {}
    by_path = {page.source.path: page for page in pages}
    steps = revisions(run, map(fixable, by_path.values()), outcome)
    for step in steps:
        states[step.source.path] = [state_of(step._replace(after=step.before, applied=[]), by_path[step.source.path])]
    for _ in range(MOST_PASSES):
        going_on = []
        for step in steps:
            earlier = states[path := step.source.path]
            contents = [each.revision.after for each in earlier]
            if step.after in contents:
                final[path] = min(earlier[contents.index(step.after) :], key=lambda each: each.faults).revision
            else:
                final[path] = earlier[-1].revision.then(step)
                going_on.append(step.source._replace(content=step.after))
        checked = run.check(going_on, Outcome(), unsafe) if going_on else []
        for page in checked:
            states[page.source.path].append(state_of(final[page.source.path], page))
        if not (steps := revisions(run, map(fixable, checked), outcome)):
            break
    for step in steps:
        del final[step.source.path]
        outcome.unchecked.append(Problem(step.source.name, "not fixed, because each fix brings about another"))
    return [revision for revision in final.values() if revision.applied]


def can_be_undone(run: Run, revision: Revision) -> bool:
    path = revision.source.path.resolve()
    with suppress(GitError):
        repository = run.workspace.repository(path.parent)
        return bool(repository and is_committed(repository, path, revision.before))
    return False


def write_all(run: Run, revised: Iterable[Revision], outcome: Outcome) -> None:
    for revision in revised:
        name = revision.source.name
        try:
            revision.write()
        except UncheckableError as error:
            outcome.unchecked.append(Problem(name, str(error)))
            continue
        outcome.fixed += revision.applied
        if revision.source.is_staged:
            run.listener(Progress("notice", f"{name} is mended, but what is staged is not. Stage it again."))


def preview(run: Run, sources: Sequence[Source], outcome: Outcome, unsafe: bool) -> None:
    run.store.fall_back_on_memory()
    lines: list[bytes] = []
    for revision in settled(run, run.check(sources, outcome, unsafe), outcome, unsafe):
        if b"\0" in revision.before:
            outcome.skipped.append(Problem(revision.source.name, "no patch can express UTF-16, so use --fix"))
        else:
            lines += revision.diff()
            outcome.fixed += revision.applied
    outcome.patch = b"".join(lines)


def mend(run: Run, sources: Sequence[Source], outcome: Outcome, unsafe: bool) -> None:
    """What is reported afterwards is what a new check would find: for staged text, that is still the error.

    A slip counts for less while other pages have it too, so mending those can make it fixable.
    """
    run.store.fall_back_on_memory()
    pending, undoable = sources, set()
    for _ in range(MOST_ROUNDS):
        fixed_before = len(outcome.fixed)
        for revision in settled(run, run.check(pending, Outcome(), unsafe), outcome, unsafe):
            if unsafe and can_be_undone(run, revision):
                undoable.add(revision.source.path)
            if revision.source.path in undoable or not unsafe:
                write_all(run, [revision], outcome)
            else:
                outcome.unchecked.append(Problem(revision.source.name, NOT_COMMITTED))
        failed = {problem.path for problem in outcome.unchecked}
        pending = [each for each in pending if not each.is_staged and each.name not in failed]
        if len(outcome.fixed) == fixed_before:
            break
    stale.drop(run, run.check(sources, outcome), outcome)
    outcome.unchecked.sort()
