"""Edit features, known by their names."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np


@cache
def positions(names: tuple[str, ...], wanted: tuple[str, ...]) -> list[int]:
    return [names.index(name) for name in wanted]


class FeatureTable(NamedTuple):
    names: tuple[str, ...]
    rows: np.ndarray  # (edits, names)

    @classmethod
    def stack(cls, tables: Sequence["FeatureTable"]) -> "FeatureTable":
        return cls(tables[0].names, np.concatenate([table.rows for table in tables]).astype(np.float32))

    def column(self, name: str) -> np.ndarray:
        """A view, so writing to it changes the table."""
        return self.rows[:, self.names.index(name)]

    def columns(self, names: tuple[str, ...]) -> np.ndarray:
        return self.rows.take(positions(self.names, names), axis=1)

    def only(self, edits: np.ndarray) -> "FeatureTable":
        return self._replace(rows=self.rows[edits])

    def with_columns(self, more: Mapping[str, np.ndarray]) -> "FeatureTable":
        return FeatureTable((*self.names, *more), np.column_stack([self.rows, *more.values()]).astype(np.float32))
