"""The ways in which one word comes to be typed for another."""

from itertools import pairwise
from typing import Literal

from gptad_lint.core.difference import difference

# A change at an "edge" of a word is often meant: "mysqld", "gunzip", "sscanf".
Slip = Literal["swapped", "doubled", "undoubled", "dropped", "added", "vowel", "next key", "replaced", "edge"]
VOWELS = "aeiouy"
ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
# Each row is set off to the right of the one above, so a key touches the one over it and the next.
NEXT_KEYS = {frozenset(pair) for row in ROWS for pair in pairwise(row)} | {
    frozenset((key, above))
    for upper, lower in pairwise(ROWS)
    for at, key in enumerate(lower)
    for above in upper[at : at + 2]
}


def slip_between(wrong: str, right: str) -> Slip | None:
    """Both are in lower case. None if more than one slip parts them, or if a digit does."""
    first, old, new = difference(wrong, right)
    changed = "".join(old + new)
    if not changed.isalpha():
        return None
    if len(old) == len(new) == 2:
        return "swapped" if old == new[::-1] else None
    if len(old) == len(new) == 1:
        if first == 0:
            return "edge"
        if set(changed) <= set(VOWELS):
            return "vowel"
        return "next key" if frozenset(changed) in NEXT_KEYS else "replaced"
    if len(changed) > 1:
        return None
    if first and wrong[first - 1] == changed:
        is_a_numeral = changed == "i" and first == min(len(wrong), len(right))  # "keyii", "keyiii"
        return "edge" if first == 1 or is_a_numeral else "doubled" if old else "undoubled"
    if first in (0, min(len(wrong), len(right))):
        return "edge"
    return "added" if old else "dropped"
