"""Step through findings, and do with each what a reviewer chooses."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gptad_lint.core.findings import Edit, Finding, Outcome
from gptad_lint.core.progress import Progress
from gptad_lint.core.rules import UNUSED_COMMENT
from gptad_lint.lint.accept import accept_some
from gptad_lint.lint.fix import revisions, write_all
from gptad_lint.lint.revision import Revision
from gptad_lint.lint.run import Checked, Run
from gptad_lint.lint.sources import Source
from gptad_lint.project.word_list import add_word
from gptad_lint.project.workspace import Workspace

Action = Literal["apply", "replace", "skip", "accept", "add word", "quit"]


class Answer(NamedTuple):
    action: Action
    replacement: str = ""
    everywhere: bool = False  # for each later finding of this rule on the same text


Reviewer = Callable[[Finding, list[Action]], Answer]  # picks one of the actions that the finding allows


def allowed(finding: Finding) -> list[Action]:
    is_prose = finding.rule != UNUSED_COMMENT
    open_to: dict[Action, bool] = {
        "apply": finding.suggestion is not None and not finding.pinned,
        "replace": is_prose and not finding.pinned,
        "skip": True,
        "accept": is_prose,
        "add word": finding.word is not None,
        "quit": True,
    }
    return [action for action, is_open in open_to.items() if is_open]


def with_replacement(finding: Finding, typed: str) -> Finding:
    return replace(finding, edit=Edit(finding.start, finding.start + len(finding.text), typed))


def apply(run: Run, page: Checked, outcome: Outcome) -> Revision | None:
    """Gives what was written."""
    revised = revisions(run, [page], outcome)
    write_all(run, revised, outcome)
    if any(problem.path == page.source.name for problem in outcome.unchecked):
        return None
    made = {finding.edit for revision in revised for finding in revision.applied}
    for each in (finding for finding in page.findings if finding.edit not in made):
        place = f"{each.path}:{each.line}:{each.column}"
        run.listener(Progress("notice", f"{place} is left as it is, since that edit would change more than words."))
    return next(iter(revised), None)


def all_findings(run: Run, source: Source) -> list[Finding]:
    """With those that are accepted."""
    return [each for page in run.select(run.score([source], Outcome()), Outcome()) for each in page.findings]


def as_they_stand(run: Run, findings: Sequence[Finding], revision: Revision) -> list[Finding]:
    """An accepted finding is known by the words around it, which the revision may have changed."""

    def new_start(finding: Finding) -> int:
        before = (each for each in revision.applied if each.start < finding.start)
        return finding.start + sum(len(each.suggestion or "") - len(each.text) for each in before)

    revised = revision.source._replace(content=revision.after)
    now = {(each.start, each.rule): each for each in all_findings(run, revised)}
    return [now.get((new_start(each), each.rule), each) for each in findings]


def keep_accepted(run: Run, revision: Revision) -> None:
    """Those that were accepted before the revision."""
    path, found = revision.source.path, all_findings(run, revision.source._replace(content=revision.before))
    uncovered = set(run.allowance(run.workspace.project_root(path.parent)).uncovered(path, found))
    if covered := [each for each in found if each not in uncovered]:
        pairs = zip(covered, as_they_stand(run, covered, revision), strict=True)
        if changed := {old: new for old, new in pairs if old.context != new.context}:
            accept_some(run.workspace, path, list(changed.values()), instead_of=list(changed))


def review(run: Run, sources: Sequence[Source], reviewer: Reviewer, outcome: Outcome) -> None:
    """Each file's answers are saved once its last finding is answered, or on quitting."""
    run.store.fall_back_on_memory()
    standing: dict[tuple[str, str], Answer] = {}
    for page in run.check(sources, Outcome()):
        chosen: dict[Action, list[Finding]] = defaultdict(list)
        for finding in page.findings:
            answer = standing.get(key := (finding.rule, finding.text))
            if not answer or answer.action not in allowed(finding):
                answer = reviewer(finding, allowed(finding))
            if answer.action == "add word":
                add_word(run.workspace, page.source.path, finding.word or "")
                answer = Answer("skip", everywhere=True)
            standing |= {key: answer} if answer.everywhere else {}
            if answer.action == "replace":
                answer, finding = Answer("apply"), with_replacement(finding, answer.replacement)
            chosen[answer.action].append(finding)
            if chosen["quit"]:
                break
        if revision := apply(run, page._replace(findings=chosen["apply"]), outcome):
            keep_accepted(run, revision)
        if kept := chosen["accept"]:
            accept_some(run.workspace, page.source.path, as_they_stand(run, kept, revision) if revision else kept)
        if chosen["quit"]:
            break
    run.workspace = Workspace(run.options.config)  # words may have been added
    run.check(sources, outcome)
