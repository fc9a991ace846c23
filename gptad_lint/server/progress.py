"""Show a session's notices and downloads in the editor."""

import asyncio

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from gptad_lint.core.progress import Progress


class Relay:
    def __init__(self, server: LanguageServer) -> None:
        self.server, self.count = server, 0
        self.loop: asyncio.AbstractEventLoop | None = None
        self.token: str | None = None

    def __call__(self, progress: Progress) -> None:
        """From any thread."""
        if self.loop and progress.stage in ("notice", "download"):
            self.loop.call_soon_threadsafe(self.show, progress)

    def show(self, progress: Progress) -> None:
        window, bar = self.server.client_capabilities.window, self.server.work_done_progress
        if progress.stage == "notice":
            self.server.window_show_message(types.ShowMessageParams(types.MessageType.Info, progress.message))
        elif progress.done >= progress.total:
            self.end()
        elif self.token:
            bar.report(self.token, types.WorkDoneProgressReport(percentage=int(100 * progress.done / progress.total)))
        elif window and window.work_done_progress:
            self.count += 1
            self.token = f"download-{self.count}"
            bar.create(self.token)
            bar.begin(self.token, types.WorkDoneProgressBegin(progress.message, percentage=0))

    def end(self) -> None:
        if self.token:
            self.server.work_done_progress.end(self.token, types.WorkDoneProgressEnd())
        self.token = None
