"""GPT-2, of any size, in torch: for GPUs, and for floating point on the CPU."""

from pathlib import Path
from typing import Any

import torch

from gptad_lint.model.backends.pytorch.devices import choose_hardware
from gptad_lint.model.backends.pytorch.network import TorchNetwork
from gptad_lint.model.backends.pytorch.threads import Threads
from gptad_lint.model.gpt2 import Gpt2Model
from gptad_lint.model.protocol import Gpt2, Hardware, Request
from gptad_lint.model.tokens import load_tokenizer

__all__ = ["accepts", "choose_hardware", "load"]
# The settings under which a GPT-2 checkpoint is the network of `networks/gpt2.py`.
STANDARD = {"activation_function": "gelu_new", "scale_attn_weights": True, "scale_attn_by_inverse_layer_idx": False,
            "tie_word_embeddings": True}  # fmt: skip


def accepts(folder: Path, config: dict[str, Any], request: Request) -> bool:
    return (
        config.get("model_type") == "gpt2"
        and all(config.get(key, value) == value for key, value in STANDARD.items())
        and all((folder / name).is_file() for name in ("model.safetensors", "tokenizer.json"))
    )


def load(folder: Path, config: dict[str, Any], hardware: Hardware, threads: int | None) -> Gpt2:
    own = Threads(hardware.device, threads)
    network = own.alone(lambda: TorchNetwork(folder, config, torch.device(hardware.device), hardware.precision))
    return Gpt2Model(network, load_tokenizer(folder), own.map)
