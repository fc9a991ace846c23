"""What the kinds of edit for commas, hyphens and capitals share.

A tag of theirs stands on the first unit that the edit changes, or on the unit that a new comma follows.
"""

from gptad_lint.detectors.english import Phrase
from gptad_lint.detectors.repair.edits import Replacement
from gptad_lint.detectors.repair.kinds.base import EditKind
from gptad_lint.detectors.repair.lexicon import Lexicon


class MechanicsKind(EditKind):
    """A subclass sets `tag` and `rule`, and writes `mends`, `propose`, `apply`, `explain` and `slips`."""

    family = "mechanics"
    needs_a_plain_word = False

    def describes(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> bool:
        return False

    def mends(self, old: str, new: str) -> bool:
        """Whether putting the characters `new` in the place of `old` is an edit of this kind."""
        raise NotImplementedError

    def tagged_character(self, change: Replacement) -> int:
        """One of the unit that has the tag, for a change that `mends` accepts."""
        return change.start
