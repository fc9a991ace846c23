"""Counts of findings, by rule and by word."""

from collections import Counter
from collections.abc import Iterator

from gptad_lint.core.findings import Outcome
from gptad_lint.report.terminal import printable

MOST_WORDS = 10


def statistics(outcome: Outcome) -> Iterator[str]:
    rules = Counter(finding.rule for finding in outcome.findings)
    words = Counter(" ".join(finding.text.lower().split()) for finding in outcome.findings)
    for title, counts in (("By rule", rules.most_common()), ("Most often flagged", words.most_common(MOST_WORDS))):
        yield from ("", title) if counts else ()
        yield from (f"{count:>7,}  {printable(name)}" for name, count in counts)
