"""Apply the suggestions of the findings that are marked as fixable: all of those, and no others."""

from collections.abc import Iterable, Iterator, Sequence

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.findings import Outcome, Problem
from gptad_lint.core.progress import Progress
from gptad_lint.lint.revision import Revision
from gptad_lint.lint.run import Checked, Run
from gptad_lint.lint.sources import Source


def revisions(pages: Iterable[Checked], outcome: Outcome) -> Iterator[Revision]:
    for page in pages:
        try:
            if page.findings and (revision := Revision.of(page)).applied:
                yield revision
        except UncheckableError as error:
            outcome.unchecked.append(Problem(page.source.name, str(error)))


def write_all(run: Run, pages: Iterable[Checked], outcome: Outcome) -> None:
    for revision in revisions(pages, outcome):
        name = revision.source.name
        try:
            revision.write()
        except UncheckableError as error:
            outcome.unchecked.append(Problem(name, str(error)))
            continue
        outcome.fixed += revision.applied
        if revision.source.is_staged:
            run.listener(Progress("notice", f"{name} is mended, but what is staged is not. Stage it again."))


def fixable(pages: Iterable[Checked]) -> list[Checked]:
    return [page._replace(findings=[each for each in page.findings if each.fixable]) for page in pages]


def preview(run: Run, sources: Sequence[Source], outcome: Outcome) -> None:
    lines: list[bytes] = []
    for revision in revisions(fixable(run.check(sources, outcome)), outcome):
        if b"\0" in revision.before:
            outcome.skipped.append(Problem(revision.source.name, "no patch can express UTF-16, so use --fix"))
        else:
            lines += revision.diff()
            outcome.fixed += revision.applied
    outcome.patch = b"".join(lines)


def mend(run: Run, sources: Sequence[Source], outcome: Outcome) -> None:
    """What is reported afterwards is what a new check would find: for staged text, that is still the error."""
    run.store.fall_back_on_memory()
    write_all(run, fixable(run.check(sources, Outcome())), outcome)
    run.check(sources, outcome)
