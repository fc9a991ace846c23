"""What an editor is told of one version of a document, and what it is offered."""

import difflib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lsprotocol import types

from gptad_lint.core.findings import Finding
from gptad_lint.core.rules import UNUSED_COMMENT
from gptad_lint.lint.session import Session
from gptad_lint.server.positions import Positions, lines_of

NAME = "gptad-lint"
ADD_WORD, ACCEPT = f"{NAME}.addWord", f"{NAME}.accept"
FIX_ALL = f"{types.CodeActionKind.SourceFixAll.value}.{NAME}"
SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
QUICK_FIX = types.CodeActionKind.QuickFix.value


def is_wanted(kind: str, context: types.CodeActionContext) -> bool:
    return not context.only or any(f"{kind}.".startswith(f"{getattr(each, 'value', each)}.") for each in context.only)


def identity(finding: Finding) -> str:
    """By which a command knows its finding, when others have come or gone since it was offered."""
    return f"{finding.line}:{finding.column} {finding.rule} {finding.context}"


@dataclass
class Result:
    session: Session
    uri: str
    path: Path
    language: str
    positions: Positions
    findings: list[Finding] = field(default_factory=list)

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        severity = SEVERITIES[finding.severity]
        return types.Diagnostic(self.positions.of(finding), finding.message, severity, finding.rule, source=NAME)

    def editing(self, title: str, edits: list[types.TextEdit], kind: str = QUICK_FIX) -> types.CodeAction:
        return types.CodeAction(title, kind, edit=types.WorkspaceEdit({self.uri: edits}))

    def fixed_text(self) -> str:
        return self.session.fixed_text(self.positions.text, self.path, self.language)

    def silencing_line(self, finding: Finding) -> tuple[int, str] | None:
        return self.session.silencing_line(self.positions.text, self.path, finding, self.language)

    @cached_property
    def safe_fixes(self) -> list[types.TextEdit]:
        """Whole lines, from the text as `--fix` would leave it."""
        text = self.positions.text
        if not any(finding.fixable for finding in self.findings):
            return []
        new = lines_of(self.fixed_text())
        return [
            types.TextEdit(self.positions.of_lines(start, end), "".join(new[new_start:new_end]))
            for kind, start, end, new_start, new_end in difflib.SequenceMatcher(None, lines_of(text), new).get_opcodes()
            if kind != "equal"
        ]


def for_finding(result: Result, finding: Finding) -> Iterator[types.CodeAction]:
    def command(title: str, name: str, argument: str) -> types.CodeAction:
        return types.CodeAction(title, QUICK_FIX, command=types.Command(title, name, arguments=[result.uri, argument]))

    positions = result.positions
    if finding.suggestion is not None:
        warning = " (a link or a table may depend on this text)" if finding.pinned else ""
        edit = positions.edit(positions.of(finding), finding.suggestion)
        action = result.editing(f'Change to "{" ".join(finding.suggestion.split())}"{warning}', [edit])
        action.is_preferred = not finding.pinned
        yield action
    if finding.word:
        yield command(f'Add "{finding.word}" to the project\'s words', ADD_WORD, finding.word)
    if finding.rule == UNUSED_COMMENT:
        return
    yield command("Accept this finding", ACCEPT, identity(finding))
    if silencing := result.silencing_line(finding):
        line, comment = silencing
        place = positions.at(line, 1)
        yield result.editing(f"Silence {finding.rule} here", [positions.edit(types.Range(place, place), comment)])


def actions(result: Result, params: types.CodeActionParams) -> list[types.CodeAction]:
    found, asked = [], params.range
    for finding in result.findings if is_wanted(QUICK_FIX, params.context) else ():
        diagnostic = result.diagnostic(finding)
        if diagnostic.range.start <= asked.end and asked.start <= diagnostic.range.end:
            for action in for_finding(result, finding):
                action.diagnostics = [diagnostic]
                found.append(action)
    if is_wanted(FIX_ALL, params.context) and result.safe_fixes:
        count = sum(finding.fixable for finding in result.findings)
        found.append(result.editing(f"Fix all that is safe ({count})", result.safe_fixes, FIX_ALL))
    return found
