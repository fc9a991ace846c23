"""The table of formats. Each parser is imported only for a file that needs it."""

import importlib
import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from gptad_lint.core.files import LARGEST_DOCUMENT

if TYPE_CHECKING:
    from gptad_lint.prose.blocks import Parsed

CODE_CELLS = "with code cells"  # a variant of notebooks
MESSAGES = "messages"  # the language of a sample that is no code, but a string of sentences


class Parser(Protocol):
    """A module in this package."""

    def parse(self, source: str, variant: str) -> "Parsed": ...


class Format(NamedTuple):
    module: str
    suffixes: tuple[str, ...] = ()
    variant: str = ""  # passed on to the parser
    is_code: bool = False  # checked only where that is asked for
    has_front_matter: bool = True
    largest: int = LARGEST_DOCUMENT
    comment: str = "<!-- {} -->"  # how to write one on a line of its own, if it has any
    reads_code: bool = True  # whether samples, inline code and strings are checked

    @property
    def is_terse(self) -> bool:
        """Whether its prose is comments or a commit message, which need be no whole sentences."""
        return self.module in ("code", "commit")

    def parser(self) -> Parser:
        return importlib.import_module(f"{__name__}.{self.module}")

    def read_code(self, parsed: "Parsed") -> None:
        """Add the prose that stands in the code that the parser has noted."""
        if self.reads_code and parsed.samples:
            from gptad_lint.prose.formats.code import samples

            samples.read(parsed)

    def as_asked(self, with_code: bool, reads_code: bool) -> "Format":
        """With the parts that --code adds, or without those that the settings switch off."""
        variant = CODE_CELLS if with_code and self.module == "notebook" else self.variant
        return self._replace(variant=variant, reads_code=reads_code)


def language(suffixes: str, scanner: str, mark: str = "//", markup: str = "markdown") -> Format:
    """`scanner` is one that `code/scanners.py` knows, or else the name of a tree-sitter grammar."""
    variant, comment = f"{scanner} {markup}", mark + " {}"
    return Format("code", tuple(suffixes.split()), variant, is_code=True, has_front_matter=False, comment=comment)


FORMATS = {
    "markdown": Format("markdown", (".md", ".markdown")),
    "mdx": Format("markdown", (".mdx",), "mdx", comment="{{/* {} */}}"),
    "rst": Format("rst", (".rst", ".rest"), comment=".. {}\n"),
    "text": Format("plain", (".txt",), comment="{}"),
    "quarto": Format("pandoc", (".qmd", ".rmd")),
    "asciidoc": Format("asciidoc", (".adoc", ".asciidoc"), comment="// {}"),
    "latex": Format("latex", (".tex", ".ltx"), has_front_matter=False, comment="% {}"),
    "typst": Format("typst", (".typ",), has_front_matter=False, comment="// {}"),
    "org": Format("org", (".org",), has_front_matter=False, comment="# {}"),
    "notebook": Format("notebook", (".ipynb",), has_front_matter=False, largest=200_000_000),
    "commit": Format("commit", variant="#", has_front_matter=False, comment=""),
    "html": Format("webpage", (".html", ".htm"), is_code=True),
    "python": language(".py .pyi", "python", "#", "rst"),
    "javascript": language(".js .jsx .mjs .cjs", "javascript"),
    "typescript": language(".ts .mts .cts", "typescript:typescript"),
    "tsx": language(".tsx", "typescript:tsx"),
    "go": language(".go", "go"),
    "rust": language(".rs", "rust"),
    "java": language(".java", "java"),
    "c": language(".c .h .cc .cpp .cxx .hh .hpp .hxx", "c"),
    "ruby": language(".rb .rake", "ruby", "#"),
    "shell": language(".sh .bash", "shell", "#"),
    "yaml": language(".yaml .yml", "yaml", "#"),
    "toml": language(".toml", "toml", "#"),
    "json": language(".json", "json")._replace(comment=""),
    "csharp": language(".cs", "csharp", markup="xmldoc"),
    "kotlin": language(".kt .kts", "kotlin"),
    "swift": language(".swift", "swift", markup="swift"),
    "dart": language(".dart", "dart"),
    "php": language(".php", "php", markup="php"),
    "lua": language(".lua", "lua", "--", "lua"),
    "scala": language(".scala .sc", "scala"),
    "elixir": language(".ex .exs", "elixir", "#", "elixir"),
    "r": language(".r", "r", "#", "roxygen"),
    "sql": language(".sql", "sql", "--"),
    "css": language(".css", "css")._replace(comment="/* {} */"),
    "scss": language(".scss .less", "scss"),
    "vue": language(".vue .svelte", "component")._replace(comment="<!-- {} -->"),
}
BY_SUFFIX = {suffix: each for each in FORMATS.values() for suffix in each.suffixes}
UNNAMED = "stdin.md"  # the name, and so the format, of text that comes with none
# Someone who names one of these expects it to be checked, so passing over it is a failure.
DOCUMENTS = frozenset(
    """.creole .dbk .dita .doc .docbook .docx .epub .htm .html .livemd .markdoc .mdoc .mdown .mediawiki .mkd
    .mkdn .odt .pdf .po .pod .rdoc .rnw .rtf .sgml .texi .texinfo .textile .wiki""".split()
)
# What editors call a format, where that is not its name in the table.
LANGUAGE_IDS = {
    "restructuredtext": "rst", "adoc": "asciidoc", "gfm": "markdown", "rmd": "quarto", "git-commit": "commit",
    "gitcommit": "commit", "shellscript": "shell", "sh": "shell", "bash": "shell", "cpp": "c",
    "javascriptreact": "javascript", "typescriptreact": "tsx", "plaintext": "text", "tex": "latex",
    "cs": "csharp", "svelte": "vue", "less": "scss",
}  # fmt: skip
# What marks an OpenAPI description or a JSON Schema. No other JSON is read.
SCHEMA_MARK = re.compile(
    r"""(?:openapi|swagger|asyncapi)["']?\s*:\s*["']?\d|\$schema["']?\s*:\s*["']?https?://json-schema\.org/"""
)
COMMIT_MESSAGES = ("COMMIT_EDITMSG", "MERGE_MSG", "SQUASH_MSG", "TAG_EDITMSG")
PLAIN_PAGE = re.compile(r"(?i)readme|changelog|changes|contributing|faq|hacking|history|install|news|todo|upgrading")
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


def for_editor(path: Path, language: str) -> Format | None:
    """By its name or, failing that, by the editor's language. To an editor, every unknown file is plain text."""
    if path.name in COMMIT_MESSAGES:
        return FORMATS["commit"]
    if path.suffix.lower() in BY_SUFFIX:
        return for_file(path)
    found = FORMATS.get(LANGUAGE_IDS.get(language.lower(), language.lower()), FORMATS["text"])
    return found if found != FORMATS["text"] or PLAIN_PAGE.fullmatch(path.name) else None


def for_commit_message(comment_mark: str) -> Format:
    return FORMATS["commit"]._replace(variant=comment_mark)


def is_page(path: Path) -> bool:
    return bool((found := for_file(path)) and not found.is_code)


def is_document(path: Path) -> bool:
    """One that is not read, or only as code."""
    return path.suffix.lower() in DOCUMENTS
