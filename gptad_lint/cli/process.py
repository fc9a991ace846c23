"""The settings that hold for a whole process, which a library must leave alone and a command may choose."""

import os
import signal
import sys
from typing import BinaryIO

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
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_SYMLINKS_WARNING", "1")  # most of Windows has none, and one model needs none
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle threads would spin on the lanes' cores
    sys.setswitchinterval(5e-5)  # a lane needs the GIL between any two kernels, and must not wait long for it
    keep_freed_memory()
    watch_parsers()
