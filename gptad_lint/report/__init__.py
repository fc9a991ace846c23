"""The table of output formats. The first is the default."""

import importlib
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

if TYPE_CHECKING:
    from gptad_lint.core.findings import Outcome


class Writer(Protocol):
    """A module in this package. It writes to standard output."""

    def write(self, outcome: "Outcome", explain: bool) -> None: ...


class Report(NamedTuple):
    module: str
    tables: Literal["text", "data"] | None = None  # how figures and prose are shown; None where only findings can be

    def writer(self) -> Writer:
        return importlib.import_module(f"{__name__}.{self.module}")


REPORTS = {
    "rich": Report("annotated", "text"),
    "concise": Report("concise", "text"),
    "json": Report("as_json", "data"),
    "sarif": Report("sarif"),
    "github": Report("github"),
    "rdjson": Report("rdjson"),
}
