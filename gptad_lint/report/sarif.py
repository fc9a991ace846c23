"""SARIF 2.1.0, for code scanning."""

import os
import re
from urllib.parse import quote

from gptad_lint import __version__
from gptad_lint.core.findings import Finding, Outcome
from gptad_lint.core.rules import RULES, UNUSED_COMMENT
from gptad_lint.report.terminal import print_json

DESCRIPTIONS = RULES | {UNUSED_COMMENT: "A comment that silences nothing"}


def artifact(path: str) -> dict[str, str]:
    return {"uri": quote(os.fsencode(path))}


def message(text: str) -> dict[str, str]:
    """In a SARIF message, brackets make links and braces make placeholders."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")}


def result(finding: Finding) -> dict[str, object]:
    region = dict(zip(("startLine", "startColumn", "endLine", "endColumn"), finding.place, strict=True))
    place = {"artifactLocation": artifact(finding.path), "region": {**region, "snippet": {"text": finding.text}}}
    replacement = {"deletedRegion": region, "insertedContent": {"text": finding.suggestion}}
    fix = {"artifactChanges": [{"artifactLocation": artifact(finding.path), "replacements": [replacement]}]}
    return {
        "ruleId": finding.rule,
        "ruleIndex": list(DESCRIPTIONS).index(finding.rule),
        "level": "error",
        "message": message(finding.message),
        "locations": [{"physicalLocation": place}],
        "properties": {"confidence": finding.score},
        **({"fixes": [fix]} if finding.suggestion is not None and not finding.pinned else {}),
    }


def write(outcome: Outcome, explain: bool) -> None:
    rules = [{"id": name, "shortDescription": {"text": text}} for name, text in DESCRIPTIONS.items()]
    notifications = [
        {
            "level": "error",
            "message": message(reason),
            "locations": [{"physicalLocation": {"artifactLocation": artifact(path)}}],
        }
        for path, reason in outcome.unchecked
    ]
    run = {
        "tool": {"driver": {"name": "gptad-lint", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": not notifications, "toolExecutionNotifications": notifications}],
        "results": [result(finding) for finding in outcome.findings],
    }
    print_json({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})
