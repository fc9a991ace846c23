"""From a file's result to its findings: the steps that depend on the project, and so come after the cache."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from gptad_lint.core.candidates import USES, Candidate, Detection, TokenScore
from gptad_lint.core.findings import Finding
from gptad_lint.core.profile import Profile
from gptad_lint.core.rules import STYLE, UNUSED_COMMENT, selector_of
from gptad_lint.core.terms import Term
from gptad_lint.core.text import PLACEHOLDER, other_number
from gptad_lint.detectors import DETECTORS
from gptad_lint.detectors.english.inflection import bases
from gptad_lint.detectors.style import start_of_wording
from gptad_lint.lint.page_result import PageResult, lacking_an_article
from gptad_lint.project import bare_names
from gptad_lint.project.settings import Choices

LONGEST_SENTENCE = 2000  # characters quoted in a finding
LONGEST_PHRASE, NEARBY = 5, 80  # words and characters on either side in which a listed phrase is looked for


class Limits(NamedTuple):
    """What a candidate must reach."""

    profile: Profile
    warning: Profile  # the same, with the lower threshold from which findings are warnings, if there is one
    with_slack: bool = False  # it adds those that another machine's rounding could make

    def chosen(self, detection: Detection, scores: list[float]) -> dict[int, bool]:
        """The candidates that become findings, and whether each is sure enough to have its rule's severity."""
        if detection.is_by_rule and min(scores, default=1) == 1:
            return dict.fromkeys(range(len(scores)), True)
        family = DETECTORS[self.profile.detector].FAMILY
        raised = [each + family.slack for each in scores] if self.with_slack else scores
        doubtful = family.choose(detection, raised, self.warning) if self.warning is not self.profile else ()
        return dict.fromkeys(doubtful, False) | dict.fromkeys(family.choose(detection, raised, self.profile), True)


def is_asked_for(word: str, terms: Iterable[Term]) -> bool:
    """Whether a term has it as its wording, which is then no misspelling."""
    forms = set(bases(word.lower()))
    return any(term.use and not forms.isdisjoint(term.use.lower().split()) for term in terms)


def is_listed(candidate: Candidate, sentence: str, choices: Choices) -> bool:
    """Whether the project's words have its text, or a compound or a phrase that it is part of.

    A term is what the project avoids, so only a longer phrase excuses it.
    """
    if (
        choices.terms
        and candidate.rule == "spelling"
        and is_asked_for(sentence[candidate.start : candidate.end], choices.terms)
    ):
        return True
    if not choices.words or candidate.rule in ("comma", "punctuation", "markup"):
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


def merged(own: list[Finding], detected: list[Finding]) -> list[Finding]:
    """In order. Where two overlap, the first list says more, unless it only warns or recases a heading."""
    spans = sorted((each for each in own if each.rule != "heading-case"), key=lambda each: each.place)
    starts = [each.place[:2] for each in spans]

    def is_apart(finding: Finding) -> bool:
        last = bisect_right(starts, (finding.end_line, finding.end_column - 1)) - 1
        if last < 0 or spans[last].place[2:] <= finding.place[:2]:
            return True
        return (spans[last].severity, finding.severity) == ("warning", "error")

    return sorted([*own, *filter(is_apart, detected)], key=lambda each: each.place)


def as_sure_as(finding: Finding, other: Finding | None) -> Finding:
    """A lower threshold must not put the detector's doubt, or its warning, in the place of an error."""
    if not other or other.score <= finding.score or finding.rule != other.rule:
        return finding
    return replace(finding, score=other.score, severity=other.severity)


def with_names(named: list[Finding], found: list[Finding]) -> list[Finding]:
    """Where a word is misspelled by both, the project knows its repair better, unless the detector's is safe."""
    by_place, named_by_place = ({each.place: each for each in findings} for findings in (found, named))
    found = [as_sure_as(each, named_by_place.get(each.place)) for each in found]

    def is_news(finding: Finding) -> bool:
        other = by_place.get(finding.place)
        return not other or not (other.fixable or other.suggestion == finding.suggestion or other.rule in STYLE)

    sure, doubtful = [each for each in named if each.score == 1], [each for each in named if each.score < 1]
    return merged(merged(list(filter(is_news, sure)), found), doubtful)


def select(
    name: str,
    result: PageResult,
    limits: Limits,
    choices: Choices,
    uses_outside: Callable[[str], int],
) -> tuple[list[Finding], list[Finding]]:
    """The file's findings, and one for each of its comments that silences nothing."""

    def uses(word: str) -> int:
        return max(0, result.own_uses[word] - 1) + uses_outside(word) if word else 0

    def is_jargon(word: str) -> bool:
        other = other_number(word)
        return bool(word and (uses(word) or result.own_uses.get(other) or uses_outside(other)))

    def score(detection: Detection, candidate: Candidate) -> float:
        if (name := lacking_an_article(detection, candidate)) and bare_names.needs_no_article(name, uses):
            return 0
        return candidate.scores[bisect_right(USES, uses(candidate.word) + uses(candidate.singular)) - 1]

    by_rule, by_model, used, first = list[Finding](), list[Finding](), set(), 0
    for detection in result.detections:
        scores = [score(detection, each) for each in detection.candidates]
        for index, is_sure in limits.chosen(detection, scores).items():
            candidate, finding = detection.candidates[index], result.findings[first + index]
            selector = selector_of(candidate)
            if selector in choices.disabled or is_listed(candidate, detection.sentence, choices):
                continue
            if comments := result.silenced_by.get(first + index):
                used.update(comments)
                continue
            is_safe = detection.is_by_rule or (
                scores[index] >= limits.profile.fix_threshold
                and (candidate.fix_safety == "known" or not is_jargon(candidate.word))
            )
            severity = choices.severity_of(selector, finding.in_code) if is_sure else "warning"
            finding = replace(finding, path=name, score=scores[index], severity=severity)
            finding = with_sentence(replace(finding, fixable=finding.fixable and is_safe), detection, candidate)
            (by_rule if detection.is_by_rule else by_model).append(finding)
        first += len(detection.candidates)
    unused = [
        replace(comment, path=name, severity=choices.severity_of(UNUSED_COMMENT))
        for index, comment in enumerate(result.comments)
        if index not in used and UNUSED_COMMENT not in choices.disabled
    ]
    return merged(by_rule, by_model), unused
