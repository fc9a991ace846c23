"""Through a real client."""

import ast
import asyncio
import json
import shutil
import subprocess
import time

import pytest
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

from tests.conftest import COMMAND, DOUBLED, FORM, GOOD, TYPO, TYPO_FIXED


class Editor:
    def __init__(self, client, project):
        self.client, self.project, self.version = client, project, 0

    def open(self, name, text, language=""):
        self.uri, self.text = (self.project.root / name).as_uri(), text
        self.client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(self.uri, language, 0, text))
        )

    def type(self, text):
        self.text, self.version = text, self.version + 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def published(self):
        return await asyncio.wait_for(self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS), 120)

    async def rules(self):
        return [each.code for each in (await self.published()).diagnostics]

    async def actions(self, only=None):
        everywhere = types.Range(types.Position(0, 0), types.Position(999, 0))
        params = types.CodeActionParams(
            types.TextDocumentIdentifier(self.uri), everywhere, types.CodeActionContext([], only)
        )
        return await self.client.text_document_code_action_async(params)

    async def choose(self, title, offered=None):
        action = next(each for each in offered or await self.actions() if each.title.startswith(title))
        if action.command:
            command = ast.literal_eval(action.command)  # this client takes an action with a command for a bare one
            params = types.ExecuteCommandParams(command["command"], command["arguments"])
            return await self.client.workspace_execute_command_async(params)
        text, lines = self.text, self.text.splitlines(keepends=True)
        for edit in reversed(action.edit.changes[self.uri]):
            start, end = (len("".join(lines[: at.line])) + at.character for at in (edit.range.start, edit.range.end))
            text = text[:start] + edit.new_text + text[end:]
        return self.type(text)


@pytest.fixture
async def editor(repo):
    client = await ClientServerConfig([COMMAND, "--lsp"], server_env=repo.env).start()
    await client.initialize_session(types.InitializeParams(client_capabilities("visual-studio-code")))
    yield Editor(client, repo)
    await client.shutdown_session()
    await client.stop()


async def test_positions_count_utf16_whatever_the_line_ends(editor):
    editor.open("a.md", f"\ufeff`🦓` {TYPO}\r\n\r\n\x0c\n`🦓🦓` {DOUBLED}\r\n")
    places = [each.range for each in (await editor.published()).diagnostics]
    assert [(each.start.line, each.start.character, each.end.character) for each in places] == [
        (0, 15, 22),
        (3, 24, 31),
    ]


async def test_errors_and_warnings_have_the_editors_severities_and_a_name_can_be_mended(editor):
    editor.project.write("client.py", "retry_limit = 3\n")
    editor.project.commit()
    editor.open("a.md", "Set `retry_limt` first. the server then stops.\n")
    assert [(each.code, each.severity) for each in (await editor.published()).diagnostics] == [
        ("identifier", types.DiagnosticSeverity.Error),
        ("capital", types.DiagnosticSeverity.Warning),
    ]
    await editor.choose('Change to "retry_limit"')
    assert await editor.rules() == ["capital"]


async def test_only_the_last_version_is_answered_and_requests_do_not_wait(editor):
    editor.open("a.md", "\n\n".join(f"It takes {number} days to copy the files." for number in range(40)))
    await asyncio.sleep(0.3)
    assert (await editor.actions(), editor.client.diagnostics) == ((), {})
    editor.type(TYPO)
    editor.type(FORM)
    first = await editor.published()
    assert (first.version, [each.code for each in first.diagnostics]) == (2, ["word-form"])


async def test_each_action_ends_its_finding(editor):
    settings = editor.project.write(
        "pyproject.toml", "[tool.gptad-lint]  # ours\r\nwords = [\r\n  'one',  # why\r\n]\r\n"
    )
    editor.open("a.md", page := f"{TYPO}\n\n- {GOOD}\n- {DOUBLED}\n\n{FORM}\n")
    assert await editor.rules() == ["spelling", "repeated-word", "word-form"]
    await editor.choose("Fix all")
    assert (await editor.rules(), editor.text.startswith(TYPO_FIXED)) == (["word-form"], True)
    await editor.choose('Change to "returns"')
    assert await editor.rules() == []
    editor.type(page)
    await editor.published()
    await editor.choose("Silence repeated-word")
    assert await editor.rules() == ["spelling", "word-form"]
    await editor.choose('Add "recieve"')
    assert await editor.rules() == ["word-form"]
    assert (
        settings.read_bytes() == b"[tool.gptad-lint]  # ours\r\nwords = [\r\n  'one',  # why\r\n  \"recieve\",\r\n]\r\n"
    )
    await editor.choose("Accept")
    assert await editor.rules() == []
    assert [each["rule"] for each in json.loads(editor.project.read(".gptad-accepted.json"))["findings"]] == [
        "word-form"
    ]


async def test_broken_settings_give_one_message_and_mended_ones_are_seen(editor):
    editor.project.write(".gptad-lint.toml", "cod = true")
    editor.open("a.py", f"# {TYPO}")
    await editor.published()
    editor.type(f"# {TYPO}\n")
    assert [each.message[:12] for each in (await editor.published()).diagnostics] == ["Not checked:"]
    assert ["cod: unknown key" in each.message for each in editor.client.messages] == [True]
    editor.project.write(".gptad-lint.toml", "code = true")
    assert await editor.rules() == ["spelling"]


@pytest.mark.parametrize(
    ("settings", "name", "before"),
    [('word-files = ["words.txt"]', "words.txt", None), ('extend = "base.toml"', "base.toml", "words = [")],
)
async def test_a_page_is_checked_again_once_a_file_that_the_settings_name_is_mended(editor, settings, name, before):
    editor.project.write(".gptad-lint.toml", settings)
    if before:
        editor.project.write(name, before)
    editor.open("a.md", TYPO)
    assert await editor.rules() == [None]
    editor.project.write(name, "")
    assert await editor.rules() == ["spelling"]


async def test_fixing_on_save_waits_for_the_check(editor):
    editor.open("a.md", GOOD)
    editor.type(f"{GOOD}\r\n\r\n{TYPO}")
    await editor.choose("Fix all", await editor.actions(["source.fixAll"]))
    assert editor.text == f"{GOOD}\r\n\r\n{TYPO_FIXED}"


async def test_an_earlier_action_still_means_its_own_finding(editor):
    editor.open("a.md", f"{DOUBLED}\n\n{TYPO}\n\nKeep the logs in a seperate folder.\n")
    await editor.published()
    offered = await editor.actions()
    await editor.choose("Accept", offered)
    await editor.choose('Add "recieve"', offered)
    await editor.choose("Accept", offered)
    assert editor.project.read(".gptad-lint.toml") == 'words = ["recieve"]\n'
    assert [each["rule"] for each in json.loads(editor.project.read(".gptad-accepted.json"))["findings"]] == [
        "repeated-word"
    ]


@pytest.mark.parametrize(
    ("name", "language", "count"),
    [
        (".git/COMMIT_EDITMSG", "", 1),
        ("README", "plaintext", 2),
        ("guide", "restructuredtext", 2),
        ("a.log", "plaintext", 0),
    ],
)
async def test_a_file_with_no_known_suffix_goes_by_its_name_or_its_language(editor, name, language, count):
    editor.open(name, f"{TYPO}\n\n# {DOUBLED}\n", language)
    assert len(await editor.rules()) == count


@pytest.mark.parametrize(("sentences", "is_asked", "code"), [(0, True, 0), (20_000, True, 0), (0, False, 1)])
def test_it_exits_cleanly_without_waiting_for_a_check(repo, sentences, is_asked, code):
    def send(method, params=None, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        server.stdin.flush()

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([COMMAND, "--lsp", "--no-cache"], env=repo.env, **pipes) as server:
        send("initialize", {"capabilities": {}}, id=1)
        send("initialized", {})
        text = "\n\n".join(f"It take {number} days to copy the files." for number in range(sentences))
        page = {"uri": (repo.root / "a.md").as_uri(), "languageId": "", "version": 0, "text": text}
        send("textDocument/didOpen", {"textDocument": page})
        server.stdout.readline()
        time.sleep(1)  # for the check to start
        if is_asked:
            send("shutdown", id=2)
        send("exit")
        assert (server.wait(), server.stderr.read()) == (code, b"")
        assert b"word-form" not in server.stdout.read()


async def test_a_page_that_cannot_be_checked_says_so_and_another_file_is_passed_over(editor):
    editor.open("a.md", "<!-- gptad-lint: of -->")
    assert (await editor.published()).diagnostics[0].message.startswith("Not checked: ")
    editor.open("a.json", f'"{TYPO}"')
    assert await editor.rules() == []


async def test_the_first_download_shows_its_progress(repo, hub, tmp_path):
    env = repo.env | hub.env | {"HF_HUB_CACHE": str(tmp_path / "hub")}
    client = await ClientServerConfig([COMMAND, "--lsp", "--no-cache"], server_env=env).start()
    await client.initialize_session(types.InitializeParams(client_capabilities("visual-studio-code")))
    (editor := Editor(client, repo)).open("a.md", TYPO)
    assert await editor.rules() == ["spelling"]
    assert [each.message.startswith("Downloading") for each in client.messages] == [True]
    assert {(steps[0].kind, steps[-1].kind) for steps in client.progress_reports.values()} == {("begin", "end")}
    await client.shutdown_session()
    await client.stop()
    shutil.rmtree(tmp_path / "hub")


async def test_a_notebooks_cells_are_checked_as_they_are_edited(editor):
    client, notebook = editor.client, (editor.project.root / "a.ipynb").as_uri()
    texts = {"cell:0": f'🦓 "Hi".\r\n\r\n`🦓` {TYPO}', "cell:1": f"# {TYPO}"}
    kinds = types.NotebookCellKind.Markup, types.NotebookCellKind.Code
    document = types.NotebookDocument(notebook, "jupyter-notebook", 0, list(map(types.NotebookCell, kinds, texts)))
    items = list(map(types.TextDocumentItem, texts, ("markdown", "python"), (0, 0), texts.values()))

    async def in_first_cell():
        client.diagnostics.clear()
        while client.diagnostics.keys() != texts.keys():
            await asyncio.sleep(0.05)
        assert not client.diagnostics["cell:1"]
        return [(each.code, each.range.start.line, each.range.start.character) for each in client.diagnostics["cell:0"]]

    def change(cells):
        event = types.NotebookDocumentChangeEvent(cells=cells)
        identifier = types.VersionedNotebookDocumentIdentifier(1, notebook)
        client.notebook_document_did_change(types.DidChangeNotebookDocumentParams(identifier, event))

    client.notebook_document_did_open(types.DidOpenNotebookDocumentParams(document, items))
    assert await asyncio.wait_for(in_first_cell(), 120) == [("spelling", 2, 14)]
    editor.uri = "cell:0"
    edits = {
        each.title.split()[0]: each.edit.changes["cell:0"][0] for each in await editor.actions() if not each.command
    }
    assert (edits["Change"].new_text, edits["Fix"].new_text) == ("receive", f"`🦓` {TYPO_FIXED}")
    assert edits["Silence"].new_text == "<!-- gptad-lint: ignore-next spelling -->\r\n"
    typed = types.TextDocumentContentChangePartial(edits["Change"].range, "not recieve")
    content = types.NotebookDocumentCellContentChanges(types.VersionedTextDocumentIdentifier(1, "cell:0"), [typed])
    change(types.NotebookDocumentCellChanges(text_content=[content]))
    assert await asyncio.wait_for(in_first_cell(), 120) == [("spelling", 2, 18)]
