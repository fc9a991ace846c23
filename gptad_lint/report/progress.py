"""A progress bar on standard error, for long runs in a terminal."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from gptad_lint.report.terminal import make_console, printable

PATIENCE = 1.0  # seconds before a bar is worth drawing


@contextmanager
def progress(label: str, total: float) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with each amount done."""
    # pre-commit gives its hooks a terminal with no size, and shows their output only afterwards.
    shown = sys.stderr.isatty() and not os.environ.get("PRE_COMMIT")
    started, done, bar = time.monotonic(), 0.0, None

    def advance(amount: float) -> None:
        nonlocal done, bar
        done += amount
        if shown and not bar and done < total and time.monotonic() - started > PATIENCE:
            from rich.markup import escape
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=make_console(stderr=True), transient=True, refresh_per_second=2))
            bar.add_task(escape(printable(label)), total=total)
        if bar:
            bar.update(bar.task_ids[0], completed=done)

    with ExitStack() as stack:
        yield advance
