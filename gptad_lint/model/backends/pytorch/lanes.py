"""The threads that run torch. They are our own, so that a caller's settings of torch neither count nor change.

While one thread runs Python, a CPU's other cores would idle. So a long job runs in two lanes side by side.
"""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import torch

from gptad_lint.model import machine
from gptad_lint.model.protocol import Item, Result

LANES = 2
PART = 96  # items that a lane takes at a time
SETTING_UP = threading.Lock()


def set_up_thread(threads: int) -> None:
    torch.set_grad_enabled(False)
    with SETTING_UP:
        usual = torch.get_num_threads()  # this also sets the thread up, which would otherwise undo the next line
        torch.set_num_threads(threads)
        # That set what later threads start with, too. Another thread can put it back without touching this one.
        undo = threading.Thread(target=torch.set_num_threads, args=[usual])
        undo.start()
        undo.join()


class Lanes:
    def __init__(self, device: str, threads: int | None) -> None:
        with SETTING_UP:
            cores = torch.get_num_threads()
        threads = threads or min(cores, machine.cpu_quota() or cores)
        self.whole = ThreadPoolExecutor(1, "gptad-lint", set_up_thread, (threads,))
        self.split = None
        if device == "cpu" and threads >= LANES:
            self.split = ThreadPoolExecutor(LANES, "gptad-lint", set_up_thread, (threads // LANES,))

    def alone(self, work: Callable[[], Result]) -> Result:
        return self.whole.submit(work).result()

    def map(
        self, work: Callable[[list[Item]], list[Result]], items: Sequence[Item], size: Callable[[Item], int]
    ) -> list[Result]:
        """`work`'s result for each item, in the items' order."""
        if not self.split or len(items) < LANES * PART:
            return self.alone(lambda: work(list(items)))
        order = sorted(range(len(items)), key=lambda index: -size(items[index]))
        parts = [[items[index] for index in order[first : first + PART]] for first in range(0, len(order), PART)]
        results = dict(zip(order, (each for part in self.split.map(work, parts) for each in part), strict=True))
        return [results[index] for index in range(len(items))]
