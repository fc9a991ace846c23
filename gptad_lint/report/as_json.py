"""JSON, for programs."""

from gptad_lint.findings import Finding, Outcome
from gptad_lint.report.terminal import print_json
from gptad_lint.text import PLACEHOLDER


def record(finding: Finding, explain: bool) -> dict[str, object]:
    tokens = [{"text": finding.sentence[start:end], "score": shade} for start, end, shade in finding.shades]
    return {
        "path": finding.path,
        **finding.place._asdict(),
        **{name: getattr(finding, name) for name in ("rule", "message", "text", "suggestion", "score")},
        "sentence": finding.sentence.replace(PLACEHOLDER, "…"),
        "fixable": finding.safe,
        **({"tokens": tokens} if explain else {}),
    }


def write(outcome: Outcome, explain: bool = False) -> None:
    counts = ("files", "sentences", "accepted", "not_english", "scored", "device")
    print_json({
        "findings": [record(finding, explain) for finding in outcome.findings],
        "fixed": [record(finding, explain) for finding in outcome.fixed],
        "unchecked": [problem._asdict() for problem in outcome.unchecked],
        "skipped": [problem._asdict() for problem in outcome.skipped],
        "summary": {"findings": len(outcome.findings), **{name: getattr(outcome, name) for name in counts}},
    })  # fmt: skip
