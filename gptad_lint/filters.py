"""From a file's scan to its findings: the steps that depend on the project, and so come after the cache."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gptad_lint.detectors import USES
from gptad_lint.findings import UNUSED_COMMENT, Finding
from gptad_lint.profiles import Profile
from gptad_lint.project.settings import Choices
from gptad_lint.scans import Flagged, Lead, Scan

RIVAL_REACH = 3  # units; two edits this close are usually two ways of mending one error
SELF_CONTAINED = ("spelling", "repeated-word")
LONGEST_SENTENCE = 2000  # characters quoted in a finding


class Weighed(NamedTuple):
    lead: Lead
    score: float


def weigh(lead: Lead, uses_outside: Callable[[str], int]) -> Weighed:
    suspect = lead.suspect
    step = bisect_right(USES, lead.own_uses + uses_outside(suspect.word)) - 1 if suspect.word else 0
    return Weighed(lead, suspect.scores[step])


def strongest(weighed: list[Weighed], profile: Profile) -> Iterator[Weighed]:
    """The repairs of one sentence that reach the thresholds, less those that a better one nearby explains."""
    taken: set[int] = set()
    explained: set[int] = set()
    for each in sorted(weighed, key=lambda each: -each.score):
        if each.score < profile.thresholds("token" if taken else "sentence")["threshold"]:
            return
        first, last = each.lead.units
        if (taken if each.lead.suspect.rule in SELF_CONTAINED else explained).isdisjoint(
            range(first, max(last, first + 1))
        ):
            taken.update(range(first, max(last, first + 1)))
            explained.update(range(first - RIVAL_REACH, last + RIVAL_REACH))
            yield each


def is_accepted_word(lead: Lead, sentence: str, words: frozenset[str]) -> bool:
    if not words:
        return False
    start, end = lead.suspect.start, lead.suspect.end
    before, after = sentence[max(0, start - 40) : start].rpartition(" ")[2], sentence[end : end + 40].partition(" ")[0]
    compound = (before + sentence[start:end] + after).strip("\"'()[].,;:!?")
    return any(
        form.lower().removesuffix("'s") in words or form.lower() in words for form in (sentence[start:end], compound)
    )


def finding(name: str, flagged: Flagged, weighed: Weighed, profile: Profile) -> Finding:
    lead, suspect = weighed.lead, weighed.lead.suspect
    start = max(0, suspect.start - LONGEST_SENTENCE // 2) if len(flagged.sentence) > LONGEST_SENTENCE else 0
    sentence = flagged.sentence[start : start + LONGEST_SENTENCE]
    first, last = (bisect_right(flagged.shades, (edge,)) for edge in (start, start + len(sentence)))
    return Finding(
        path=name,
        place=lead.quote.place,
        rule=suspect.rule,
        message=suspect.message,
        text=lead.quote.text,
        suggestion=lead.suggestion,
        score=weighed.score,
        sentence=sentence,
        excerpt=lead.quote.excerpt,
        context=lead.context,
        safe=suspect.mechanical
        and bool(lead.suggestion)
        and weighed.score >= profile.fix_threshold
        and not lead.pinned,
        pinned=lead.pinned,
        shades=tuple((low - start, high - start, shade) for low, high, shade in flagged.shades[first:last]),
    )


def findings_of(
    name: str, scan: Scan, profile: Profile, choices: Choices, uses_outside: Callable[[str], int]
) -> tuple[list[Finding], list[Finding]]:
    """The file's findings, and one for each of its comments that silences nothing."""
    found, used = [], set()
    for flagged in scan.flagged:
        weighed = [weigh(lead, uses_outside) for lead in flagged.leads]
        for each in strongest(weighed, profile) if profile.detector == "repair" else weighed:
            lead = each.lead
            if lead.suspect.rule in choices.disabled or is_accepted_word(lead, flagged.sentence, choices.words):
                continue
            used.update(lead.silenced_by)
            if not lead.silenced_by:
                found.append(finding(name, flagged, each, profile))
    unused = [
        Finding(name, place, UNUSED_COMMENT, "This comment silences nothing.", text, None, 1.0, text, excerpt)
        for index, (place, text, excerpt) in enumerate(scan.comments)
        if index not in used
    ]
    return sorted(found, key=lambda each: each.place), unused
