"""What an editor is told of one version of a document, and what it is offered."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from gptad_lint.core.findings import Finding
from gptad_lint.core.rules import UNUSED_COMMENT
from gptad_lint.lint.session import Session
from gptad_lint.server.positions import Positions

NAME = "gptad-lint"
ADD_WORD, ACCEPT = f"{NAME}.addWord", f"{NAME}.accept"
FIX_ALL = f"{types.CodeActionKind.SourceFixAll.value}.{NAME}"
QUICK_FIX = types.CodeActionKind.QuickFix.value


class Result(NamedTuple):
    uri: str
    path: Path
    version: int | None
    positions: Positions
    findings: list[Finding]

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        severity = types.DiagnosticSeverity.Warning
        return types.Diagnostic(self.positions.of(finding), finding.message, severity, finding.rule, source=NAME)

    def editing(self, title: str, edits: list[types.TextEdit], kind: str = QUICK_FIX) -> types.CodeAction:
        return types.CodeAction(title, kind, edit=types.WorkspaceEdit({self.uri: edits}))

    def suggested(self, finding: Finding) -> types.TextEdit:
        return self.positions.edit(self.positions.of(finding), finding.suggestion or "")


def for_finding(session: Session, result: Result, index: int) -> Iterator[types.CodeAction]:
    def command(title: str, name: str) -> types.CodeAction:
        return types.CodeAction(
            title, QUICK_FIX, command=types.Command(title, name, arguments=[result.uri, result.version, index])
        )

    finding, positions = result.findings[index], result.positions
    if finding.suggestion is not None:
        warning = " (a link or a table may depend on this text)" * finding.pinned
        action = result.editing(
            f'Change to "{" ".join(finding.suggestion.split())}"{warning}', [result.suggested(finding)]
        )
        action.is_preferred = not finding.pinned
        yield action
    if finding.word:
        yield command(f'Add "{finding.word}" to the project\'s words', ADD_WORD)
    if finding.rule == UNUSED_COMMENT:
        return
    yield command("Accept this finding", ACCEPT)
    if silencing := session.silencing_line(positions.text, result.path, finding):
        place = positions.at(silencing[0], 1)
        yield result.editing(f"Silence {finding.rule} here", [positions.edit(types.Range(place, place), silencing[1])])


def actions(session: Session, result: Result, params: types.CodeActionParams) -> list[types.CodeAction]:
    def is_wanted(kind: str) -> bool:
        return not params.context.only or any(
            f"{kind}.".startswith(f"{getattr(each, 'value', each)}.") for each in params.context.only
        )

    found, asked = [], params.range
    for index, finding in enumerate(result.findings if is_wanted(QUICK_FIX) else ()):
        diagnostic = result.diagnostic(finding)
        if diagnostic.range.start <= asked.end and asked.start <= diagnostic.range.end:
            for action in for_finding(session, result, index):
                action.diagnostics = [diagnostic]
                found.append(action)
    if is_wanted(FIX_ALL) and (safe := [result.suggested(each) for each in result.findings if each.fixable]):
        found.append(result.editing(f"Fix all that is safe ({len(safe)})", safe, FIX_ALL))
    return found
