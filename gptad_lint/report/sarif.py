"""SARIF 2.1.0, for code scanning."""

import os
import re
from collections import Counter
from urllib.parse import quote

from gptad_lint import __version__
from gptad_lint.core.files import digest
from gptad_lint.core.findings import Finding, Outcome
from gptad_lint.core.rules import RULES, Rule
from gptad_lint.report.summary import from_top
from gptad_lint.report.terminal import print_json


def artifact(path: str) -> dict[str, str]:
    return {"uri": quote(os.fsencode(path))}


def message(text: str) -> dict[str, str]:
    """In a SARIF message, brackets make links and braces make placeholders."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")}


def rule(name: str, described: Rule) -> dict[str, object]:
    return {
        "id": name,
        "shortDescription": {"text": described.summary},
        "fullDescription": {"text": f"{described.summary}, as in: {described.example}"},
        "help": {"text": described.advice},
        "defaultConfiguration": {"level": described.severity},
    }


def result(finding: Finding, path: str, seen: Counter[bytes]) -> dict[str, object]:
    """Its fingerprint comes from the words around it, so that an alert follows its sentence when lines move."""
    words = digest(path, finding.context or finding.text)
    seen[words] += 1
    region = dict(zip(("startLine", "startColumn", "endLine", "endColumn"), finding.place, strict=True))
    place = {"artifactLocation": artifact(path), "region": {**region, "snippet": {"text": finding.text}}}
    replacement = {"deletedRegion": region, "insertedContent": {"text": finding.suggestion}}
    fix = {"artifactChanges": [{"artifactLocation": artifact(path), "replacements": [replacement]}]}
    return {
        "ruleId": finding.rule,
        "ruleIndex": list(RULES).index(finding.rule),
        "level": finding.severity,
        "message": message(finding.message),
        "locations": [{"physicalLocation": place}],
        # GitHub works out its own primaryLocationLineHash, and warns of any other under that name.
        "partialFingerprints": {"wordsAround/v1": f"{words[:8].hex()}:{seen[words]}"},
        "properties": {"confidence": finding.score},
        **({"fixes": [fix]} if finding.suggestion is not None and not finding.pinned else {}),
    }


def write(outcome: Outcome, explain: bool) -> None:
    rules = [rule(name, described) for name, described in RULES.items()]
    seen: Counter[bytes] = Counter()
    notifications = [
        {
            "level": "error",
            "message": message(reason),
            "locations": [{"physicalLocation": {"artifactLocation": artifact(from_top(path, outcome))}}],
        }
        for path, reason in outcome.unchecked
    ]
    run = {
        "tool": {"driver": {"name": "gptad-lint", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": not notifications, "toolExecutionNotifications": notifications}],
        "results": [result(finding, from_top(finding.path, outcome), seen) for finding in outcome.findings],
    }
    print_json({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})
