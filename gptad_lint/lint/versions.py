"""What cached results depend on: our code and weights themselves, and our libraries' versions.

A version number would not do, since pre-commit can install two revisions that bear the same one. Every run works this
out, so it uses `os`, whose listings say what each entry is with no further call.
"""

import importlib.util
import os
from collections.abc import Iterator

from gptad_lint.core.files import PACKAGE, digest

# Each library's name as it is imported, and as it is installed.
DETECTING = {name: name for name in ("onnxruntime", "torch", "tokenizers", "transformers", "rapidfuzz")}
PARSING = {
    "markdown_it": "markdown_it",
    "docutils": "docutils",
    "bs4": "beautifulsoup4",
    "tree_sitter": "tree_sitter",
    "pygments": "pygments",
    "yaml": "pyyaml",
}
TELLING = 500_000  # bytes. Only trained data is larger, and training again changes all of the weights.


def installed(libraries: dict[str, str]) -> list[str]:
    """Read from the names of installed folders, since importlib.metadata would double a cached run's time."""
    specs = filter(None, map(importlib.util.find_spec, libraries))
    folders = {os.path.dirname(os.path.dirname(spec.origin)) for spec in specs if spec.origin}
    names = (name for folder in folders for name in os.listdir(folder) if name.endswith(".dist-info"))
    return sorted(name for name in names if name.lower().startswith(tuple(libraries.values())))


def contents(folder: str) -> Iterator[bytes]:
    """Of each file in that folder or below it, in a fixed order."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.is_file():
            with open(entry, "rb", buffering=0) as file:
                yield digest(entry.stat().st_size, file.read(TELLING))
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from contents(entry.path)


def of_packages(*names: str) -> bytes:
    return digest(*(content for name in names for content in contents(os.path.join(PACKAGE, name))))


def of_detecting() -> bytes:
    return digest(installed(DETECTING), of_packages("core", "detectors", "model", "data"))


def of_parsing() -> bytes:
    return digest(installed(PARSING), of_packages("prose", "project", "checks", "lint"))
