"""Run a long job in several lanes, side by side: while one thread runs Python, the other cores would idle."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor

from gptad_lint.model.protocol import Item, Result

LARGEST_PART = 192  # items that a lane takes at a time


def in_lanes(
    pool: Executor,
    lanes: int,
    work: Callable[[list[Item]], list[Result]],
    items: Sequence[Item],
    size: Callable[[Item], int],
) -> list[Result]:
    """`work`'s result for each item, in the items' order. Items of like size share a part, and so a batch."""
    order = sorted(range(len(items)), key=lambda index: -size(items[index]))
    step = max(1, min(LARGEST_PART, math.ceil(len(items) / (2 * lanes))))
    parts = [[items[index] for index in order[first : first + step]] for first in range(0, len(order), step)]
    results = dict(zip(order, (each for part in pool.map(work, parts) for each in part), strict=True))
    return [results[index] for index in range(len(items))]
