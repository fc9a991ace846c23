"""The settings that hold for a whole process, which a library must leave alone and a command may choose."""

import os
import signal
import sys

from gptad_lint.prose import limits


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


def prepare() -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle threads would spin on the lanes' cores
    sys.setswitchinterval(5e-5)  # a lane needs the GIL between any two kernels, and must not wait long for it
    keep_freed_memory()
    watch_parsers()
