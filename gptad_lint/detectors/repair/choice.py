"""Which of a sentence's candidates stand for errors of their own."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gptad_lint.core.rules import MECHANICS
from gptad_lint.core.text import covered, units

if TYPE_CHECKING:
    from gptad_lint.core.candidates import Candidate

CONFIDENT = 0.5  # the confidence at which an error is likelier than not, so that it is corrected for a later pass
RIVAL_REACH = 3  # units; two edits this close are usually two ways of mending one error
SELF_CONTAINED = ("spelling", "repeated-word")


def best_apart(
    text: str, candidates: Sequence["Candidate"], scores: Sequence[float], least: float, had_later_passes: bool
) -> Iterator[int]:
    """Those that no better one nearby explains. One found after a correction is no rival of that.

    Wrong words come first, so that a comma never takes the place of one. Within each family, the best comes first.
    """
    enough = [index for index, score in enumerate(scores) if score >= least]
    if len(enough) <= 1:  # as in most sentences, which then need not be cut into units
        yield from enough
        return
    starts = [unit.start for unit in units(text)]
    taken: set[int] = set()
    explained: set[int] = set()
    for index in sorted(enough, key=lambda index: (candidates[index].rule in MECHANICS, -scores[index])):
        candidate = candidates[index]
        own = covered(starts, candidate.start, candidate.end)
        if not own:  # it is a part of the unit before, or it inserts before the next
            at = own.start - 1 if candidate.start < candidate.end else own.start
            own = range(at, at + 1)
        if candidate.rule == "comma":  # it is one choice whether a comma stands before a word or after it
            own = range(own.start - 1, own.stop + 1)
        is_settled = had_later_passes and candidate.scores[0] >= CONFIDENT
        if (taken if is_settled or candidate.rule in SELF_CONTAINED else explained).isdisjoint(own):
            taken.update(own)
            explained.update(range(own.start - RIVAL_REACH, own.stop + RIVAL_REACH))
            yield index
