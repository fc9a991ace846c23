"""The pinned GPT-2 in int8 on the CPU, through ONNX Runtime. It needs no torch, and every CPU takes the same path."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from gptad_lint.model import integrity, machine
from gptad_lint.model.backends.onnx.network import OnnxNetwork
from gptad_lint.model.gpt2 import Gpt2Model
from gptad_lint.model.lanes import in_lanes
from gptad_lint.model.protocol import Gpt2, Hardware, Request
from gptad_lint.model.tokens import load_tokenizer


def accepts(folder: Path, config: dict[str, Any], request: Request) -> bool:
    is_asked = request.device == "cpu" and request.precision in ("auto", "int8")
    return is_asked and (folder / "tokenizer.json").is_file() and integrity.is_sound(folder / integrity.WEIGHTS)


def choose_hardware(request: Request) -> Hardware:
    return Hardware("cpu", "int8")


def load(folder: Path, config: dict[str, Any], hardware: Hardware, threads: int | None) -> Gpt2:
    """Each lane runs its graphs on one thread, so the number of threads cannot change a result."""
    lanes = threads or machine.cores()
    pool = ThreadPoolExecutor(lanes, "gptad-lint")
    return Gpt2Model(OnnxNetwork(folder), load_tokenizer(folder), partial(in_lanes, pool, lanes))
