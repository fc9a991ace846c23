"""The findings of a team's own rules. They depend on its settings, so they have a result of their own."""

from bisect import bisect_right

from gptad_lint.core.files import digest
from gptad_lint.core.findings import Finding
from gptad_lint.detectors.style import StyleChecker, StyleRules
from gptad_lint.lint.cache import Cache
from gptad_lint.lint.page_result import PageResult, assemble
from gptad_lint.lint.page_scorer import ScoredPage


def style_result(rules: StyleRules, scored: ScoredPage, store: Cache, version: bytes) -> PageResult:
    source = scored.source
    key = digest(version, source.form, scored.content, rules)
    if source.lines is None and (stored := store.get(key, PageResult)):
        return stored
    page, checker = source.page(data := source.read()), StyleChecker(rules)
    result = assemble(page, [checker.detect(each.unmapped) for each in page.sentences])
    if source.lines is None and digest(data) == scored.content:
        store.put({key: result})
    return result


def merged(own: list[Finding], detected: list[Finding]) -> list[Finding]:
    """Both are in order. Where two overlap, the team's rule says more."""
    starts = [each.place[:2] for each in own]

    def is_apart(finding: Finding) -> bool:
        last = bisect_right(starts, (finding.end_line, finding.end_column - 1)) - 1
        return last < 0 or own[last].place[2:] <= finding.place[:2]

    return sorted([*own, *filter(is_apart, detected)], key=lambda each: each.place)
