"""What is needed to load a model through transformers."""

from collections.abc import Iterator
from contextlib import contextmanager

import transformers


@contextmanager
def hushed() -> Iterator[None]:
    """transformers has only process-wide switches for its messages and its progress bars."""
    switches = transformers.logging
    verbosity, bars = switches.get_verbosity(), switches.is_progress_bar_enabled()
    switches.set_verbosity_error()
    switches.disable_progress_bar()
    try:
        yield
    finally:
        switches.set_verbosity(verbosity)
        if bars:
            switches.enable_progress_bar()
