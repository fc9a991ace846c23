"""The settings that hold for a whole process, which a library must leave alone and a command may choose."""

import gc
import os
import signal
import sys
from typing import TYPE_CHECKING, BinaryIO

from gptad_lint.core.workers import Workers
from gptad_lint.model import machine
from gptad_lint.prose import limits

if TYPE_CHECKING:
    from concurrent.futures import Executor

# After the usual 700 objects, collecting takes a seventh of the time of importing torch. The older generations must
# then come round sooner than usual, or parsed pages, which have cycles, would pile up by hundreds of megabytes.
COLLECT_AFTER = (100_000, 0, 0)
MOST_WORKERS = 4  # each takes memory, and the command's own share of the work leaves more of them idle


def collect_seldom() -> None:
    gc.set_threshold(*COLLECT_AFTER)


def workers(threads: int | None) -> Workers:
    def start(count: int) -> "Executor":
        from gptad_lint.cli import worker_pool  # most runs are too short to need it

        return worker_pool.start(count)

    return Workers(min(threads or machine.cores(), MOST_WORKERS), start)


def keep_freed_memory() -> None:
    """glibc hands each freed tensor back to the system, and faulting it in again costs a tenth of a run."""
    import ctypes

    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        trim_threshold, mmap_threshold = -1, -3  # from malloc.h
        mallopt(mmap_threshold, 32 << 20)
        mallopt(trim_threshold, 128 << 20)


def watch_parsers() -> None:
    """A signal also reaches a parser in the middle of a regular expression. Windows has no such timer."""
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGVTALRM, lambda *_: limits.check_time())
        signal.setitimer(signal.ITIMER_VIRTUAL, 1, 1)


def take_streams() -> tuple[BinaryIO, BinaryIO]:
    """Standard input and output, for the language server alone, which closes them when it exits.

    What a library prints then goes to standard error. And on Windows, a library that looks at standard input as it
    loads, as numpy does, would wait there behind the server's read.
    """
    reader, writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return reader, writer


def prepare() -> None:
    collect_seldom()
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_SYMLINKS_WARNING", "1")  # most of Windows has none, and one model needs none
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle threads would spin on the lanes' cores
    sys.setswitchinterval(5e-5)  # a lane needs the GIL between any two kernels, and must not wait long for it
    keep_freed_memory()
    watch_parsers()
