"""How often a project uses some words, in its code as well as its docs."""

import codecs
import contextlib
import string
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import islice, pairwise
from pathlib import Path

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.files import decode, read_document
from gptad_lint.project import discovery, git
from gptad_lint.project.accepted import ACCEPTED_FILE
from gptad_lint.project.workspace import Workspace

LETTERS = bytes(ord(chr(code).lower()) if chr(code) in string.ascii_letters else 32 for code in range(256))
MOST_UNTRACKED = 5000  # outside git, the working directory may be someone's whole home
FEW_WORDS = 12


def count_in(data: bytes, words: set[bytes]) -> Counter[bytes]:
    """Words, and pairs with a space between. Only ASCII is ever looked up, so only UTF-16 needs decoding."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decode(data).text.encode("ascii", "replace")
    if b"\0" in data[:8000]:  # binary, by git's own test
        return Counter()
    letters = data.translate(LETTERS)
    if len(words) <= FEW_WORDS and not any(word.split()[0] in letters for word in words):
        return Counter()
    tokens = letters.split()
    counts = Counter(filter(words.__contains__, tokens))
    if pairs := {tuple(word.split()) for word in words if b" " in word}:
        counts.update(map(b" ".join, filter(pairs.__contains__, pairwise(tokens))))
    return counts


def top_of_docs(folder: Path, is_page: Callable[[Path], object]) -> Path:
    """With nothing to mark a project, climb for as long as each folder has a page of its own."""
    with contextlib.suppress(OSError):
        if folder.parent != folder and any(map(is_page, folder.parent.iterdir())):
            return top_of_docs(folder.parent, is_page)
    return folder


def scope(workspace: Workspace, folder: Path, is_page: Callable[[Path], object]) -> Path:
    """The folder whose files make up the vocabulary for the pages in this one."""
    root = workspace.project_root(folder)
    return root if folder.is_relative_to(root) else top_of_docs(folder, is_page)


def project_files(workspace: Workspace, root: Path) -> Iterable[Path]:
    return git.tracked(root) if workspace.git_root(root) else islice(discovery.walk(root, None, []), MOST_UNTRACKED)


class Vocabulary:
    def __init__(self, workspace: Workspace, root: Path, words: Iterable[str], changed: Mapping[Path, bytes]) -> None:
        """`changed` holds what some files will be once fixes are written."""
        self.words = {word.encode() for word in words}
        self.by_file: dict[Path, Counter[bytes]] = {}
        self.total: Counter[bytes] = Counter()
        for path in project_files(workspace, root) if self.words else ():
            if path.name != ACCEPTED_FILE and not path.is_symlink():
                with contextlib.suppress(UncheckableError):
                    if counts := count_in(changed.get(path) or read_document(path), self.words):
                        self.by_file[path] = counts
                        self.total.update(counts)

    def uses_outside(self, path: Path, word: str) -> int:
        own = self.by_file.get(path.resolve() if path.is_symlink() else path, Counter())
        return self.total[word.encode()] - own[word.encode()]
