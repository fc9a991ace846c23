"""Cut work into batches by length, and shrink them when memory runs out."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from gptad_lint.core.errors import LintError
from gptad_lint.model.protocol import Item, Result

CPU_TOKENS = 512  # larger batches fall out of the processor's cache
GPU_TOKENS = 16384


def is_out_of_memory(error: Exception) -> bool:
    # torch raises a RuntimeError, whose wording depends on the device.
    signs = r"out of memory|can(no|')t allocate memory|not enough memory|alloc_failed|bad.alloc|invalid buffer size"
    return isinstance(error, MemoryError) or bool(re.search(signs, str(error), re.IGNORECASE))


def of_one_size(
    work: Callable[[list[Item]], Sequence[Result]], items: Sequence[Item], size: Callable[[Item], int], most: int
) -> list[Result]:
    """`work`'s result for each item, in the items' order, from batches that need no padding."""
    by_size = defaultdict(list)
    results: dict[int, Result] = {}
    for index, item in enumerate(items):
        by_size[size(item)].append(index)
    for length, same in by_size.items():
        step = max(1, most // length)
        for batch in (same[first : first + step] for first in range(0, len(same), step)):
            results.update(zip(batch, work([items[index] for index in batch]), strict=True))
    return [results[index] for index in range(len(items))]


class Batcher:
    def __init__(self, device: str, cpu_tokens: int = CPU_TOKENS) -> None:
        self.device = device
        self.tokens = cpu_tokens if device == "cpu" else GPU_TOKENS

    def map(
        self, work: Callable[[list[Item]], Sequence[Result]], items: Sequence[Item], size: Callable[[Item], int]
    ) -> list[Result]:
        """`work`'s result for each item, in the items' order."""
        results = dict(self.run(work, items, [size(item) for item in items]))
        return [results[index] for index in range(len(items))]

    def run(
        self, work: Callable[[list[Item]], Sequence[Result]], items: Sequence[Item], sizes: list[int]
    ) -> Iterator[tuple[int, Result]]:
        order = sorted(range(len(items)), key=sizes.__getitem__)
        first = 0
        while first < len(order):
            last, total = first + 1, sizes[order[first]]
            while last < len(order) and total + sizes[order[last]] <= self.tokens:
                total += sizes[order[last]]
                last += 1
            batch = order[first:last]
            try:
                results = work([items[index] for index in batch])
            except (RuntimeError, MemoryError) as error:
                if not is_out_of_memory(error):
                    raise
                if len(batch) == 1:
                    raise LintError(f"{self.device} has too little memory for one sentence") from error
                self.tokens = total // 2
                continue
            yield from zip(batch, results, strict=True)
            first = last
