"""The findings of a team's own rules. They depend on its settings, so they have a scan of their own."""

from bisect import bisect_right

from gptad_lint.core.files import digest
from gptad_lint.core.findings import Finding
from gptad_lint.detectors.house import House, HouseReader
from gptad_lint.lint.cache import Cache
from gptad_lint.lint.scanning import Scanned
from gptad_lint.lint.scans import Scan, assemble


def scan_by(house: House, scanned: Scanned, store: Cache, version: bytes) -> Scan:
    source = scanned.source
    key = digest(version, source.form, scanned.content, house)
    if source.lines is None and (stored := store.get(key, Scan)):
        return stored
    page, reader = source.page(data := source.read()), HouseReader(house)
    scan = assemble(page, [reader.judge(each.unmapped) for each in page.sentences])
    if source.lines is None and digest(data) == scanned.content:
        store.put({key: scan})
    return scan


def merged(own: list[Finding], detected: list[Finding]) -> list[Finding]:
    """Both are in order. Where two overlap, the team's rule says more."""
    starts = [each.place[:2] for each in own]

    def is_apart(finding: Finding) -> bool:
        last = bisect_right(starts, (finding.end_line, finding.end_column - 1)) - 1
        return last < 0 or own[last].place[2:] <= finding.place[:2]

    return sorted([*own, *filter(is_apart, detected)], key=lambda each: each.place)
