"""The limits on parsing one file. Time is the thread's own CPU time, so a busy machine makes no difference."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from gptad_lint.core.errors import UncheckableError

PARSE_SECONDS = 15
DEEPEST = 64  # levels of lists, quotes and directives
deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


@contextmanager
def limited() -> Iterator[None]:
    token = deadline.set(time.thread_time() + PARSE_SECONDS)
    try:
        yield
    except RecursionError:
        raise UncheckableError("nested too deeply to parse") from None
    finally:
        deadline.reset(token)


def is_past() -> bool:
    return (end := deadline.get()) is not None and time.thread_time() > end


def check_time() -> None:
    """Parsers call this between their steps. So may a signal handler: outside `limited`, it does nothing."""
    if is_past():
        deadline.set(None)
        raise UncheckableError(f"took more than {PARSE_SECONDS:g} seconds to parse")


def check_depth(depth: float) -> None:
    if depth > DEEPEST:
        raise UncheckableError(f"nested more than {DEEPEST} levels deep")
