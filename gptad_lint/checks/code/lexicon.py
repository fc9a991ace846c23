"""Which parts of a name are words."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from gptad_lint.core.dictionary import ORDINARY
from gptad_lint.core.files import MODEL_DATA
from gptad_lint.detectors.english import tables

SLIPS = "slips.txt"  # the misspellings that were mended in source files, beside those that were in pages
UNLISTED = 100  # the level of a word that SCOWL lacks
FEWEST_USERS = 4  # of the training projects, for such a word to be jargon. Fewer may have made one slip.
COMMON_LEVEL, COMMON_USERS = 35, 3  # a word up to that level, or one that so many projects use, can be a repair
SHORTEST_PIECE, PIECE_USERS = 3, 15  # letters and projects, of a word that programmers join to another
SHORTEST_TAGGED = 5
# Programmers join these to words as well.
CLIPPED = frozenset(
    """id js fs db io ui os ip fn cb img ret str ptr buf ctx cfg idx len num obj msg err arg src dst tmp val var req
    res my def rel rev iter""".split()
)


class Lexicon(NamedTuple):
    users: dict[str, int]  # of each word, how many of the training projects have it
    ordinary: frozenset[str]  # those that SCOWL has
    repairs: dict[str, str]  # of the misspellings that those projects have mended
    spared: str  # rare words and shared jargon, each between line feeds
    common: dict[tuple[str, int], list[str]]  # by first letter and length

    def is_well_known(self, part: str) -> bool:
        return part not in self.repairs and (part in self.ordinary or self.users.get(part, 0) >= FEWEST_USERS)

    def is_word(self, part: str) -> bool:
        return self.is_well_known(part) or f"\n{part}\n" in self.spared

    def is_compound(self, part: str) -> bool:
        """As "filesize", "reactid" and "rposition" are. One of its pieces may be a rarer word."""
        if len(part) > SHORTEST_PIECE + 1 and self.is_piece(part[1:]):
            return True
        pairs = ((part[:at], part[at:]) for at in range(1, len(part)))
        return any(
            any(map(self.is_piece, pair)) and all(self.is_piece(each, FEWEST_USERS) for each in pair) for pair in pairs
        )

    def is_clipped(self, part: str, repair: str) -> bool:
        """As "interp" is from "interpreter", though it is nearly "interop" too."""
        sizes = range(len(part) + SHORTEST_PIECE, len(part) + 3 * SHORTEST_PIECE)
        longer = (word for size in sizes for word in self.common.get((part[0], size), ()) if word.startswith(part))
        return not repair.startswith(part) and any(longer)

    def has_a_tag(self, part: str) -> bool:
        """A word with a letter or two after it, as "installd" and "buildrs" are."""
        return any(len(stem) >= SHORTEST_TAGGED and self.is_piece(stem) for stem in (part[:-1], part[:-2]))

    def is_piece(self, piece: str, users: int = PIECE_USERS) -> bool:
        return piece in CLIPPED or (len(piece) >= SHORTEST_PIECE and self.users.get(piece, 0) >= users)


@cache
def lexicon() -> Lexicon:
    users: dict[str, int] = {}
    ordinary: list[str] = []
    common = defaultdict(list)
    repairs = dict(map(str.split, (MODEL_DATA / "misspellings.txt").read_text("utf-8").splitlines()))
    repairs |= dict(tables.pairs(SLIPS))
    for line in (MODEL_DATA / "words.txt").read_text("utf-8").splitlines():
        level, projects, *words = line.split()
        users |= dict.fromkeys(words, int(projects))
        ordinary += words if int(level) < UNLISTED else ()
        is_common = int(projects) >= (COMMON_USERS if int(level) <= ORDINARY else PIECE_USERS)
        for word in words if is_common or (int(level) <= COMMON_LEVEL and int(projects)) else ():
            if word.isalpha() and word not in repairs:
                common[word[0], len(word)].append(word)
    return Lexicon(users, frozenset(ordinary), repairs, (MODEL_DATA / "spared.txt").read_text("utf-8"), dict(common))
