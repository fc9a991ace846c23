"""Add a word to a project's own list, keeping the comments and the layout of the file that holds it."""

import os
from pathlib import Path

from gptad_lint.core.files import Decoded, decode, read_document, write_atomically
from gptad_lint.project import settings
from gptad_lint.project.locks import locked
from gptad_lint.project.toml import Key
from gptad_lint.project.workspace import Workspace


def in_word_file(text: str, word: str) -> str:
    if word in text.split("\n"):
        return text
    return f"{text}{word}\n" if text[-1:] in ("", "\n") else f"{text}\n{word}\n"


def in_settings(text: str, table: Key, word: str) -> str:
    import tomlkit

    values = document = tomlkit.parse(text)
    for name in filter(None, table.name.split(".")):
        values = values.setdefault(name, tomlkit.table())
    if word not in (words := values.setdefault("words", tomlkit.array())):
        words.append(word)
    return tomlkit.dumps(document)


def add_word(workspace: Workspace, page: Path, word: str) -> Path:
    """To the last of the page's word files, or else to its settings. Gives the file that was written."""
    own = workspace.settings(page.parent)
    table = own.tables[-1] if own.tables else Key(workspace.project_root(page.parent) / settings.FILES[0])
    word_files = own.choices_for(page).word_files
    file = word_files[-1] if word_files else table.file
    with locked(file):
        before = decode(read_document(file)) if os.path.lexists(file) else Decoded("", "utf-8", b"")
        text = before.text.replace("\r\n", "\n")
        text = in_word_file(text, word) if word_files else in_settings(text, table, word)
        write_atomically(file, before.encode(text.replace("\n", "\r\n") if "\r\n" in before.text else text))
    return file
