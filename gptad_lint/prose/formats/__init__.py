"""The table of formats. Each parser is imported only for a file that needs it."""

import importlib
import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from gptad_lint.prose.blocks import Parsed


class Parser(Protocol):
    """A module in this package."""

    def parse(self, source: str, variant: str) -> "Parsed": ...


class Format(NamedTuple):
    module: str
    suffixes: tuple[str, ...] = ()
    variant: str = ""  # passed on to the parser

    def parser(self) -> Parser:
        return importlib.import_module(f"{__name__}.{self.module}")


FORMATS = {
    "markdown": Format("markdown", (".md", ".markdown")),
    "mdx": Format("markdown", (".mdx",), "mdx"),
    "rst": Format("rst", (".rst", ".rest")),
    "text": Format("plain", (".txt",)),
    "commit": Format("commit", variant="#"),
}
BY_SUFFIX = {suffix: each for each in FORMATS.values() for suffix in each.suffixes}
UNNAMED = "stdin.md"  # the name, and so the format, of text that comes with none
# Someone who names one of these expects it to be checked, so passing over it is a failure.
UNREADABLE = frozenset(".adoc .asciidoc .doc .docx .htm .html .ipynb .odt .org .pdf .qmd .rmd .rtf .tex".split())
PURPOSE = r"(?:[-_.]?(?:dev(?:el(?:opment)?)?|test(?:s|ing)?|docs?|ci|lint|build|base|prod|lock|min|all|py|\d))*"
NOT_PROSE = re.compile(
    rf"(?i:{PURPOSE}[-_.]?(?:requirements|constraints){PURPOSE}\.txt"
    r"|(?:cmakelists|cmakecache|robots|runtime|sources|top_level|entry_points|spelling_wordlist|conanfile)\.txt"
    r"|(?:licen[sc]e|copying|notice|unlicense)(?:[-_.](?:mit|bsd|apache|[al]?gpl|mpl|cc|\d).*)?\.txt)"
    r"|(?:LICEN[SC]E|COPYING|NOTICE)[-_.].*\.txt"
)
MAYBE_PACKAGES = re.compile(r"requirements|constraints", re.IGNORECASE)  # "system-requirements.txt" may be a page


def for_file(path: Path) -> Format | None:
    found = BY_SUFFIX.get(path.suffix.lower())
    if found != FORMATS["text"]:
        return found
    if NOT_PROSE.fullmatch(path.name):
        return None
    return found._replace(variant="maybe packages") if MAYBE_PACKAGES.search(path.parent.name + path.name) else found


def for_text(path: Path) -> Format:
    """Text that is handed over is meant to be checked, whatever its name."""
    return for_file(path) or FORMATS["text"]


def for_commit_message(comment_mark: str) -> Format:
    return FORMATS["commit"]._replace(variant=comment_mark)


def is_unreadable_document(path: Path) -> bool:
    return path.suffix.lower() in UNREADABLE
