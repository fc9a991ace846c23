"""One document of a call, and which of its sentences count."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gptad_lint.core.files import check_size, decode, display, read_document
from gptad_lint.project import git
from gptad_lint.prose.formats import Format

if TYPE_CHECKING:
    from gptad_lint.prose.document import Document
    from gptad_lint.prose.sentences import MappedSentence


class Page(NamedTuple):
    name: str
    document: "Document"
    sentences: "list[MappedSentence]"  # those to check
    unscored: list[str] | None = None  # where only changed lines count: the other sentences


@dataclass(frozen=True)
class Source:
    path: Path
    form: Format
    content: bytes | None = None  # where it is not to be read from the file
    changes: git.Changes | None = field(default=None, compare=False)

    @property
    def name(self) -> str:
        return display(self.path)

    def read(self) -> bytes:
        data = self.changes.staged_content(self.path) if self.changes and self.content is None else self.content
        data = read_document(self.path) if data is None else data
        check_size(len(data))
        return data

    def hunks(self) -> list[git.Hunk] | None:
        """The lines that count. None where all do."""
        return self.changes.hunks(self.path) if self.changes else None

    def page(self, data: bytes, hunks: list[git.Hunk] | None) -> Page:
        from gptad_lint.prose.document import extract

        document = extract(decode(data).text, self.form)
        if hunks is None:
            return Page(self.name, document, document.sentences)
        changed = {line for first, last in hunks for line in range(first, last + 1)}
        before_gaps = {last for first, last in hunks if last < first}
        touched, others = [], []
        for sentence in document.sentences:
            lines = document.lines(sentence)
            if changed.isdisjoint(lines) and before_gaps.isdisjoint(lines[:-1]):
                others.append(sentence.text.text)
            else:
                touched.append(sentence)
        return Page(self.name, document, touched, others)
