"""A file with some suggestions applied, and every other byte as it was."""

import difflib
import os
import re
import stat
from collections.abc import Iterator
from typing import NamedTuple

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.files import decode, digest, display, read_document, write_atomically
from gptad_lint.core.findings import Edit, Finding
from gptad_lint.lint.assembler import with_suggestion
from gptad_lint.lint.run import Checked, Run
from gptad_lint.lint.sources import Source
from gptad_lint.prose import gate
from gptad_lint.prose.document import Document, parse
from gptad_lint.prose.mapped import Cut, line_starts


def cuts_in(text: str, document: Document, approved: dict[Edit, str]) -> list[Cut]:
    """The edits as they apply to the text with its own line ends."""
    starts = line_starts(text, "\n" if "\n" in text else "\r")
    cuts = []
    for edit, new in sorted(approved.items()):
        start, end = (starts[line - 1] + column - 1 for line, column in map(document.position, (edit.start, edit.end)))
        own_end = re.search("\r?\n|\r", text[start:end])
        cuts.append((start, end, new.replace("\n", own_end[0] if own_end else " ")))
    return cuts


def patch_name(name: str) -> bytes:
    """Quoted as git does it, where a name could otherwise break out of its line."""
    plain = os.fsencode(name)
    quoted = re.sub(rb'[\x00-\x1f\x7f"\\]', lambda match: b"\\%03o" % ord(match[0]), plain)
    if quoted != plain:
        return b'"' + quoted + b'"'
    return plain + b"\t" if b" " in plain else plain


class Plan(NamedTuple):
    approved: list[tuple[Edit, str]]  # in order
    cuts: list[Cut]


def plan_for(text: str, edits: list[Edit], page: Checked, run: Run) -> Plan:
    """It takes two parses or more, so it is cached."""
    key = digest(run.version, page.source.form, page.content, edits)
    if stored := run.store.get(key, Plan):
        return stored
    document = parse(text, page.source.form)
    approved = gate.approve(document, edits, together=True)
    plan = Plan(sorted(approved.items()), cuts_in(text, document, approved))
    run.store.put({key: plan})
    return plan


class Revision(NamedTuple):
    source: Source
    before: bytes
    after: bytes
    applied: list[Finding]

    @classmethod
    def of(cls, page: Checked, run: Run) -> "Revision":
        """With as many of the page's findings as the gate lets through together."""
        source, before = page.source, page.source.read()
        if digest(before) != page.content:
            raise UncheckableError("not fixed, because it changed while it was being checked")
        decoded = decode(before)
        if decoded.encode(decoded.text) != before:
            raise UncheckableError(f"not fixed, because saving it as {decoded.encoding} would change other bytes")
        by_edit = {finding.edit: finding for finding in page.findings if finding.edit}
        approved, cuts = plan_for(decoded.text, sorted(by_edit), page, run)
        applied = [with_suggestion(by_edit[edit], {edit: text}) for edit, text in approved]
        try:
            after = decoded.encode(gate.apply(decoded.text, cuts))
        except UnicodeError as error:
            raise UncheckableError(f"not fixed, because {decoded.encoding} cannot hold the new text") from error
        return cls(source, before, after, applied)

    def then(self, later: "Revision") -> "Revision":
        return self._replace(after=later.after, applied=self.applied + later.applied)

    def write(self) -> None:
        path = self.source.path
        if (current := read_document(path, self.source.form.largest)).splitlines() == self.after.splitlines():
            return  # an earlier run mended it, and that is not staged yet
        if current != self.before:
            raise UncheckableError("not fixed, because it differs from the text that was checked")
        if not path.stat().st_mode & stat.S_IWUSR or not os.access(path, os.W_OK):
            raise UncheckableError("not fixed, because it is read-only")
        if path.stat().st_nlink > 1:
            raise UncheckableError("not fixed, because that would part it from its other hard links")
        write_atomically(path, self.after)

    def diff(self) -> Iterator[bytes]:
        """In the file's own bytes and under its real name, so that it applies."""
        path = self.source.path
        old, new = (re.findall(rb"[^\n]*\n|[^\n]+", side) for side in (self.before, self.after))
        name = display(path.resolve() if path.is_symlink() else path)
        for line in difflib.diff_bytes(
            difflib.unified_diff, old, new, patch_name(f"a/{name}"), patch_name(f"b/{name}")
        ):
            yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
