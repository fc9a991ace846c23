"""The messages that the server answers."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from gptad_lint import __version__
from gptad_lint.core.errors import LintError
from gptad_lint.core.findings import Finding
from gptad_lint.core.progress import Listener
from gptad_lint.lint.session import Session
from gptad_lint.server import actions
from gptad_lint.server.checker import Checker
from gptad_lint.server.progress import Relay


def serve(make_session: Callable[[Listener], Session]) -> int:
    """On standard input and output, until the editor says to exit. Gives the exit code that the protocol asks for."""
    # Whole texts are sent, since pygls would apply a change to lines that it splits at form feeds too.
    server = LanguageServer(actions.NAME, __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full)
    session = make_session(relay := Relay(server))
    checker, tasks = Checker(server, session), []

    @server.feature(types.INITIALIZED)
    def start(*_: object) -> None:
        relay.loop = asyncio.get_running_loop()
        tasks.append(asyncio.create_task(checker.watch()))

    @server.feature(types.SHUTDOWN)
    def stop(*_: object) -> None:
        while tasks:
            tasks.pop().cancel()
        relay.loop = None

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def edited(params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
        checker.schedule(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def saved(*_: object) -> None:
        checker.schedule_all()  # the project's words may have changed

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        checker.close(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([actions.QUICK_FIX, actions.FIX_ALL]))
    async def offer(params: types.CodeActionParams) -> list[types.CodeAction]:
        result = checker.results.get(params.text_document.uri)
        return await asyncio.to_thread(actions.actions, session, result, params) if result else []

    async def record(write: Callable[[Finding, Path], object], uri: str, version: int | None, index: int) -> None:
        try:
            if not (result := checker.results.get(uri)) or result.version != version or index >= len(result.findings):
                raise LintError("the page has changed, so ask for that action again")
            await asyncio.to_thread(write, result.findings[index], result.path)
        except LintError as error:
            server.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"{actions.NAME}: {error}"))
        checker.schedule_all()

    @server.command(actions.ADD_WORD)
    async def add_word(uri: str, version: int, index: int) -> None:
        await record(lambda finding, path: session.add_word(finding.word or "", path), uri, version, index)

    @server.command(actions.ACCEPT)
    async def accept(uri: str, version: int, index: int) -> None:
        await record(session.accept_finding, uri, version, index)

    server.start_io()
    return int(relay.loop is not None)
