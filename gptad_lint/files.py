"""Read and write users' files."""

import contextlib
import os
import stat
from pathlib import Path
from typing import NamedTuple

from gptad_lint.errors import LintError, UncheckableError

LARGEST_DOCUMENT = 5_000_000


class Decoded(NamedTuple):
    text: str
    encoding: str
    mark: bytes  # the byte order mark, if any

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding)


def decode(data: bytes) -> Decoded:
    import logging

    from bs4.dammit import EncodingDetector, UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # it would warn of what is raised below
    body, marked = EncodingDetector.strip_byte_order_mark(data)
    result = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = result.unicode_markup or ""
    if "\0" in text or (body and result.contains_replacement_characters):
        raise UncheckableError("is binary, or is not in UTF-8, Windows-1252, or UTF-16 with a byte order mark")
    if marked and body and result.original_encoding != marked:
        raise UncheckableError(f"is marked as {marked.upper()}, but is not valid in that encoding")
    return Decoded(text, result.original_encoding or "utf-8", data[: len(data) - len(body)])


def check_size(size: int) -> None:
    if size > LARGEST_DOCUMENT:
        raise UncheckableError(f"larger than the {LARGEST_DOCUMENT // 1_000_000} MB limit")


def read_document(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UncheckableError("not a regular file")
        check_size(status.st_size)
        return path.read_bytes()
    except OSError as error:
        raise UncheckableError(error.strerror or str(error)) from error


def read_text(path: Path) -> str:
    """A settings file or the like, without which the run cannot go on."""
    try:
        return decode(read_document(path)).text
    except UncheckableError as error:
        raise LintError(f"{display(path)}: {error}") from error


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file's content whole or not at all. Its mode, its owner and any symlink to it stay."""
    import tempfile  # slow to import, and most runs write nothing

    target, temporary = Path(os.path.realpath(path)), None
    try:
        handle, temporary = tempfile.mkstemp(dir=target.parent, prefix=".gptad-")
        with open(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        if target.exists():
            with contextlib.suppress(PermissionError, AttributeError):  # not ours to give away, or not POSIX
                os.chown(temporary, target.stat().st_uid, target.stat().st_gid)
            os.chmod(temporary, stat.S_IMODE(target.stat().st_mode))
        else:
            os.umask(mask := os.umask(0))
            os.chmod(temporary, 0o666 & ~mask)
        os.replace(temporary, target)
    except OSError as error:
        raise UncheckableError(f"cannot write {display(path)}: {error.strerror}") from error
    finally:
        if temporary:
            Path(temporary).unlink(missing_ok=True)


def display(path: Path) -> str:
    """The path from the working directory."""
    try:
        return Path(os.path.relpath(path)).as_posix()
    except ValueError:  # on another Windows drive
        return path.as_posix()
