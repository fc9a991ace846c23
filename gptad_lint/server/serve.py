"""The messages that the server answers."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import BinaryIO

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from gptad_lint import __version__
from gptad_lint.core.errors import LintError
from gptad_lint.core.progress import Listener
from gptad_lint.lint.session import Session
from gptad_lint.server import actions, notebooks
from gptad_lint.server.actions import Result
from gptad_lint.server.checker import Checker
from gptad_lint.server.progress import Relay


def accept_finding(identity: str, result: Result) -> None:
    if not (finding := next((each for each in result.findings if actions.identity(each) == identity), None)):
        raise LintError("the page has changed, so ask for that action again")
    result.session.accept_finding(finding, result.path)


def serve(make_session: Callable[[Listener], Session], reader: BinaryIO, writer: BinaryIO) -> int:
    """On these streams, until the editor says to exit. Gives the exit code that the protocol asks for."""
    logging.getLogger("pygls.workspace.text_document").disabled = True  # it complains of each change to a cell
    # Whole texts are sent, since pygls would apply a change to lines that it splits at form feeds too.
    server = LanguageServer(
        actions.NAME,
        __version__,
        text_document_sync_kind=types.TextDocumentSyncKind.Full,
        notebook_document_sync=notebooks.SYNC,
    )
    session = make_session(relay := Relay(server))
    checker, tasks, has_shut_down = Checker(server, session), [], asyncio.Event()

    @server.feature(types.INITIALIZED)
    def start(*_: object) -> None:
        relay.loop = asyncio.get_running_loop()
        tasks.append(asyncio.create_task(checker.watch()))

    @server.feature(types.SHUTDOWN)
    def stop(*_: object) -> None:
        while tasks:
            tasks.pop().cancel()
        relay.loop = None
        has_shut_down.set()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def edited(params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
        checker.schedule(params.text_document.uri)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_OPEN)
    def notebook_opened(params: types.DidOpenNotebookDocumentParams) -> None:
        checker.notebooks.open(params)
        checker.schedule(params.notebook_document.uri)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_CHANGE)
    def notebook_edited(params: types.DidChangeNotebookDocumentParams) -> None:
        for cell in checker.notebooks.change(params, server.workspace.position_codec):
            checker.close(cell)
        checker.schedule(params.notebook_document.uri)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_CLOSE)
    def notebook_closed(params: types.DidCloseNotebookDocumentParams) -> None:
        for uri in (*checker.notebooks.close(params.notebook_document.uri), params.notebook_document.uri):
            checker.close(uri)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_SAVE)
    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def saved(*_: object) -> None:
        checker.schedule_all()  # the project's words may have changed

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        checker.close(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([actions.QUICK_FIX, actions.FIX_ALL]))
    async def offer(params: types.CodeActionParams) -> list[types.CodeAction]:
        uri = params.text_document.uri
        # Quick fixes are asked for at each move of the cursor, and must not wait. Fixing on save must.
        is_saving = not actions.is_wanted(actions.QUICK_FIX, params.context)
        result = await checker.current(uri) if is_saving else checker.results.get(uri)
        return await checker.in_thread(partial(actions.actions, result, params)) if result else []

    async def record(uri: str, write: Callable[[Result], object]) -> None:
        try:
            if not (result := await checker.current(uri)):
                raise LintError("the page is no longer open")
            await checker.in_thread(partial(write, result))
        except LintError as error:
            server.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"{actions.NAME}: {error}"))
        checker.schedule_all()

    @server.command(actions.ADD_WORD)
    async def add_word(uri: str, word: str) -> None:
        await record(uri, lambda result: session.add_word(word, result.path))

    @server.command(actions.ACCEPT)
    async def accept(uri: str, identity: str) -> None:
        await record(uri, partial(accept_finding, identity))

    server.start_io(reader, writer)
    return 0 if has_shut_down.is_set() else 1
