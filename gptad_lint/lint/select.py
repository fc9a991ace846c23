"""From a file's result to its findings: the steps that depend on the project, and so come after the cache."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from gptad_lint.core.candidates import USES, Candidate, Detection, TokenScore
from gptad_lint.core.findings import Finding
from gptad_lint.core.profile import Profile
from gptad_lint.core.text import PLACEHOLDER, other_number
from gptad_lint.detectors import DETECTORS
from gptad_lint.detectors.style import start_of_wording
from gptad_lint.lint.page_result import PageResult
from gptad_lint.project.settings import Choices

LONGEST_SENTENCE = 2000  # characters quoted in a finding
LONGEST_PHRASE, NEARBY = 5, 80  # words and characters on either side in which a listed phrase is looked for
Choose = Callable[[Detection, list[float]], Iterable[int]]  # the candidates that become findings, given their scores


def chooser(profile: Profile, with_slack: bool) -> Choose:
    """`with_slack` adds those that another machine's rounding could make."""
    family = DETECTORS[profile.detector].FAMILY
    slack = family.slack if with_slack else 0
    return lambda detection, scores: family.choose(detection, [each + slack for each in scores], profile)


def choose_all(detection: Detection, scores: list[float]) -> Iterable[int]:
    return range(len(scores))


def is_listed(candidate: Candidate, sentence: str, choices: Choices) -> bool:
    """Whether the project's words have its text, or a compound or a phrase that it is part of.

    A term is what the project avoids, so only a longer phrase excuses it.
    """
    if not choices.words:
        return False
    start, end = start_of_wording(candidate, sentence), candidate.end
    before, text, after = sentence[max(0, start - NEARBY) : start], sentence[start:end], sentence[end : end + NEARBY]
    leads = [" ".join(before.split(" ")[-count:]) for count in range(1, LONGEST_PHRASE + 1)]
    tails = [" ".join(after.split(" ")[:count]) for count in range(1, LONGEST_PHRASE + 1)]
    forms = {text, *((lead + text + tail).strip("\"'()[].,;:!?") for lead in leads for tail in tails)}
    forms |= {form.removesuffix("'s") for form in forms}
    if candidate.rule == "term":
        forms = {form for form in forms if len(form.split()) > len(text.split())}
    return any(map(choices.has_word, forms))


def with_sentence(finding: Finding, detection: Detection, candidate: Candidate) -> Finding:
    start = max(0, candidate.start - LONGEST_SENTENCE // 2) if len(detection.sentence) > LONGEST_SENTENCE else 0
    sentence = detection.sentence[start : start + LONGEST_SENTENCE].replace(PLACEHOLDER, "…")
    edges = start, start + len(sentence)
    first, last = (bisect_left(detection.token_scores, edge, key=lambda token: token.start) for edge in edges)
    token_scores = tuple(
        TokenScore(each.start - start, each.end - start, each.score) for each in detection.token_scores[first:last]
    )
    return replace(finding, sentence=sentence, offset=candidate.start - start, token_scores=token_scores)


def select(
    name: str,
    result: PageResult,
    choose: Choose,
    fix_threshold: float,
    choices: Choices,
    uses_outside: Callable[[str], int],
) -> tuple[list[Finding], list[Finding]]:
    """The file's findings, and one for each of its comments that silences nothing."""

    def uses(word: str) -> int:
        return max(0, result.own_uses[word] - 1) + uses_outside(word) if word else 0

    def is_jargon(word: str) -> bool:
        other = other_number(word)
        return bool(word and (uses(word) or result.own_uses.get(other) or uses_outside(other)))

    found, used, first = [], set(), 0
    for detection in result.detections:
        counts = [uses(each.word) + uses(each.singular) for each in detection.candidates]
        scores = [each.scores[bisect_right(USES, n) - 1] for each, n in zip(detection.candidates, counts, strict=True)]
        for index in choose(detection, scores):
            candidate, finding = detection.candidates[index], result.findings[first + index]
            if candidate.rule in choices.disabled or is_listed(candidate, detection.sentence, choices):
                continue
            if comments := result.silenced_by.get(first + index):
                used.update(comments)
                continue
            is_sure = scores[index] >= fix_threshold and (
                candidate.fix_safety == "known" or not is_jargon(candidate.word)
            )
            finding = replace(finding, path=name, score=scores[index], fixable=finding.fixable and is_sure)
            found.append(with_sentence(finding, detection, candidate))
        first += len(detection.candidates)
    unused = [replace(comment, path=name) for index, comment in enumerate(result.comments) if index not in used]
    return sorted(found, key=lambda each: each.place), unused
