"""Keep the diagnostics of open documents up to date. Checks run on other threads, so requests never wait for one."""

import asyncio
import contextlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from gptad_lint.core.errors import LintError, UncheckableError
from gptad_lint.lint.session import Session
from gptad_lint.server import notebooks
from gptad_lint.server.actions import NAME, SEVERITIES, Result
from gptad_lint.server.positions import Positions

Value = TypeVar("Value")
DEBOUNCE = 0.05  # seconds
POLL = 1.0  # not every editor watches files for a server
TOP = types.Range(types.Position(0, 0), types.Position(0, 0))


def stamps(files: list[Path]) -> dict[Path, object]:
    found: dict[Path, object] = dict.fromkeys(files)
    for file in files:
        with contextlib.suppress(OSError):
            found[file] = (status := file.stat()).st_mtime_ns, status.st_size
    return found


class Checker:
    def __init__(self, server: LanguageServer, session: Session) -> None:
        self.server, self.session = server, session
        self.results: dict[str, Result] = {}  # only those that are not stale
        self.notebooks = notebooks.Notebooks()
        self.due: set[str] = set()
        self.running: dict[str, asyncio.Task[None]] = {}
        self.watched: dict[str, dict[Path, object]] = {}
        self.faults: dict[str, str] = {}
        self.threads = ThreadPoolExecutor()  # asyncio would wait for its own before it lets the server exit

    async def in_thread(self, work: Callable[[], Value]) -> Value:
        return await asyncio.get_running_loop().run_in_executor(self.threads, work)

    async def current(self, uri: str) -> Result | None:
        """The result for the document's latest text, once it has been checked."""
        while task := self.running.get(self.notebooks.owner(uri)):
            await asyncio.shield(task)
        return self.results.get(uri)

    def schedule(self, uri: str) -> None:
        for each in (uri, *(cell.uri for cell in self.notebooks.cells_of(uri))):
            self.results.pop(each, None)
        self.due.add(uri)
        if uri not in self.running:
            self.running[uri] = asyncio.create_task(self.catch_up(uri))

    def schedule_all(self) -> None:
        for uri in list(self.watched):
            self.schedule(uri)

    def close(self, uri: str) -> None:
        for by_uri in (self.results, self.watched, self.faults):
            by_uri.pop(uri, None)
        self.publish(uri, None, [])

    def publish(self, uri: str, version: int | None, diagnostics: list[types.Diagnostic]) -> None:
        self.server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))

    def tell_once(self, uri: str, fault: str) -> None:
        if fault not in self.faults.values():
            self.server.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"{NAME}: {fault}"))
        self.faults[uri] = fault

    def is_open(self, uri: str) -> bool:
        documents = self.server.workspace.text_documents
        return unquote(uri) in documents or uri in documents or uri in self.notebooks.order

    async def catch_up(self, uri: str) -> None:
        try:
            while uri in self.due:
                await asyncio.sleep(DEBOUNCE)
                self.due.discard(uri)
                if self.is_open(uri) and uri.startswith("file:") and (name := to_fs_path(uri)):
                    await self.check(uri, Path(name))
        finally:
            del self.running[uri]

    async def check(self, uri: str, path: Path) -> None:
        workspace, cells = self.server.workspace, self.notebooks.cells_of(uri)
        if is_notebook := uri in self.notebooks.order:
            text, version, language = notebooks.as_file(cells), None, "notebook"
        else:
            document = workspace.get_text_document(uri)
            text, version, language = document.source, document.version, document.language_id or ""
        result = Result(self.session, uri, path, language, Positions(text, workspace.position_codec.client_num_units))
        reason = fault = None
        try:
            self.watched[uri] = stamps(self.session.files_behind(path))
            result.findings = await self.in_thread(partial(self.session.check_text, text, path, language=language))
        except UncheckableError as error:
            reason = str(error)
        except Exception as error:  # whatever it is, the server lives on
            reason = fault = str(error) if isinstance(error, LintError | OSError) else f"unexpected {error!r}"
        if uri in self.due or not self.is_open(uri):
            return
        if fault:
            self.tell_once(uri, fault)
        else:
            self.faults.pop(uri, None)
        for index, (part, its_version) in enumerate(
            notebooks.by_cell(result, cells) if is_notebook else [(result, version)]
        ):
            self.results[part.uri] = part
            diagnostics = [part.diagnostic(finding) for finding in part.findings]
            if reason and not index:  # or the page would look clean
                diagnostics = [types.Diagnostic(TOP, f"Not checked: {reason}", SEVERITIES["error"], source=NAME)]
            self.publish(part.uri, its_version, diagnostics)

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(POLL)
            for uri, before in list(self.watched.items()):
                if stamps(list(before)) != before:
                    self.schedule(uri)
