"""GPT-2's blocks in 8 bits. Each is made from the downloaded file on first use, and kept in the user's cache folder."""

import contextlib
import json
import shutil
import time
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path
from safetensors.numpy import save

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.files import digest, write_atomically
from gptad_lint.model import weights

Arrays = dict[str, np.ndarray]
PRODUCTS = ("attn.c_attn", "attn.c_proj", "mlp.c_fc", "mlp.c_proj")
NORMS = ("ln_1.weight", "ln_1.bias", "ln_2.weight", "ln_2.bias")
VOCABULARY = "wte"  # the product that gives logits
COLUMNS_AT_ONCE = 4096  # of that, since all in fp64 would take a gigabyte
SAMPLED_COLUMNS = 16  # one in so many shows how large its channels are
STALE = 30 * 86400  # seconds; what another release made more recently may still be in use
DTYPES = {"F32": "<f4", "I8": "i1"}


def mapped(file: Path) -> np.ndarray:
    return np.asarray(np.memmap(file, mode="r"))


def tensors(data: np.ndarray) -> Arrays:
    """Views of a safetensors file's bytes. Its own reader would copy all 150 MB of embeddings to get at a few."""
    first = 8 + int.from_bytes(data[:8].tobytes(), "little")
    header = json.loads(data[8:first].tobytes())
    header.pop("__metadata__", None)
    return {
        name: np.ndarray(each["shape"], DTYPES[each["dtype"]], data, first + each["data_offsets"][0])
        for name, each in header.items()
    }


def in_signed_bytes(weight: np.ndarray) -> Arrays:
    """Each column has its own step.

    x86 without VNNI adds the products of rows 0 and 1, of rows 2 and 3, and so on, in 16 bits. So the step is wide
    enough that no such pair of levels sums past 128, which times 255 still fits. That widens it by about a quarter.
    Unsigned weights would need no such care, but their products take a quarter longer, and twice as long with VNNI.
    """
    largest = np.maximum(np.abs(weight).max(0), np.abs(weight[::2] + weight[1::2]).max(0))
    step = largest.clip(1e-12) / 127
    levels = np.round(weight / step)
    column_sums = levels.sum(0) * step
    return {
        "levels": levels.astype(np.int8),
        "step": step.astype(np.float32),
        "column_sums": column_sums.astype(np.float32),
    }


def stretch_for(weight: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """GPT-2 has a few huge channels, which would leave no bits for the rest. The weights take a share of their size."""
    return np.sqrt(spread / np.sqrt(np.einsum("io,io->i", weight, weight)))


def stretched(weight: np.ndarray, bias: np.ndarray, mean: np.ndarray, stretch: np.ndarray) -> Arrays:
    floats = {"shrink": 1 / stretch, "shift": -mean / stretch, "bias": bias + np.einsum("i,io->o", mean, weight)}
    return in_signed_bytes(weight * stretch[:, None]) | {name: each.astype(np.float32) for name, each in floats.items()}


def quantise(weight: np.ndarray, bias: np.ndarray, mean: np.ndarray, spread: np.ndarray) -> Arrays:
    """`mean` and `spread` describe each input channel on ordinary text. In fp64, all machines round alike."""
    weight = weight.astype(np.float64)
    return stretched(weight, bias, mean, stretch_for(weight, spread))


def checksum(name: str, data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, zlib.crc32(name.encode())).to_bytes(4)


class Converted:
    def __init__(self, checkpoint: Path, calibration: Path) -> None:
        self.checkpoint, self.calibration = checkpoint, weights.read_arrays(calibration)
        version = digest(calibration.read_bytes(), Path(__file__).read_bytes()).hex()
        self.folder = user_cache_path("gptad-lint", appauthor=False) / "gpt2" / version

    def make(self, index: int) -> Arrays:
        checkpoint = tensors(mapped(self.checkpoint))  # mapped each time, so that its pages leave memory again
        arrays = {name: checkpoint[f"h.{index}.{name}"].copy() for name in NORMS}
        for product in PRODUCTS:
            name = f"h.{index}.{product}"
            mean, spread = self.calibration[name].astype(np.float64)
            parts = quantise(checkpoint[f"{name}.weight"], checkpoint[f"{name}.bias"], mean, spread)
            arrays |= {f"{product}.{part}": array for part, array in parts.items()}
        return arrays | {"start": self.calibration[f"h.{index}.start"]}

    def make_vocabulary(self) -> Arrays:
        table = tensors(mapped(self.checkpoint))[f"{VOCABULARY}.weight"].T
        mean, spread = self.calibration[VOCABULARY].astype(np.float64)
        stretch = stretch_for(table[:, ::SAMPLED_COLUMNS].astype(np.float64), spread)
        pieces = np.array_split(table, table.shape[1] // COLUMNS_AT_ONCE, axis=1)
        parts = [stretched(each.astype(np.float64), np.zeros(each.shape[1]), mean, stretch) for each in pieces]
        by_column = ("levels", "step", "column_sums", "bias")
        return parts[0] | {name: np.ascontiguousarray(np.hstack([part[name] for part in parts])) for name in by_column}

    def kept(self, name: str) -> Arrays | None:
        """A file ends with a checksum. A damaged one is let go, since Windows cannot replace a file that is mapped."""
        with contextlib.suppress(OSError, ValueError):  # the second is for an empty file
            data = mapped(self.folder / f"{name}.bin")
            if len(data) > 4 and data[-4:].tobytes() == checksum(name, data[:-4].data):
                return tensors(data)
        return None

    def block(self, index: int) -> Arrays:
        return self.kept_or_made(str(index), lambda: self.make(index))

    def vocabulary(self) -> Arrays:
        return self.kept_or_made(VOCABULARY, self.make_vocabulary)

    def kept_or_made(self, name: str, make: Callable[[], Arrays]) -> Arrays:
        """Two runs at once write the same bytes, and one that cannot write goes on."""
        if kept := self.kept(name):
            return kept
        data = save(arrays := make())
        with contextlib.suppress(OSError, UncheckableError):
            self.folder.parents[1].mkdir(mode=0o700, parents=True, exist_ok=True)  # results may be kept here too
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self.folder / f"{name}.bin", data + checksum(name, data))
            for other in self.folder.parent.iterdir():
                if time.time() - other.stat().st_mtime > STALE:
                    shutil.rmtree(other)
        return arrays
