"""Read and write users' files, and find our own."""

import codecs
import contextlib
import os
import stat
import sys
import time
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.errors import LintError, UncheckableError

PACKAGE = Path(__file__).parents[1]
DATA = PACKAGE / "data"
MODEL_DATA = DATA / "model"  # all that training writes
LARGEST_DOCUMENT = 5_000_000
# Windows replaces no file that another process has open, and virus scanners and editors open files for a moment.
RETRY_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8) if sys.platform == "win32" else ()  # seconds


class Decoded(NamedTuple):
    text: str
    encoding: str
    mark: bytes  # the byte order mark, if any

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding)


def decode(data: bytes) -> Decoded:
    """Text with any character in UTF-8 is UTF-8, though it may hold stray bytes of Windows-1252."""
    with contextlib.suppress(UnicodeDecodeError):  # nearly every file, for which the import would be most of the work
        if b"\0" not in data and not data.startswith(codecs.BOM_UTF8):
            return Decoded(data.decode(), "utf-8", b"")
    from bs4.dammit import EncodingDetector, UnicodeDammit

    body, marked = EncodingDetector.strip_byte_order_mark(data)
    mark, valid = data[: len(data) - len(body)], body.decode("utf-8", "ignore")
    encoding = marked or ("windows-1252" if valid.isascii() and not body.isascii() else "utf-8")
    if encoding == "utf-8" and len(valid.encode()) < len(body):
        body = UnicodeDammit.detwingle(body)
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError as error:
        if marked or (encoding == "utf-8" and b"\0" not in body):
            line = body[: error.start].decode(encoding).count("\n") + 1
            raise UncheckableError(f"is in {encoding.upper()}, but line {line} is not; save it again") from error
        text = "\0"
    if "\0" in text:
        raise UncheckableError("is binary, or is not in UTF-8, Windows-1252, or UTF-16 with a byte order mark")
    return Decoded(text, encoding, mark)


def digest(*parts: object) -> bytes:
    import hashlib  # `--help` has no use for it

    hashed = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else ascii(part).encode()
        hashed.update(len(data).to_bytes(8) + data)
    return hashed.digest()[:16]


def check_size(size: int, largest: int = LARGEST_DOCUMENT) -> None:
    if size > largest:
        raise UncheckableError(f"larger than the {largest // 1_000_000} MB limit")


def read_document(path: Path, largest: int = LARGEST_DOCUMENT) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UncheckableError("not a regular file")
        check_size(status.st_size, largest)
        return path.read_bytes()
    except OSError as error:
        raise UncheckableError(error.strerror or str(error)) from error


def read_text(path: Path) -> str:
    """A settings file or the like, without which the run cannot go on."""
    try:
        return decode(read_document(path)).text
    except UncheckableError as error:
        raise LintError(f"{display(path)}: {error}") from error


def replace_file(new: Path, old: Path) -> None:
    for pause in RETRY_PAUSES:
        with contextlib.suppress(PermissionError):
            return os.replace(new, old)
        time.sleep(pause)
    return os.replace(new, old)


def make_private(file: Path) -> None:
    """Create a file that only its owner can read, or make it so. Its folder may be anyone's."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not file.exists():
        file.touch(mode=0o600)
    elif file.stat().st_mode & 0o077 and sys.platform != "win32":
        file.chmod(0o600)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file's content whole or not at all. Its mode, its owner and any symlink to it stay."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".gptad-{os.urandom(8).hex()}")
    try:
        old = target.stat() if target.exists() else None
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if old else 0o666)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            with contextlib.suppress(PermissionError, AttributeError):  # not ours to give away, or not POSIX
                os.chown(temporary, old.st_uid, old.st_gid)
            os.chmod(temporary, stat.S_IMODE(old.st_mode))
        replace_file(temporary, target)
    except OSError as error:
        raise UncheckableError(f"cannot write {display(path)}: {error.strerror}") from error
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def absolute(name: str | os.PathLike[str]) -> Path:
    return Path(os.path.abspath(name))


def display(path: Path) -> str:
    """The path from the working directory."""
    try:
        return Path(os.path.relpath(path)).as_posix()
    except ValueError:  # on another Windows drive
        return path.as_posix()
