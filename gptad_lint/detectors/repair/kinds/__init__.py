"""The kinds of edit. Each is one class, which says all that is particular to it: see `base.EditKind`."""

from collections.abc import Sequence

import numpy as np

from gptad_lint.core.rules import FAMILIES, ErrorFamily
from gptad_lint.detectors.english import Phrase
from gptad_lint.detectors.repair.kinds import (
    capitals,
    commas,
    confusion,
    hyphens,
    inflection,
    order,
    presence,
    spelling,
)
from gptad_lint.detectors.repair.kinds.base import EditKind
from gptad_lint.detectors.repair.kinds.other import Other
from gptad_lint.detectors.repair.lexicon import Lexicon

KEEP = "keep"  # the tag of a unit that needs no edit
OTHER = Other()
# Where several describe a change, the first gives it its tag.
KINDS: list[EditKind] = [
    presence.Deletion(),
    presence.Insertion(),
    order.Swap(),
    order.Postponement(),
    spelling.Join(),
    spelling.Split(),
    inflection.Gerund(),
    inflection.Infinitive(),
    spelling.Misspelling(),
    confusion.FunctionWord(),
    inflection.WordForm(),
    confusion.Lookalike(),
    confusion.Derivation(),
    confusion.NearWord(),
    OTHER,
    commas.MissingComma(),
    commas.StrayComma(),
    commas.Splice(),
    hyphens.MissingHyphen(),
    hyphens.StrayHyphen(),
    capitals.MissingCapital(),
    capitals.StrayCapital(),
]


class TagSet:
    """A tagger's tags. A change that none of them describes is tagged "other"."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = tuple(names)
        self.index = {name: index for index, name in enumerate(names)}
        self.kinds = {tag: kind for kind in KINDS for tag in kind.tags()}
        self.families = np.zeros((len(names), len(FAMILIES)), np.float32)  # 1 where a tag belongs to a family
        for column, family in enumerate(FAMILIES):
            self.families[self.of_family(family), column] = 1

    @classmethod
    def for_training(cls) -> "TagSet":
        """All that the kinds and the tables of English have today."""
        return cls([KEEP, *(tag for kind in KINDS for tag in kind.tags())])

    def kind(self, tag: str) -> EditKind:
        """A tag whose word has been taken out of the tables has no kind of its own any more."""
        return self.kinds.get(tag, OTHER)

    def of_family(self, family: ErrorFamily) -> list[int]:
        return [index for index, name in enumerate(self.names) if name != KEEP and self.kind(name).family == family]

    def tag_for(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> str:
        """The tag of the edit that turns the units `old` into `new`."""
        tags = (kind.tag_for(old, new, lexicon) for kind in KINDS)
        return next(tag for tag in tags if tag is not None and tag in self.index)
