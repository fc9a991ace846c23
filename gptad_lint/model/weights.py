"""Our own weights files. Each describes itself: how to build its network, and how it was trained."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
import numpy as np
from safetensors import safe_open
from safetensors.numpy import save

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import write_atomically
from gptad_lint.core.profile import DEFAULT_MODEL

Config = TypeVar("Config")
KEY = "description"  # in the file's metadata
TAGGER_GRAPH = "tagger.onnx"  # beside its weights, since it has their shape


class Description(msgspec.Struct, Generic[Config]):
    gpt2_revision: str | None
    config: Config  # what the network is built from
    training: Any = None  # the config of the training run, for people to read


class TaggerShape(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`training/config.toml` explains these."""

    width: int
    heads: int
    inner: int
    depth: int
    feature_width: int


class TaggerWeights(NamedTuple):
    arrays: dict[str, np.ndarray]
    shape: TaggerShape
    graph: Path  # for ONNX Runtime


def write(file: Path, arrays: Mapping[str, np.ndarray], config: object = None, training: object = None) -> None:
    contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    description = msgspec.json.encode(Description(DEFAULT_MODEL.revision, config, training)).decode()
    write_atomically(file, save(contiguous, {KEY: description}))


def describe(file: Path, config_type: Any = Any) -> Description[Any]:
    with safe_open(file, "numpy") as stored:
        record = (stored.metadata() or {}).get(KEY, "")
    try:
        description = msgspec.json.decode(record, type=Description[config_type])
    except msgspec.DecodeError as error:
        raise LintError(
            f"{file} does not describe itself as this code needs ({error}); reinstall, or train again"
        ) from error
    if description.gpt2_revision != DEFAULT_MODEL.revision:
        raise LintError(
            f"{file} was trained with the GPT-2 revision {description.gpt2_revision}; reinstall, or train again"
        )
    return description


def read(file: Path, config_type: type[Config]) -> tuple[dict[str, np.ndarray], Config]:
    config = describe(file, config_type).config
    with safe_open(file, "numpy") as stored:
        return {name: stored.get_tensor(name) for name in stored.keys()}, config  # noqa: SIM118


def read_arrays(file: Path) -> dict[str, np.ndarray]:
    """Of a table, which needs no config."""
    arrays, _ = read(file, type(None))
    return arrays
