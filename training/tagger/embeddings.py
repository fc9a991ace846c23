"""GPT-2's embeddings, narrowed for training. Quantizing folds the narrowing into the tagger's first product."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from gptad_lint.model.backends.onnx.convert import mapped, tensors


class Embeddings(NamedTuple):
    """`narrow` is `(GPT-2's embeddings - centre) @ directions`."""

    narrow: np.ndarray
    centre: np.ndarray
    directions: np.ndarray


def of_gpt2(folder: Path) -> np.ndarray:
    return tensors(mapped(folder / "model.safetensors"))["wte.weight"]


def narrowed(embeddings: np.ndarray, width: int) -> Embeddings:
    """The principal components, scaled to vary more alike, which makes the faint ones easier to learn from."""
    centre = embeddings.mean(0)
    variances, directions = np.linalg.eigh(np.cov(embeddings.T))
    scaled = directions / variances**0.25 / variances[-width:].mean() ** 0.25
    kept = scaled[:, -width:].astype(np.float32)
    return Embeddings((embeddings - centre) @ kept, centre, kept)
