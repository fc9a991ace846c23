"""Go over a sentence again with its confident corrections made, so that one error does not hide another."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from gptad_lint.core.candidates import Candidate, Sentence
from gptad_lint.core.rules import MECHANICS
from gptad_lint.detectors.repair.choice import CONFIDENT, best_apart
from gptad_lint.detectors.repair.single_pass import Analysis

LATER_PASSES = 2  # each costs as much as the first, and few sentences have errors that hide more than that
LONGEST_TEXT = 1000  # characters; a longer text is no real sentence, and gets one pass
SETTLED = 0.95  # a correction this confident gains nothing by another look
MOST_CORRECTIONS = 6  # each costs a pass, so a sentence with more gets no other look at them
Analyse = Callable[[list[Sentence]], list[Analysis]]


class CorrectedText:
    """A sentence with some candidates applied, which must not overlap."""

    def __init__(self, text: str, corrections: list[Candidate]) -> None:
        parts, done, shift = [], 0, 0
        self.starts, self.ends, self.shifts = [-1], [-1], [0]  # of the new words, and how far what follows has moved
        for each in sorted(corrections, key=lambda each: (each.start, each.end)):
            new = each.new or ""
            parts += [text[done : each.start], new]
            self.starts.append(each.start + shift)
            self.ends.append(each.start + shift + len(new))
            done, shift = each.end, self.ends[-1] - each.end
            self.shifts.append(shift)
        self.text = "".join([*parts, text[done:]])

    def original_span(self, start: int, end: int) -> tuple[int, int] | None:
        """The same span of the sentence as it was, unless a correction stands in it."""
        at = bisect_right(self.starts, max(start, end - 1)) - 1
        return (start - self.shifts[at], end - self.shifts[at]) if self.ends[at] <= start else None


@dataclass
class Correcting:
    """One sentence, between passes."""

    sentence: Sentence
    others: list[Candidate]  # those of the latest pass
    made: list[Candidate] = field(default_factory=list)

    @property
    def is_short(self) -> bool:
        return len(self.sentence.text) <= LONGEST_TEXT

    def take_confident(self) -> bool:
        """Whether there were any. Only wrong words are corrected, since a comma or a capital hides little."""
        confident = [each for each in self.others if each.scores[0] >= CONFIDENT and each.rule not in MECHANICS]
        if not confident:
            return False
        scores = [each.scores[0] for each in confident]
        chosen = best_apart(self.sentence.text, confident, scores, CONFIDENT, had_later_passes=False)
        self.made += [confident[index] for index in chosen]
        self.others = [each for each in self.others if each not in confident]
        return True


def change_of(candidate: Candidate) -> tuple[int, int, str | None]:
    return candidate.start, candidate.end, candidate.new


def after_correcting(analyse: Analyse, jobs: list[tuple[Sentence, list[Candidate]]]) -> list[list[Candidate]]:
    """For each sentence, the candidates that stand once those corrections are made, at their original places."""
    versions = [CorrectedText(sentence.text, corrections) for sentence, corrections in jobs]
    again = [sentence._replace(text=version.text) for (sentence, _), version in zip(jobs, versions, strict=True)]
    found = []
    for version, analysis in zip(versions, analyse(again), strict=True):
        spans = ((each, version.original_span(each.start, each.end)) for each in analysis.candidates)
        found.append([replace(each, start=span[0], end=span[1]) for each, span in spans if span])
    return found


def judge_each_alone(analyse: Analyse, sentences: list[Correcting]) -> None:
    """A correction that was judged beside other errors is judged again without them, and keeps its higher score."""
    several = [each for each in sentences if 1 < len(each.made) <= MOST_CORRECTIONS and each.is_short]
    unsettled = [(each, one) for each in several for one in each.made if one.scores[0] < SETTLED]
    jobs = [(each.sentence, [other for other in each.made if other is not one]) for each, one in unsettled]
    for (each, one), found in zip(unsettled, after_correcting(analyse, jobs), strict=True):
        same = [one, *(other for other in found if change_of(other) == change_of(one))]
        each.made[each.made.index(one)] = max(same, key=lambda candidate: candidate.scores[0])


def with_later_passes(
    analyse: Analyse, sentences: list[Sentence], first: list[list[Candidate]]
) -> list[list[Candidate]]:
    """From the candidates of the first pass: each sentence's confident ones, and the others that stand beside them."""
    everything = [Correcting(sentence, candidates) for sentence, candidates in zip(sentences, first, strict=True)]
    changed = [each for each in everything if each.take_confident()]
    for _ in range(LATER_PASSES):
        changed = [each for each in changed if each.is_short]
        found = after_correcting(analyse, [(each.sentence, each.made) for each in changed])
        for each, candidates in zip(changed, found, strict=True):
            each.others = candidates
        changed = [each for each in changed if each.take_confident()]
    judge_each_alone(analyse, everything)
    return [each.made + each.others for each in everything]
