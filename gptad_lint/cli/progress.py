"""Notices, and a progress bar for long runs in a terminal, on standard error."""

import os
import sys
import threading
import time
from typing import TYPE_CHECKING

from gptad_lint.core.progress import Progress
from gptad_lint.report.terminal import make_console, printable

if TYPE_CHECKING:
    import rich.progress

PATIENCE = 1.0  # seconds before a bar is worth drawing


class Display:
    def __init__(self) -> None:
        # pre-commit gives its hooks a terminal with no size, and shows their output only afterwards.
        self.draws = sys.stderr.isatty() and not os.environ.get("PRE_COMMIT")
        self.started, self.drawing = time.monotonic(), threading.Lock()
        self.bar: rich.progress.Progress | None = None

    def __call__(self, progress: Progress) -> None:
        with self.drawing:
            if progress.done >= progress.total:
                self.close()
            elif self.draws and time.monotonic() - self.started > PATIENCE:
                self.draw(progress)
            if progress.stage == "notice":
                print(printable(progress.message), file=sys.stderr, flush=True)

    def draw(self, progress: Progress) -> None:
        import rich.markup
        import rich.progress

        if not self.bar:
            self.bar = rich.progress.Progress(console=make_console(stderr=True), transient=True, refresh_per_second=2)
            self.bar.add_task("")
            self.bar.start()
        label = rich.markup.escape(printable(progress.message))
        self.bar.update(self.bar.task_ids[0], description=label, completed=progress.done, total=progress.total)

    def close(self) -> None:
        if self.bar:
            self.bar.stop()
        self.bar, self.started = None, time.monotonic()
