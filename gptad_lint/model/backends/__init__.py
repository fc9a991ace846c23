"""The table of numeric back ends. The first that accepts a model runs it."""

import importlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gptad_lint.core.errors import LintError
from gptad_lint.model.protocol import Backend, Hardware, Model, Request

BACKENDS = (
    "pytorch",
    "causal",
)


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except LintError:
        raise
    except Exception as error:  # tokenizers and safetensors raise nothing narrower for a damaged file
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        raise LintError(f"cannot load the model in {folder}: {reason}") from error


def find(folder: Path) -> tuple[Backend, dict[str, Any]]:
    with reading(folder):
        config = json.loads((folder / "config.json").read_bytes())
        modules = (importlib.import_module(f"{__name__}.{name}") for name in BACKENDS)
        return next(module for module in modules if module.accepts(folder, config)), config


def choose_hardware(folder: Path, request: Request, allows_int8: bool) -> Hardware:
    return find(folder)[0].choose_hardware(request, allows_int8)


def load(folder: Path, hardware: Hardware, threads: int | None = None) -> Model:
    backend, config = find(folder)
    with reading(folder):
        return backend.load(folder, config, hardware, threads)
