"""The two failures that users are told of in one line."""

from collections.abc import Collection


class LintError(Exception):
    """The run cannot go on. The message names the cause."""


class UncheckableError(LintError):
    """One file cannot be checked. The other files still are."""


def hint(word: str, choices: Collection[str]) -> str:
    import difflib

    close = difflib.get_close_matches(word.lower(), choices, 1)
    return f'did you mean "{close[0]}"?' if close else f"choose from {', '.join(choices)}"


def one_of(name: str, choices: Collection[str]) -> str:
    """The choice that `name` means, in any letter case."""
    if name.lower() not in choices:
        raise LintError(f'"{name}" is not known; {hint(name, choices)}')
    return name.lower()
