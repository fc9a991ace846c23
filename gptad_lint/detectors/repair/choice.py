"""Which of a sentence's candidates stand for errors of their own."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gptad_lint.core.text import covered, units

if TYPE_CHECKING:
    from gptad_lint.core.candidates import Candidate

SURE = 0.5  # the confidence at which a repair is made, and the sentence is read again for other errors
RIVAL_REACH = 3  # units; two edits this close are usually two ways of mending one error
SELF_CONTAINED = ("spelling", "repeated-word")


def best_apart(
    text: str, candidates: Sequence["Candidate"], scores: Sequence[float], least: float, were_reread: bool
) -> Iterator[int]:
    """Best first, those that no better one nearby explains. One found with a sure repair in place is no rival of it."""
    starts = [unit.start for unit in units(text)]
    taken: set[int] = set()
    explained: set[int] = set()
    for index in sorted(range(len(scores)), key=lambda index: -scores[index]):
        if scores[index] < least:
            return
        candidate = candidates[index]
        own = covered(starts, candidate.start, candidate.end)
        own = own or range(
            own.start - (candidate.start < candidate.end), own.start + (candidate.start == candidate.end)
        )
        is_settled = were_reread and candidate.scores[0] >= SURE
        if (taken if is_settled or candidate.rule in SELF_CONTAINED else explained).isdisjoint(own):
            taken.update(own)
            explained.update(range(own.start - RIVAL_REACH, own.stop + RIVAL_REACH))
            yield index
