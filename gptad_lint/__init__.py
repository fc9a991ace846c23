"""Proofread a project's docs. `Session` is the way in."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gptad_lint.core.errors import LintError, UncheckableError
    from gptad_lint.core.findings import Finding, Outcome
    from gptad_lint.core.progress import Progress
    from gptad_lint.lint.session import Session

__all__ = ["Finding", "LintError", "Outcome", "Progress", "Session", "UncheckableError"]
__version__ = "0.3.0"


def __getattr__(name: str) -> object:
    """The names are imported on first use, so that `--help` stays quick."""
    homes = {
        "Finding": "core.findings",
        "LintError": "core.errors",
        "Outcome": "core.findings",
        "Progress": "core.progress",
        "Session": "lint.session",
        "UncheckableError": "core.errors",
    }
    if name not in homes:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{homes[name]}"), name)
