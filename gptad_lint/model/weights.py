"""Our own weights files. Each records what it was trained with, and is refused by code that means something else."""

from collections.abc import Mapping
from itertools import zip_longest
from pathlib import Path

import msgspec
import numpy as np
from safetensors import safe_open
from safetensors.numpy import save

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import write_atomically
from gptad_lint.core.profile import DEFAULT_MODEL

KEY = "trained-with"


class TrainedWith(msgspec.Struct, frozen=True):
    inputs: tuple[str, ...] = ()  # the names of the numbers that the network reads, in order
    tags: tuple[str, ...] = ()
    revision: str | None = DEFAULT_MODEL.revision  # of GPT-2


def write(file: Path, arrays: Mapping[str, np.ndarray], trained_with: TrainedWith) -> None:
    contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    write_atomically(file, save(contiguous, {KEY: msgspec.json.encode(trained_with).decode()}))


def difference(found: TrainedWith, expected: TrainedWith) -> str:
    pairs = [
        ("GPT-2 revision", found.revision, expected.revision),
        *(("input", *pair) for pair in zip_longest(found.inputs, expected.inputs)),
        *(("tag", *pair) for pair in zip_longest(found.tags, expected.tags)),
    ]
    return next((f"the {kind} {old}, where this code has {new}" for kind, old, new in pairs if old != new), "")


def read(file: Path, expected: TrainedWith) -> dict[str, np.ndarray]:
    with safe_open(file, "numpy") as stored:
        if not (record := (stored.metadata() or {}).get(KEY)):
            raise LintError(f"{file} does not say what it was trained with; reinstall, or train again")
        if problem := difference(msgspec.json.decode(record, type=TrainedWith), expected):
            raise LintError(f"{file} was trained with {problem}; reinstall, or train again")
        return {name: stored.get_tensor(name) for name in stored.keys()}  # noqa: SIM118
