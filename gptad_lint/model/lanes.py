"""Keep a CPU's cores busy. While one thread runs Python, the others would idle, so run two lanes side by side."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

import torch

Item = TypeVar("Item")
Result = TypeVar("Result")
LANES = 2
PART = 96  # items that a lane takes at a time


@cache
def pool(threads: int) -> ThreadPoolExecutor:
    def prepare() -> None:
        torch.get_num_threads()  # torch sets a thread up on first use, which would undo the next line
        torch.set_num_threads(threads // LANES)
        torch.set_grad_enabled(False)

    sys.setswitchinterval(5e-5)  # a lane needs the GIL between any two kernels, and must not wait long for it
    return ThreadPoolExecutor(LANES, initializer=prepare)


def in_lanes(
    work: Callable[[list[Item]], list[Result]], items: Sequence[Item], size: Callable[[Item], int], device: torch.device
) -> list[Result]:
    """`work`'s result for each item, in the items' order."""
    threads = torch.get_num_threads()
    if device.type != "cpu" or threads < LANES or len(items) < LANES * PART:
        return work(list(items))
    order = sorted(range(len(items)), key=lambda index: -size(items[index]))
    parts = [[items[index] for index in order[first : first + PART]] for first in range(0, len(order), PART)]
    results = dict(zip(order, (each for part in pool(threads).map(work, parts) for each in part), strict=True))
    return [results[index] for index in range(len(items))]
