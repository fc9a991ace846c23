"""An ensemble of small networks over edit features. The prefilter and the reranker are each one."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
import numpy as np

from gptad_lint.core.errors import LintError
from gptad_lint.detectors.repair.feature_table import FeatureTable
from gptad_lint.model import weights

Array = TypeVar("Array", bound=Any)  # numpy's in use, and torch's in training
MOST_DEVIATIONS = 6.0  # an input further from its mean than this is clipped, so that an odd sentence stays in range
LARGEST_LOGIT = 30  # past this, `exp` could overflow, and the probability is 0 or 1 anyway


class EnsembleConfig(msgspec.Struct, frozen=True):
    inputs: tuple[str, ...]  # the names of the features that it reads, in order


def sigmoid(x: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-x.clip(-LARGEST_LOGIT, LARGEST_LOGIT)))


def forward(x: Array, layers: Sequence[tuple[Array, Array]], silu: Callable[[Array], Array]) -> Array:
    """Each member's logits: (members, edits). A weight is (members, in, out), and a bias is (members, 1, out)."""
    *hidden, (last_weight, last_bias) = layers
    for weight, bias in hidden:
        x = silu(x @ weight + bias)
    return (x @ last_weight + last_bias)[..., 0]


def standardised(rows: np.ndarray, mean: np.ndarray, spread: np.ndarray) -> np.ndarray:
    return ((rows - mean) / spread).clip(-MOST_DEVIATIONS, MOST_DEVIATIONS)


class Ensemble(NamedTuple):
    """The members' logits are averaged. Unlike trees, they have no steps, so rounding moves a score only a little."""

    inputs: tuple[str, ...]
    mean: np.ndarray
    spread: np.ndarray
    layers: list[tuple[np.ndarray, np.ndarray]]

    @classmethod
    def load(cls, file: Path, features: Collection[str]) -> "Ensemble":
        """The code may have more features than it was trained with, and in another order."""
        stored, config = weights.read(file, EnsembleConfig)
        if missing := [name for name in config.inputs if name not in features]:
            raise LintError(f"{file} reads the feature {missing[0]}, which this code lacks; reinstall, or train again")
        depth = sum(name.startswith("w") for name in stored)
        layers = [(stored[f"w{number}"], stored[f"b{number}"]) for number in range(1, depth + 1)]
        return cls(config.inputs, stored["mean"], stored["spread"], layers)

    def save(self, file: Path, training: object) -> None:
        arrays = {"mean": self.mean, "spread": self.spread}
        for number, (weight, bias) in enumerate(self.layers, 1):
            arrays |= {f"w{number}": weight, f"b{number}": bias}
        in_fp32 = {name: array.astype(np.float32) for name, array in arrays.items()}
        weights.write(file, in_fp32, EnsembleConfig(self.inputs), training)

    def logits(self, features: FeatureTable) -> np.ndarray:
        x = standardised(features.columns(self.inputs), self.mean, self.spread)
        return forward(x, self.layers, lambda x: x * sigmoid(x)).mean(0)
