"""JSON, for programs."""

from gptad_lint.core.findings import Finding, Outcome
from gptad_lint.report.terminal import print_json

KEYS = "path line column end_line end_column rule message text suggestion score sentence fixable severity".split()


def record(finding: Finding, explain: bool) -> dict[str, object]:
    tokens = {"tokens": [token._asdict() for token in finding.tokens]} if explain else {}
    cell = {"cell": finding.cell.number} if finding.cell else {}
    return {key: getattr(finding, key) for key in KEYS} | cell | tokens


def write(outcome: Outcome, explain: bool) -> None:
    counts = ("files", "sentences", "accepted", "not_english", "scored", "device")
    found = len(outcome.findings)
    print_json({
        "findings": [record(finding, explain) for finding in outcome.findings],
        "fixed": [record(finding, explain) for finding in outcome.fixed],
        "unchecked": [problem._asdict() for problem in outcome.unchecked],
        "skipped": [problem._asdict() for problem in outcome.skipped],
        "summary": {"findings": found, "errors": outcome.errors, "warnings": found - outcome.errors}
        | {name: getattr(outcome, name) for name in counts},
    })  # fmt: skip
