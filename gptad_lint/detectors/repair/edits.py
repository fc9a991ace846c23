"""An edit to a sentence."""

from typing import NamedTuple


class Edit(NamedTuple):
    """Units `first` up to `last` become the words `new`."""

    first: int
    last: int
    new: tuple[str, ...]
    tag: str
    is_repeat: bool = False  # it deletes the second copy of some words
    is_listed: bool = False  # it comes from a phrase rule
    lag: float = 0.0  # how far a spelling trails the most promising one

    @property
    def first_with_copy(self) -> int:
        """Where it starts, or where the first copy does if it deletes a second."""
        return self.first - (self.last - self.first) if self.is_repeat else self.first


class Replacement(NamedTuple):
    """An edit in characters."""

    start: int
    end: int
    new: str

    def applied_to(self, text: str) -> str:
        return text[: self.start] + self.new + text[self.end :]
