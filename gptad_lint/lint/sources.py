"""One document of a call, and which of its sentences count."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gptad_lint.core.errors import UncheckableError, contained
from gptad_lint.core.files import check_size, decode, display, read_document
from gptad_lint.core.findings import Problem
from gptad_lint.prose.formats import Format

if TYPE_CHECKING:
    from gptad_lint.project.changes import Changes, Lines
    from gptad_lint.prose.document import Document
    from gptad_lint.prose.sentences import MappedSentence


class Page(NamedTuple):
    name: str
    document: "Document"
    sentences: "list[MappedSentence]"  # those to check
    unscored: list[str] | None = None  # where only changed lines count: the other sentences


def page_of(name: str, data: bytes, form: Format, lines: "Lines | None") -> Page:
    from gptad_lint.prose.document import extract

    document = extract(decode(data).text, form)
    if lines is None:
        return Page(name, document, document.sentences)
    touched, others = [], []
    for sentence in document.sentences:
        if lines.touch(document.lines(sentence)):
            touched.append(sentence)
        else:
            others.append(sentence.text.text)
    return Page(name, document, touched, others)


class Source(NamedTuple):
    path: Path
    form: Format
    content: bytes | None = None  # where it is not to be read from the file
    changes: "Changes | None" = None

    @property
    def name(self) -> str:
        return display(self.path)

    @property
    def lines(self) -> "Lines | None":
        """Those that count. None where all do."""
        return self.changes.files[self.path].lines if self.changes else None

    @property
    def is_staged(self) -> bool:
        return bool(self.changes and self.changes.files[self.path].staged_id)

    def read(self) -> bytes:
        if (data := self.content) is None:
            data = (self.changes.read if self.changes else read_document)(self.path, self.form.largest)
        check_size(len(data), self.form.largest)
        return data

    def parsing(self, data: bytes) -> Callable[[], Page]:
        """The work of `page`, in a form that another process can take."""
        return partial(page_of, self.name, data, self.form, self.lines)

    def page(self, data: bytes) -> Page:
        return self.parsing(data)()

    @contextmanager
    def noting_faults(self, unchecked: list[Problem]) -> Iterator[None]:
        """Around work on it. A fault adds it to `unchecked`, and the run goes on."""
        try:
            with contained():
                yield
        except UncheckableError as error:
            unchecked.append(Problem(self.name, str(error)))
