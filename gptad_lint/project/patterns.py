"""Patterns as in `.gitignore`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gptad_lint.core.errors import LintError

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class Patterns:
    """They hold from a folder down."""

    def __init__(self, folder: Path, lines: Sequence[str]) -> None:
        self.folder = folder
        self.spec: GitIgnoreSpec | None = None
        if lines:
            import pathspec

            try:
                self.spec = pathspec.GitIgnoreSpec.from_lines(re.sub(r"^\.(?=/)", "", line) for line in lines)
            except (ValueError, re.error) as error:
                raise LintError(f"a pattern is not valid: {error}") from error

    def match(self, path: Path, is_folder: bool = False) -> bool | None:
        """True for a match, False for a match of a negated pattern, None for neither."""
        if self.spec is None or not path.is_relative_to(self.folder):
            return None
        return self.spec.check_file(path.relative_to(self.folder).as_posix() + "/" * is_folder).include
