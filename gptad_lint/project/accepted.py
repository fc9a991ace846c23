"""The file of accepted findings. Each is known by its page and the words around it."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import decode, display, write_atomically
from gptad_lint.project.locks import locked

FORMAT = 1
CONFLICT = re.compile(
    r"^<{7}.*\n(?P<ours>(?:.*\n)*?)(?:\|{7}.*\n(?:.*\n)*?)?={7}\s*\n(?P<theirs>(?:.*\n)*?)>{7}.*", re.MULTILINE
)
FLAT_OBJECT = re.compile(r'\{(?:[^{}\[\]"]|"(?:[^"\\]|\\.)*+")*+\}')


class Entry(msgspec.Struct, frozen=True, order=True):
    path: str
    context: str
    rule: str  # for whoever reviews the file


class Version(msgspec.Struct):
    format: int


class Stored(msgspec.Struct):
    findings: list[Entry]


def check_version(found: int) -> None:
    if found != FORMAT:
        raise LintError(f"format {found} is not one that this release reads; upgrade gptad-lint")


def parse(text: str) -> Counter[Entry]:
    values = json.loads(text)  # msgspec's own reader refuses the escapes in a name that is not UTF-8
    check_version(msgspec.convert(values, Version).format)
    return Counter(msgspec.convert(values, Stored).findings)


def parse_both_sides(text: str) -> Counter[Entry]:
    """All that either side of a merge conflict accepts. A merge can misplace commas, so each entry is read alone."""
    entries: Counter[Entry] = Counter()
    for side in (CONFLICT.sub(rf"\g<{name}>", text) for name in ("ours", "theirs")):
        if not (version := re.search(r'"format":\s*(\d+)', side)):
            raise LintError("has a merge conflict, and one side is not a file of accepted findings")
        check_version(int(version[1]))
        entries |= Counter(msgspec.convert([json.loads(each) for each in FLAT_OBJECT.findall(side)], list[Entry]))
    return entries


def read(file: Path, resolving: bool = False) -> Counter[Entry]:
    if not os.path.lexists(file):
        return Counter()
    try:
        text = decode(file.read_bytes()).text
        if not CONFLICT.search(text):
            return parse(text)
        if resolving:
            return parse_both_sides(text)
        raise LintError("has a merge conflict; run gptad-lint --accept-existing to resolve it")
    except LintError as error:
        raise LintError(f"{display(file)}: {error}") from error
    except (ValueError, msgspec.ValidationError) as error:
        raise LintError(f"{display(file)}: not a file of accepted findings ({error})") from error


def line_for(entry: Entry) -> str:
    return json.dumps(msgspec.structs.asdict(entry), ensure_ascii=False)


def dumps(entries: Counter[Entry]) -> bytes:
    """One entry a line, sorted, so that changes are easy to review and to merge."""
    listed = ",".join(f"\n    {line_for(entry)}" for entry in sorted(entries.elements()))
    return f'{{\n  "format": {FORMAT},\n  "findings": [{listed}\n  ]\n}}\n'.encode(errors="backslashreplace")


@contextmanager
def editing(file: Path) -> Iterator[Counter[Entry]]:
    """The entries as they are now, to change. No other writer comes between reading them and writing them back."""
    with locked(file):
        entries = read(file, resolving=True)
        yield entries
        write_atomically(file, dumps(entries))
