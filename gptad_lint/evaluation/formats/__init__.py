"""One module for each family of corpus formats. A reader gives an item for each sentence, or None for one left out."""

from gptad_lint.core.errors import LintError

Line = tuple[int, str]  # its number, and its text


class MalformedError(LintError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"{line}: {problem}")
