"""From a file's scan to its findings: the steps that depend on the project, and so come after the cache."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

from msgspec.structs import replace

from gptad_lint.core.candidates import USES, Candidate, Shade, Verdict
from gptad_lint.core.findings import Finding
from gptad_lint.core.profile import Profile
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.detectors import DETECTORS
from gptad_lint.lint.scans import Scan
from gptad_lint.project.settings import Choices

LONGEST_SENTENCE = 2000  # characters quoted in a finding


def is_accepted_word(candidate: Candidate, sentence: str, words: frozenset[str]) -> bool:
    if not words:
        return False
    start, end = candidate.start, candidate.end
    before, after = sentence[max(0, start - 40) : start].rpartition(" ")[2], sentence[end : end + 40].partition(" ")[0]
    compound = (before + sentence[start:end] + after).strip("\"'()[].,;:!?")
    return any(
        form.lower().removesuffix("'s") in words or form.lower() in words for form in (sentence[start:end], compound)
    )


def with_sentence(finding: Finding, verdict: Verdict, candidate: Candidate) -> Finding:
    start = max(0, candidate.start - LONGEST_SENTENCE // 2) if len(verdict.sentence) > LONGEST_SENTENCE else 0
    sentence = verdict.sentence[start : start + LONGEST_SENTENCE].replace(PLACEHOLDER, "…")
    edges = start, start + len(sentence)
    first, last = (bisect_left(verdict.shades, edge, key=lambda shade: shade.start) for edge in edges)
    shades = tuple(Shade(each.start - start, each.end - start, each.score) for each in verdict.shades[first:last])
    return replace(finding, sentence=sentence, shades=shades)


def select(
    name: str, scan: Scan, profile: Profile, choices: Choices, uses_outside: Callable[[str], int]
) -> tuple[list[Finding], list[Finding]]:
    """The file's findings, and one for each of its comments that silences nothing."""

    def score(candidate: Candidate) -> float:
        word = candidate.word
        uses = max(0, scan.own_uses[word] - 1) + uses_outside(word) if word else 0
        return candidate.scores[bisect_right(USES, uses) - 1]

    found, used, first = [], set(), 0
    for verdict in scan.verdicts:
        scores = [score(candidate) for candidate in verdict.candidates]
        for index in DETECTORS[profile.detector].FAMILY.choose(verdict, scores, profile):
            candidate, finding = verdict.candidates[index], scan.findings[first + index]
            if candidate.rule in choices.disabled or is_accepted_word(candidate, verdict.sentence, choices.words):
                continue
            if comments := scan.silenced_by.get(first + index):
                used.update(comments)
                continue
            sure = candidate.mechanical and scores[index] >= profile.fix_threshold
            fixable = sure and bool(finding.suggestion) and not finding.pinned
            finding = replace(finding, path=name, score=scores[index], fixable=fixable)
            found.append(with_sentence(finding, verdict, candidate))
        first += len(verdict.candidates)
    unused = [replace(comment, path=name) for index, comment in enumerate(scan.comments) if index not in used]
    return sorted(found, key=lambda each: each.place), unused
