"""Which repository, settings and project a folder belongs to."""

import os
from functools import cache
from pathlib import Path

from gptad_lint.project.disk_names import DiskNames
from gptad_lint.project.git import Repository
from gptad_lint.project.settings import Settings
from gptad_lint.project.settings_reader import SettingsReader

ACCEPTED_FILE = ".gptad-accepted.json"


class Workspace:
    """It remembers its answers, so each call of a session makes its own, and sees the files as they are then."""

    def __init__(self, config: Path | None = None, reader: SettingsReader | None = None) -> None:
        """The settings in `config` hold for every file, with their patterns from the working directory."""
        self.reader = reader or SettingsReader()
        self.config = self.reader.read(config, Path.cwd()) if config else None
        self.locate = DiskNames().locate
        self.git_root = cache(self.find_git_root)
        self.settings = cache(self.find_settings)
        self.project_root = cache(self.find_project_root)
        self.repository_at = cache(lambda root: Repository(root, root == self.git_root(Path.cwd())))

    def find_git_root(self, folder: Path) -> Path | None:
        if os.path.exists(folder / ".git"):
            return folder
        return self.git_root(folder.parent) if folder.parent != folder else None

    def repository(self, folder: Path) -> Repository | None:
        return self.repository_at(root) if (root := self.git_root(folder)) else None

    def find_settings(self, folder: Path) -> Settings:
        """The nearest, up to the top of the repository. A folder that is excluded stays so, whatever is in it."""
        if self.config:
            return self.config
        above = Settings() if folder in (self.git_root(folder), folder.parent) else self.settings(folder.parent)
        return above if above.excludes_folder(folder) else self.reader.settings_in(folder) or above

    def find_project_root(self, folder: Path) -> Path:
        """Where the accepted findings are kept."""
        accepting = (each for each in (folder, *folder.parents) if os.path.isfile(each / ACCEPTED_FILE))
        return self.git_root(folder) or self.settings(folder).folder or next(accepting, Path.cwd())
