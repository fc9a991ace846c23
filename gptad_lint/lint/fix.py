"""Apply the suggestions of the findings that are marked as fixable, until there are no more."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from gptad_lint.core.errors import UncheckableError, contained
from gptad_lint.core.findings import Outcome, Problem
from gptad_lint.core.progress import Progress
from gptad_lint.lint.revision import Revision
from gptad_lint.lint.run import Checked, Run
from gptad_lint.lint.sources import Source

MOST_PASSES = 6  # mending one word can bring another into view, but seldom a third


def revisions(pages: Iterable[Checked], outcome: Outcome) -> list[Revision]:
    """With every finding of these pages applied."""
    found = []
    for page in (page for page in pages if page.findings):
        try:
            with contained():
                found.append(Revision.of(page))
        except UncheckableError as error:
            outcome.unchecked.append(Problem(page.source.name, str(error)))
    return [revision for revision in found if revision.applied]


def fixable(pages: Iterable[Checked]) -> list[Checked]:
    return [page._replace(findings=[each for each in page.findings if each.fixable]) for page in pages]


def settled(run: Run, pages: Iterable[Checked], outcome: Outcome) -> list[Revision]:
    """Each page is mended and checked again in memory, so that fixing it a second time would change nothing."""
    whole: dict[Path, Revision] = {}
    steps = revisions(fixable(pages), outcome)
    for _ in range(MOST_PASSES):
        if not steps:
            break
        for step in steps:
            path = step.source.path
            whole[path] = whole[path].then(step) if path in whole else step
        mended = [step.source._replace(content=step.after) for step in steps]
        steps = revisions(fixable(run.check(mended, Outcome())), outcome)
    for step in steps:
        del whole[step.source.path]
        outcome.unchecked.append(Problem(step.source.name, "not fixed, because each fix brings about another"))
    return list(whole.values())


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


def preview(run: Run, sources: Sequence[Source], outcome: Outcome) -> None:
    run.store.fall_back_on_memory()
    lines: list[bytes] = []
    for revision in settled(run, run.check(sources, outcome), outcome):
        if b"\0" in revision.before:
            outcome.skipped.append(Problem(revision.source.name, "no patch can express UTF-16, so use --fix"))
        else:
            lines += revision.diff()
            outcome.fixed += revision.applied
    outcome.patch = b"".join(lines)


def mend(run: Run, sources: Sequence[Source], outcome: Outcome) -> None:
    """What is reported afterwards is what a new check would find: for staged text, that is still the error.

    A slip counts for less while other pages have it too, so mending those can make it fixable.
    """
    run.store.fall_back_on_memory()
    pending = sources
    for _ in range(MOST_PASSES):
        fixed_before = len(outcome.fixed)
        write_all(run, settled(run, run.check(pending, Outcome()), outcome), outcome)
        failed = {problem.path for problem in outcome.unchecked}
        pending = [each for each in pending if not each.is_staged and each.name not in failed]
        if len(outcome.fixed) == fixed_before:
            break
    run.check(sources, outcome)
    outcome.unchecked.sort()
