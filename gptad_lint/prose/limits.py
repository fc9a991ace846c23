"""The limits on parsing one file. Time is the thread's own CPU time, so a busy machine makes no difference."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from gptad_lint.core.errors import UncheckableError

PARSE_SECONDS = 15
DEEPEST = 64  # levels of lists, quotes and directives


class Deadline(NamedTuple):
    by_the_clock: float  # which passes first, and is fifty times quicker to read
    by_cpu_time: float


deadline: ContextVar[Deadline | None] = ContextVar("deadline", default=None)


@contextmanager
def limited() -> Iterator[None]:
    token = deadline.set(Deadline(time.monotonic() + PARSE_SECONDS, time.thread_time() + PARSE_SECONDS))
    try:
        yield
    except RecursionError:
        raise UncheckableError("nested too deeply to parse") from None
    finally:
        deadline.reset(token)


def is_past() -> bool:
    end = deadline.get()
    return end is not None and time.monotonic() > end.by_the_clock and time.thread_time() > end.by_cpu_time


def check_time() -> None:
    """Parsers call this between their steps. So may a signal handler: outside `limited`, it does nothing."""
    if is_past():
        deadline.set(None)
        raise UncheckableError(f"took more than {PARSE_SECONDS:g} seconds to parse")


def check_depth(depth: float) -> None:
    if depth > DEEPEST:
        raise UncheckableError(f"nested more than {DEEPEST} levels deep")
