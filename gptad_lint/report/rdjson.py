"""reviewdog's format. It counts columns in UTF-8 bytes, and takes paths from its working directory."""

from gptad_lint.core.findings import Finding, Outcome
from gptad_lint.report.terminal import print_json


def diagnostic(finding: Finding) -> dict[str, object]:
    start, end = finding.byte_columns
    place = {"start": {"line": finding.line, "column": start}, "end": {"line": finding.end_line, "column": end}}
    is_offered = finding.suggestion is not None and not finding.pinned
    return {
        "message": finding.message,
        "location": {"path": finding.path, "range": place},
        "severity": finding.severity.upper(),
        "code": {"value": finding.rule},
        "suggestions": [{"range": place, "text": finding.suggestion}] if is_offered else [],
    }


def write(outcome: Outcome, explain: bool) -> None:
    diagnostics = [diagnostic(finding) for finding in outcome.findings]
    diagnostics += [
        {"message": f"Not checked: {reason}", "location": {"path": path}} for path, reason in outcome.unchecked
    ]
    print_json({"source": {"name": "gptad-lint"}, "severity": "ERROR", "diagnostics": diagnostics})
