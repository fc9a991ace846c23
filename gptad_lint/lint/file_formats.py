"""Which format a file has: by its name, or by the table `[formats]` of its settings."""

import contextlib
from pathlib import Path

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.files import decode, read_document
from gptad_lint.project.settings import Settings
from gptad_lint.project.workspace import Workspace
from gptad_lint.prose import formats

LARGEST_SEARCHED = (
    50_000_000  # bytes of JSON. An API description that is past the limit for files must not pass unseen.
)


def under(settings: Settings, path: Path) -> Path:
    """A name that says the file's format. Of two patterns that match, the later counts."""
    for given in settings.formats:
        if given.suffix not in formats.BY_SUFFIX:
            raise given.key.fault(
                f'there is no format with the suffix "{given.suffix}"; write one such as "md" or "rst"'
            )
    suffix = next((given.suffix for given in reversed(settings.formats) if given.files.match(path)), None)
    return path.with_name(f"page{suffix}") if suffix else path


def as_named(workspace: Workspace, path: Path) -> Path:
    return under(workspace.settings(path.parent), path)


def is_page(settings: Settings, path: Path) -> bool:
    return formats.is_page(under(settings, path))


def is_other_json(path: Path) -> bool:
    """Most JSON is data or settings, and is passed over like any file of no known format."""
    with contextlib.suppress(UncheckableError):
        return not formats.SCHEMA_MARK.search(decode(read_document(path, LARGEST_SEARCHED)).text)
    return True
