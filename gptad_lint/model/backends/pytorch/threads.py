"""The threads that run torch. They are our own, so that a caller's settings of torch neither count nor change."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import torch

from gptad_lint.model import machine
from gptad_lint.model.lanes import LARGEST_PART, in_lanes
from gptad_lint.model.protocol import Item, Result

LANES = 2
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


class Threads:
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
        if not self.split or len(items) < 2 * LANES * LARGEST_PART:
            return self.alone(lambda: work(list(items)))
        return in_lanes(self.split, LANES, work, items, size)
