"""Which repository, settings and project a folder belongs to."""

from functools import cache
from pathlib import Path

from gptad_lint.project.accepted import ACCEPTED_FILE
from gptad_lint.project.settings import Settings, settings_in


class Workspace:
    """It remembers its answers, so each call of a session makes its own, and sees the files as they are then."""

    def __init__(self) -> None:
        self.git_root = cache(self.find_git_root)
        self.settings = cache(self.find_settings)
        self.project_root = cache(self.find_project_root)

    def find_git_root(self, folder: Path) -> Path | None:
        if (folder / ".git").exists():
            return folder
        return self.git_root(folder.parent) if folder.parent != folder else None

    def find_settings(self, folder: Path) -> Settings:
        """The nearest, up to the top of the repository."""
        at_top = folder in (self.git_root(folder), folder.parent)
        return settings_in(folder) or (Settings() if at_top else self.settings(folder.parent))

    def find_project_root(self, folder: Path) -> Path:
        """Where the accepted findings are kept."""
        accepting = (each for each in (folder, *folder.parents) if (each / ACCEPTED_FILE).is_file())
        return self.git_root(folder) or self.settings(folder).folder or next(accepting, Path.cwd())
