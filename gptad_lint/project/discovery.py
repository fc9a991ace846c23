"""From the paths on the command line to the files to check."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from gptad_lint.files import display
from gptad_lint.findings import Problem
from gptad_lint.project.settings import Patterns, git_root, settings_for

SYNTAXES = {".md": "markdown", ".markdown": "markdown", ".mdx": "mdx", ".rst": "rst", ".rest": "rst", ".txt": "text"}
# Someone who names one of these expects it to be checked, so passing over it is a failure.
OTHER_DOCUMENTS = frozenset(
    " .adoc .asciidoc .doc .docx .htm .html .ipynb .odt .org .pdf .qmd .rmd .rtf .tex".split(" ")
)
NOT_PROSE = re.compile(
    r"(?:.*[-_.])?(?:requirements|constraints)(?:[-_.].*)?\.txt"
    r"|(?:cmakelists|cmakecache|robots|runtime|sources|top_level|entry_points|spelling_wordlist|conanfile)\.txt"
    r"|(?:licen[sc]e|copying|notice|unlicense)(?:[-_.].*\.txt|\.txt)?",
    re.IGNORECASE,
)
NEVER_WALKED = frozenset({".git", ".hg", ".svn", ".tox", ".nox", "node_modules", "site-packages", ".pytest_cache"})


@dataclass
class Discovered:
    files: list[Path] = field(default_factory=list)
    unchecked: list[Problem] = field(default_factory=list)
    skipped: list[Problem] = field(default_factory=list)


def absolute(name: str) -> Path:
    return Path(os.path.abspath(name))


def syntax(path: Path) -> str | None:
    suffix = path.suffix.lower()
    if NOT_PROSE.fullmatch(path.name) or (suffix == ".txt" and path.parent.name == "requirements"):
        return None
    return SYNTAXES.get(suffix)


def ignore_file(folder: Path, name: str = ".gitignore") -> list[Patterns]:
    if not (folder / name).is_file():
        return []
    # Git passes over a pattern that ends in a backslash or is a lone "!". pathspec would raise.
    text = (folder / name).read_text("utf-8-sig", "surrogateescape")  # git knows no other encoding
    lines = [line for line in text.splitlines() if not re.search(r"\\$|^!?\s*$|^#", line)]
    return [Patterns(folder, lines)]


def is_ignored(path: Path, is_folder: bool, ignores: list[Patterns]) -> bool:
    verdicts = (patterns.verdict(path, is_folder) for patterns in reversed(ignores))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def walk(top: Path, problems: list[Problem], wanted: Callable[[Path], object] = bool) -> Iterator[Path]:
    """Files in a fixed order. Like git, this follows no symlink to a folder."""
    inherited: list[Patterns] = []
    if root := git_root(top) or (Path.cwd() if top.is_relative_to(Path.cwd()) else None):
        inherited = ignore_file(root, ".git/info/exclude")
        inherited += [
            each for folder in reversed(top.parents) if folder.is_relative_to(root) for each in ignore_file(folder)
        ]
    # A folder that is asked for by name is wanted, even if git ignores it.
    pending = [(top, [] if is_ignored(top, True, inherited) else inherited)]
    while pending:
        folder, ignores = pending.pop()
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            problems.append(Problem(display(folder), error.strerror or str(error)))
            continue
        ignores = ignores + ignore_file(folder)
        for entry in entries:
            path, is_folder = Path(entry.path), entry.is_dir(follow_symlinks=False)
            if not (is_folder or wanted(path)) or is_ignored(path, is_folder, ignores):
                continue
            if not is_folder:
                yield path
            elif entry.name not in NEVER_WALKED and not os.path.exists(path / "pyvenv.cfg"):
                pending.append((path, ignores))


def excluder(extra_excludes: list[str]) -> Callable[[Path], bool]:
    extra = Patterns(Path.cwd(), extra_excludes)
    return lambda path: bool(extra.verdict(path)) or settings_for(path.parent).excludes(path)


def discover(names: list[str], extra_excludes: list[str]) -> Discovered:
    found = Discovered()
    is_excluded = excluder(extra_excludes)
    candidates: list[Path] = []
    for name in names:
        path = absolute(name)
        if os.path.isdir(path):
            settings_for(path)  # a fault in the settings is reported even if there is nothing to check
            candidates += [each for each in walk(path, found.unchecked, syntax) if not is_excluded(each)]
        elif not os.path.lexists(path):
            found.unchecked.append(Problem(display(path), "no such file or folder"))
        elif is_excluded(path):
            found.skipped.append(Problem(display(path), "excluded"))
        elif syntax(path):
            candidates.append(path)
        elif path.suffix.lower() in OTHER_DOCUMENTS and not NOT_PROSE.fullmatch(path.name):
            found.unchecked.append(Problem(display(path), f"not a format that can be read ({', '.join(SYNTAXES)})"))
        else:
            found.skipped.append(Problem(display(path), "not prose"))
    unique: dict[str, Path] = {}
    for path in sorted(candidates, key=lambda each: (os.path.islink(each), each)):
        unique.setdefault(os.path.realpath(path), path)
    found.files = sorted(unique.values())
    return found
