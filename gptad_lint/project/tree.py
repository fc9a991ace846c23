"""Which files make up a project, and an id for the content of each."""

import contextlib
import os
import re
import stat
from collections.abc import Callable
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from gptad_lint.core.files import digest
from gptad_lint.core.names import NAME, folded
from gptad_lint.project import discovery
from gptad_lint.project.content_index import Project
from gptad_lint.project.git import GitError
from gptad_lint.project.workspace import ACCEPTED_FILE, Workspace

MOST_UNTRACKED = 5000  # outside git, the working directory may be someone's whole home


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


class Tree:
    """The files of a project as they are now. Git is asked only once something needs them."""

    def __init__(self, workspace: Workspace, root: Path, is_page: Callable[[Path], bool]) -> None:
        self.workspace, self.root, self.is_page = workspace, root, is_page
        self.content_at = cache(self.find_content_at)

    @cached_property
    def contents(self) -> dict[str, str]:
        return contents(self.workspace, self.root)

    @cached_property
    def project(self) -> Project:
        return Project(self.root, {content: name for name, content in self.contents.items()}, self.is_page)

    @cached_property
    def state(self) -> bytes:
        """It changes with any file's name or content."""
        listed = "\0".join([*self.contents, *self.contents.values()])
        return digest(listed.encode(errors="surrogatepass"))

    @cached_property
    def in_paths(self) -> set[str]:
        """The names of its files and folders, folded. A project often has its own name as one, and its packages'."""
        names = set(re.findall(NAME, "\n".join([self.root.name, *self.contents])))
        return {folded(name) for name in names}

    def find_content_at(self, path: Path) -> str | None:
        real, root = (path.resolve(), self.root.resolve()) if path.is_symlink() else (path, self.root)
        return self.contents.get(os.path.relpath(real, root).replace(os.sep, "/"))
