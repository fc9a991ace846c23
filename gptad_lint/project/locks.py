"""Take turns at a project's file, with other threads and other processes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gptad_lint.core.errors import LintError, UncheckableError
from gptad_lint.core.files import display

LOCK_SECONDS = 30  # a writer needs well under one, so a lock that lasts this long was left by a run that died


@contextmanager
def locked(file: Path) -> Iterator[None]:
    """Around reading the file and writing it back."""
    from filelock import SoftFileLock, Timeout

    lock = SoftFileLock(f"{file}.lock")  # the other kinds of lock leave their file behind
    try:
        lock.acquire(LOCK_SECONDS)
    except Timeout as error:
        raise LintError(f"another run is writing {display(file)}; if none is, delete {display(file)}.lock") from error
    except OSError as error:
        raise UncheckableError(f"cannot write {display(file)}: {error.strerror}") from error
    try:
        yield
    finally:
        lock.release()
