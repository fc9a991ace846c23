"""Which parts of a name are words."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from gptad_lint.core.dictionary import ORDINARY, UNLISTED, UNSEEN, Entry, entries, groups
from gptad_lint.core.files import MODEL_DATA
from gptad_lint.detectors.english import tables

SLIPS = "slips.txt"  # the misspellings that were mended in source files, beside those that were in pages
FEWEST_USERS = 4  # of the training projects, for a word that SCOWL lacks to be jargon. Fewer may have made one slip.
COMMON_LEVEL, COMMON_USERS = 35, 3  # a word up to that level, or one that so many projects use, can be a repair
SHORTEST_PIECE, PIECE_USERS = 3, 15  # letters and projects, of a word that programmers join to another
SHORTEST_TAGGED = 5
# Programmers join these to words as well.
CLIPPED = frozenset(
    """id js py fs db io ui os ip fn cb img ret str ptr buf ctx cfg idx len num obj msg err arg src dst tmp val var req
    res my def rel rev iter dir dirs args opts libs""".split()
)


class Lexicon(NamedTuple):
    entries: dict[str, Entry]
    repairs: dict[str, str]  # of the misspellings that the training projects have mended
    spared: str  # rare words and shared jargon, each between line feeds
    common: dict[tuple[str, int], list[str]]  # by first letter and length

    def users(self, word: str) -> int:
        """How many of the training projects have it."""
        return self.entries.get(word, UNSEEN).projects

    def is_listed(self, word: str) -> bool:
        return self.entries.get(word, UNSEEN).level < UNLISTED

    def is_well_known(self, part: str) -> bool:
        return part not in self.repairs and (self.is_listed(part) or self.users(part) >= FEWEST_USERS)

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
        return piece in CLIPPED or (len(piece) >= SHORTEST_PIECE and self.users(piece) >= users)


def is_common(entry: Entry) -> bool:
    fewest = 1 if entry.level <= COMMON_LEVEL else COMMON_USERS if entry.level <= ORDINARY else PIECE_USERS
    return entry.projects >= fewest


@cache
def lexicon() -> Lexicon:
    repairs = dict(map(str.split, (MODEL_DATA / "misspellings.txt").read_text("utf-8").splitlines()))
    repairs |= dict(tables.pairs(SLIPS))
    common = defaultdict(list)
    for word in " ".join(words for entry, words in groups(MODEL_DATA) if is_common(entry)).split():
        if word.isalpha() and word not in repairs:
            common[word[0], len(word)].append(word)
    return Lexicon(entries(MODEL_DATA), repairs, (MODEL_DATA / "spared.txt").read_text("utf-8"), dict(common))
