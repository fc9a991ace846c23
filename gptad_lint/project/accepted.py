"""The findings that a project has accepted, each known by its file and the words around it."""

import json
import os
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import decode, display, write_atomically
from gptad_lint.core.findings import Finding

ACCEPTED_FILE = ".gptad-accepted.json"
FORMAT = 1


class Entry(NamedTuple):
    path: str
    context: str
    rule: str  # for whoever reviews the file


class Accepted:
    def __init__(self, root: Path) -> None:
        self.root, self.file = root, root / ACCEPTED_FILE
        self.by_path: dict[str, list[Entry]] = {}
        if self.file.exists():
            for entry in self.read():
                self.by_path.setdefault(entry.path, []).append(entry)

    def read(self) -> list[Entry]:
        try:
            stored = json.loads(decode(self.file.read_bytes()).text)
            if stored["format"] != FORMAT:
                raise LintError(f"format {stored['format']} is not one that this release reads; upgrade gptad-lint")
            entries = [Entry(each["path"], each["context"], each["rule"]) for each in stored["findings"]]
            if not all(isinstance(value, str) for entry in entries for value in entry):
                raise LintError("path, context and rule must be strings")
        except (LintError, ValueError) as error:
            raise LintError(f"{display(self.file)}: {error}") from error
        except (KeyError, TypeError) as error:
            raise LintError(f"{display(self.file)}: not a file of accepted findings ({error!r})") from error
        return entries

    def name(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.root)).as_posix()

    @cached_property
    def homeless(self) -> list[Entry]:
        """Entries of files that are gone. They still count, so that a page can be renamed."""
        return [
            entry for name, entries in self.by_path.items() if not os.path.exists(self.root / name) for entry in entries
        ]

    def new_among(self, path: Path, findings: list[Finding], unscored: list[str]) -> list[Finding]:
        """Each entry covers one finding. Copies in sentences that were not scored use theirs up first."""
        allowance = Counter(entry.context for entry in self.by_path.get(self.name(path)) or self.homeless)
        for context in allowance.keys() & {finding.context for finding in findings}:
            allowance[context] -= sum(sentence.count(context) for sentence in unscored)
        new = []
        for finding in findings:
            allowance[finding.context] -= 1
            if allowance[finding.context] < 0:
                new.append(finding)
        return new

    def add(self, path: Path, findings: Iterable[Finding]) -> None:
        name = self.name(path)
        self.by_path.setdefault(name, []).extend(Entry(name, finding.context, finding.rule) for finding in findings)

    def forget(self, path: Path) -> None:
        self.by_path.pop(self.name(path), None)

    def forget_missing(self, folder: Path) -> None:
        for name in {entry.path for entry in self.homeless}:
            if Path(os.path.normpath(self.root / name)).is_relative_to(folder):
                self.by_path.pop(name, None)

    def save(self) -> None:
        """One entry a line, sorted, so that changes are easy to review and to merge."""
        entries = sorted(entry for entries in self.by_path.values() for entry in entries)
        lines = ",".join(f"\n    {json.dumps(entry._asdict(), ensure_ascii=False)}" for entry in entries)
        text = f'{{\n  "format": {FORMAT},\n  "findings": [{lines}\n  ]\n}}\n'
        write_atomically(self.file, text.encode(errors="backslashreplace"))
