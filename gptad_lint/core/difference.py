"""Where two sequences differ."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

Item = TypeVar("Item")


class Difference(NamedTuple, Generic[Item]):
    first: int  # the index of the first item that differs
    old: tuple[Item, ...]
    new: tuple[Item, ...]


def difference(old: Sequence[Item], new: Sequence[Item]) -> Difference[Item]:
    """What is left of two sequences without their common start and end."""
    first = rest = 0
    while first < min(len(old), len(new)) and old[first] == new[first]:
        first += 1
    while first + rest < min(len(old), len(new)) and old[-1 - rest] == new[-1 - rest]:
        rest += 1
    return Difference(first, tuple(old[first : len(old) - rest]), tuple(new[first : len(new) - rest]))
