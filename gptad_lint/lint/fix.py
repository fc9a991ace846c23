"""Apply suggestions, keeping every other byte of a file."""

import difflib
import os
import re
import stat
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.files import decode, digest, read_document, write_atomically
from gptad_lint.core.findings import Finding, Outcome, Problem
from gptad_lint.core.text import with_line_feeds
from gptad_lint.lint.run import Checked, Run
from gptad_lint.lint.sources import Source

MOST_ROUNDS = 10


@dataclass
class Revision:
    source: Source
    before: bytes
    after: bytes
    applied: list[Finding] = field(default_factory=list)

    @classmethod
    def begin(cls, checked: Checked) -> "Revision":
        source = checked.source
        data = read_document(source.path) if source.content is None else source.content
        if digest(data) != checked.content:
            raise UncheckableError("not fixed, because it differs from the text that was checked")
        return cls(source, data, data)

    def apply(self, findings: Sequence[Finding]) -> None:
        decoded = decode(self.after)
        text = decoded.text
        try:
            faithful = decoded.encode(text) == self.after
        except UnicodeError:
            faithful = False
        if not faithful:
            raise UncheckableError(f"not fixed, because saving it as {decoded.encoding} would change other bytes")
        line_end = "\n" if "\n" in text else "\r"
        starts = [0, *accumulate(len(line) + 1 for line in text.split(line_end))]
        parts: list[str] = []
        done = 0
        for finding in sorted(findings, key=lambda each: each.place):
            line, column, end_line, end_column = finding.place
            start, end = starts[line - 1] + column - 1, starts[end_line - 1] + end_column - 1
            if start >= done and finding.suggestion is not None and with_line_feeds(text[start:end]) == finding.text:
                own_end = re.search("\r?\n|\r", text[start:end])
                parts += text[done:start], finding.suggestion.replace("\n", own_end[0] if own_end else " ")
                done = end
                self.applied.append(finding)
        self.after = decoded.encode("".join(parts) + text[done:])

    def write(self) -> None:
        path = self.source.path
        if read_document(path) != self.before:
            raise UncheckableError("not fixed, because it changed while it was being checked")
        if not path.stat().st_mode & stat.S_IWUSR or not os.access(path, os.W_OK):
            raise UncheckableError("not fixed, because it is read-only")
        write_atomically(path, self.after)

    def diff(self) -> Iterator[bytes]:
        """In the file's own bytes, so that it applies. No patch can express UTF-16, so that is shown as UTF-8."""
        sides = (decode(data).text.encode() if b"\0" in data else data for data in (self.before, self.after))
        old, new = (re.findall(rb"[^\n]*\n|[^\n]+", side) for side in sides)
        old_name, new_name = (patch_name(f"{side}/{self.source.name}") for side in "ab")
        for line in difflib.diff_bytes(difflib.unified_diff, old, new, old_name, new_name):
            yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def patch_name(name: str) -> bytes:
    """Quoted as git does it, where a name could otherwise break out of its line."""
    plain = os.fsencode(name)
    quoted = re.sub(rb'[\x00-\x1f\x7f"\\]', lambda match: b"\\%03o" % ord(match[0]), plain)
    return plain + b"\t" * (b" " in plain) if quoted == plain else b'"' + quoted + b'"'


def safe_revisions(run: Run, found: Sequence[Checked], outcome: Outcome) -> list[Revision]:
    """Fix in memory until nothing is left to fix, since mending one word can bring the next into view."""
    revisions: dict[Source, Revision] = {}
    current = {each.source: each.source for each in found}  # the text as it now stands -> the file that it came from
    for _ in range(MOST_ROUNDS):
        progressed = False
        for checked in found:
            if not (safe := [finding for finding in checked.findings if finding.fixable]):
                continue
            source = current.pop(checked.source)
            try:
                revision = revisions.get(source) or Revision.begin(checked)
                revision.apply(safe)
            except UncheckableError as error:
                outcome.unchecked.append(Problem(source.name, str(error)))
                continue
            revisions[source] = revision
            current[replace(source, content=revision.after)] = source
            progressed = True
        if not progressed:
            break
        found = run.check(list(current), Outcome())
    return list(revisions.values())


def write_all(revisions: Sequence[Revision], sources: Sequence[Source], outcome: Outcome) -> list[Source]:
    """Write the files, and give back the sources as they now read."""
    written = {}
    for revision in revisions:
        try:
            revision.write()
        except UncheckableError as error:
            outcome.unchecked.append(Problem(revision.source.name, str(error)))
        else:
            outcome.fixed += revision.applied
            written[revision.source] = replace(revision.source, content=revision.after)
    return [written.get(source, source) for source in sources]


def preview(run: Run, sources: Sequence[Source], outcome: Outcome) -> None:
    run.store.fall_back_on_memory()
    revisions = safe_revisions(run, run.check(sources, outcome), outcome)
    outcome.patch = b"".join(line for revision in revisions for line in revision.diff())
    outcome.fixed = [finding for revision in revisions for finding in revision.applied]


def mend(run: Run, sources: Sequence[Source], outcome: Outcome) -> None:
    run.store.fall_back_on_memory()
    revisions = safe_revisions(run, run.check(sources, Outcome()), outcome)
    run.check(write_all(revisions, sources, outcome), outcome)
