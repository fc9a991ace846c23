"""The two failures that users are told of in one line."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager


class LintError(Exception):
    """The run cannot go on. The message names the cause."""


class UncheckableError(LintError):
    """One file cannot be checked. The other files still are."""


def unexpected(error: Exception) -> str:
    """What to say of a fault of our own. Developers can ask for the exception instead."""
    if os.environ.get("GPTAD_TRACEBACK"):
        raise error
    return f"unexpected {type(error).__name__}: {error} (set GPTAD_TRACEBACK=1 for the details)"


@contextmanager
def contained() -> Iterator[None]:
    """Around the work on one file, so that a fault there does not cost the report on the others."""
    try:
        yield
    except LintError:
        raise
    except Exception as error:
        raise UncheckableError(unexpected(error)) from error


def hint(word: str, choices: Collection[str]) -> str:
    import difflib

    close = difflib.get_close_matches(word.lower(), choices, 1)
    return f'did you mean "{close[0]}"?' if close else f"choose from {', '.join(choices)}"


def one_of(name: str, choices: Collection[str]) -> str:
    """The choice that `name` means, in any letter case."""
    if name.lower() not in choices:
        raise LintError(f'"{name}" is not known; {hint(name, choices)}')
    return name.lower()
