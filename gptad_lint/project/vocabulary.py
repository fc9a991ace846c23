"""How often a project uses some words, in its code as well as its docs. Copies of a file count once."""

import contextlib
import os
import sqlite3
import stat
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.candidates import USES
from gptad_lint.core.files import digest
from gptad_lint.project import discovery, names, word_index, words
from gptad_lint.project.git import GitError
from gptad_lint.project.word_index import Use, WordIndex
from gptad_lint.project.workspace import ACCEPTED_FILE, Workspace

MOST_UNTRACKED = 5000  # outside git, the working directory may be someone's whole home
MOST_USES = 1000  # files that are weighed for one word


class Wanted(NamedTuple):
    words: set[str]
    names: set[str]  # in lower case


class Found(NamedTuple):
    uses: dict[str, list[Use]]
    spellings: dict[str, Counter[str]]


class Project(NamedTuple):
    root: Path
    files: dict[str, str]  # a name for each id of content
    is_page: Callable[[Path], bool]


class Copies(NamedTuple):
    """Files that count as one."""

    first: Use
    contents: set[str]


def top_of_docs(folder: Path, is_page: Callable[[Path], object]) -> Path:
    """With nothing to mark a project, climb for as long as each folder has a page of its own."""
    with contextlib.suppress(OSError):
        if folder.parent != folder and any(map(is_page, folder.parent.iterdir())):
            return top_of_docs(folder.parent, is_page)
    return folder


def root_for(workspace: Workspace, folder: Path, is_page: Callable[[Path], object]) -> Path:
    """The folder whose files make up the vocabulary for the pages in this one."""
    root = workspace.project_root(folder)
    return root if folder.is_relative_to(root) else top_of_docs(folder, is_page)


def stamp(path: Path) -> str | None:
    """Stands in for the id of content that git has none for."""
    with contextlib.suppress(OSError):
        if stat.S_ISREG((status := path.lstat()).st_mode):
            return digest(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns).hex()
    return None


def contents(workspace: Workspace, root: Path) -> dict[str, str]:
    """The id of each file's content, by its name from the root."""
    listed = None
    if repository := workspace.repository(root):
        with contextlib.suppress(GitError):
            listed = repository.contents()
    if listed is None:
        walked = islice(discovery.walk(root, root, [], bool), MOST_UNTRACKED)
        listed = dict.fromkeys(path.relative_to(root).as_posix() for path in walked)
    ids = ((name, content or stamp(root / name)) for name, content in listed.items())
    return {name: content for name, content in ids if content and not name.endswith(ACCEPTED_FILE)}


def ask(index: WordIndex, project: Project, wanted: Wanted) -> Found:
    index.update(*project)
    found = Found({}, defaultdict(Counter))
    for word in wanted.words:
        found.uses[word] = list(islice((use for use in index.uses(word) if use.content in project.files), MOST_USES))
    for name in wanted.names:
        for content, spelling, times in index.spellings(name):
            found.spellings[name][spelling] += times * (content in project.files)
    return found


def look_up(folder: Path, project: Project, wanted: Wanted) -> Found | None:
    """The index is expendable: None if anything goes wrong with it."""
    with contextlib.suppress(OSError):
        file = word_index.file_for(folder, project.root)
        try:
            with contextlib.closing(WordIndex(file)) as index:
                return ask(index, project, wanted)
        except (sqlite3.Error, ValueError, TypeError) as error:
            if not getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                file.unlink()
    return None


def read_all(project: Project, wanted: Wanted) -> Found:
    found, asked = Found(defaultdict(list), defaultdict(Counter)), {word.encode() for word in wanted.words}
    firsts = {word.split()[0] for word in asked}
    for content, name in project.files.items():
        is_page = project.is_page(path := project.root / name)
        data = (word_index.content_of(path) or b"") if asked or is_page else b""
        if not firsts.isdisjoint(its_words := words.split(data)):
            counts, sketch = words.count(its_words), words.sketch(its_words)
            for word in asked & counts.keys():
                found.uses[word.decode()].append(Use(content, min(counts[word], USES[-1]), sketch))
        for spelling, times in names.count(data).items() if is_page else ():
            if spelling.lower().decode() in wanted.names:
                found.spellings[spelling.lower().decode()][spelling.decode()] += times
    return found


def grouped(uses: Iterable[Use]) -> list[Copies]:
    groups: list[Copies] = []
    for use in uses:
        if group := next((group for group in groups if words.are_copies(group.first.sketch, use.sketch)), None):
            group.contents.add(use.content)
        elif len(groups) < 2 * USES[-1]:
            groups.append(Copies(use, {use.content}))
        else:  # more would change no score
            break
    return groups


class Vocabulary:
    def __init__(
        self,
        workspace: Workspace,
        root: Path,
        wanted: Wanted,
        cache_folder: Path | None,
        is_page: Callable[[Path], bool],
    ) -> None:
        self.root, self.contents = root, contents(workspace, root) if any(wanted) else {}
        project = Project(root, {content: name for name, content in self.contents.items()}, is_page)
        found = (cache_folder and any(wanted) and look_up(cache_folder, project, wanted)) or read_all(project, wanted)
        self.spellings = found.spellings
        self.groups = {
            word: grouped(sorted(uses, key=lambda use: (-use.times, project.files[use.content])))
            for word, uses in found.uses.items()
        }

    def usual_spelling(self, name: str) -> str | None:
        return names.usual_spelling(name, self.spellings.get(names.key_for(name), {}))

    def is_name(self, phrase: str) -> bool | None:
        return names.is_name(phrase, lambda key: self.spellings.get(key, {}))

    def counter_for(self, path: Path, sketch: Collection[int]) -> Callable[[str], int]:
        """Gives how often a word is used outside this page and its copies."""
        if not any(self.groups.values()):
            return lambda word: 0
        real, root = (path.resolve(), self.root.resolve()) if path.is_symlink() else (path, self.root)
        own = self.contents.get(Path(os.path.relpath(real, root)).as_posix())

        def uses(word: str) -> int:
            others = (group.first for group in self.groups.get(word, ()) if own not in group.contents)
            return sum(use.times for use in others if not words.are_copies(use.sketch, sketch))

        return uses
