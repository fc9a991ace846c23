"""Start the processes that parse. Only the command may, since each imports the program's main module again."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from typing import Any

from gptad_lint.cli import process


def hold_interrupts(is_held: bool) -> None:
    """Windows cannot."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if is_held else signal.SIG_UNBLOCK, [signal.SIGINT])


def exit_with_parent() -> None:
    """One that is killed cannot stop its workers, which would keep its output open."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C reaches it too, and is for the command to report
    hold_interrupts(False)
    threading.Thread(target=exit_with_parent, daemon=True).start()
    process.collect_seldom()
    process.watch_parsers()


class Pool(ProcessPoolExecutor):
    def submit(self, work: Callable[..., Any], /, *args: Any, **keywords: Any) -> Future[Any]:
        """This is what starts a worker. It inherits the hold, or Ctrl-C in its imports would print a traceback."""
        hold_interrupts(True)
        try:
            return super().submit(work, *args, **keywords)
        finally:
            hold_interrupts(False)


def start(count: int) -> Executor:
    """They are not forked, since the model's threads may hold locks."""
    os.environ["PYTHONSAFEPATH"] = "1"  # or they would import modules from the folder that is being checked
    return Pool(count, multiprocessing.get_context("spawn"), prepare_worker)
