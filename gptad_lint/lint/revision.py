"""A file with some suggestions applied, and every other byte as it was."""

import difflib
import os
import re
import stat
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.files import decode, digest, display, read_document, write_atomically
from gptad_lint.core.findings import Finding
from gptad_lint.core.text import with_line_feeds
from gptad_lint.lint.run import Checked
from gptad_lint.lint.sources import Source
from gptad_lint.prose import structure
from gptad_lint.prose.document import parse
from gptad_lint.prose.mapped import Cut, line_starts


def cuts_in(text: str, findings: Sequence[Finding]) -> list[Cut]:
    """Each finding's place in the text, and its suggestion with the text's own line ends."""
    starts = line_starts(text, "\n" if "\n" in text else "\r")
    cuts = []
    for each in findings:
        start, end = starts[each.line - 1] + each.column - 1, starts[each.end_line - 1] + each.end_column - 1
        own_end = re.search("\r?\n|\r", text[start:end])
        cuts.append((start, end, (each.suggestion or "").replace("\n", own_end[0] if own_end else " ")))
    return cuts


def patch_name(name: str) -> bytes:
    """Quoted as git does it, where a name could otherwise break out of its line."""
    plain = os.fsencode(name)
    quoted = re.sub(rb'[\x00-\x1f\x7f"\\]', lambda match: b"\\%03o" % ord(match[0]), plain)
    return plain + b"\t" * (b" " in plain) if quoted == plain else b'"' + quoted + b'"'


class Revision(NamedTuple):
    source: Source
    before: bytes
    after: bytes
    applied: list[Finding]

    @classmethod
    def of(cls, page: Checked) -> "Revision":
        """With each of the page's findings whose suggestion leaves all else to be parsed as before."""
        source, before = page.source, page.source.read()
        if digest(before) != page.content:
            raise UncheckableError("not fixed, because it changed while it was being checked")
        decoded = decode(before)
        if decoded.encode(decoded.text) != before:
            raise UncheckableError(f"not fixed, because saving it as {decoded.encoding} would change other bytes")
        by_cut = dict(zip(cuts_in(with_line_feeds(decoded.text), page.findings), page.findings, strict=True))
        applied = [by_cut[cut] for cut in structure.harmless(parse(decoded.text, source.form), list(by_cut))]
        try:
            return cls(
                source, before, decoded.encode(structure.apply(decoded.text, cuts_in(decoded.text, applied))), applied
            )
        except UnicodeError as error:
            raise UncheckableError(f"not fixed, because {decoded.encoding} cannot hold the new text") from error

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
