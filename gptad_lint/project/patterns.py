"""Patterns as in `.gitignore`."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gptad_lint.core.errors import LintError

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class Patterns:
    """They hold from a folder down."""

    def __init__(self, folder: Path, lines: Sequence[str], ignores_case: bool = False) -> None:
        self.folder, self.ignores_case = folder, ignores_case
        self.positive_lines = [line for line in lines if line.strip() and not line.startswith(("!", "#"))]
        self.spec: GitIgnoreSpec | None = None
        if lines:
            import pathspec

            anchored = (re.sub(r"^\.(?=/)", "", line.lower() if ignores_case else line) for line in lines)
            try:
                self.spec = pathspec.GitIgnoreSpec.from_lines(anchored)
            except (ValueError, re.error) as error:
                raise LintError(f"a pattern is not valid: {error}") from error

    def match(self, path: Path, is_folder: bool = False) -> bool | None:
        """True for a match, False for a match of a negated pattern, None for neither."""
        if self.spec is None or not path.is_relative_to(self.folder):
            return None
        name = path.relative_to(self.folder).as_posix() + ("/" if is_folder else "")
        return self.spec.check_file(name.lower() if self.ignores_case else name).include

    def unmatched(self, paths: Collection[Path]) -> list[str]:
        """The patterns that match none of these files."""
        return [line for line in self.positive_lines if not any(map(Patterns(self.folder, [line]).match, paths))]
