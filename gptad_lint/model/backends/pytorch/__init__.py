"""GPT-2, of any size, on a forward pass of our own in torch."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gptad_lint.model.backends.pytorch.devices import choose_hardware
from gptad_lint.model.backends.pytorch.lanes import Lanes
from gptad_lint.model.backends.pytorch.predictions import Logits, Predictor
from gptad_lint.model.backends.pytorch.scorer import Scorer
from gptad_lint.model.backends.pytorch.tagger import Tagger
from gptad_lint.model.networks.gpt2 import GPT2
from gptad_lint.model.networks.linear import Linear
from gptad_lint.model.networks.screen import Screen
from gptad_lint.model.protocol import Gpt2, Hardware, Tree
from gptad_lint.model.tokens import load_tokenizer

__all__ = ["Scorer", "accepts", "choose_hardware", "load"]
# The settings under which a GPT-2 checkpoint is the network of `networks/gpt2.py`.
STANDARD = {"activation_function": "gelu_new", "scale_attn_weights": True, "scale_attn_by_inverse_layer_idx": False,
            "tie_word_embeddings": True}  # fmt: skip


class OwnGpt2(Predictor):
    def __init__(self, folder: Path, hardware: Hardware, lanes: Lanes) -> None:
        self.network = GPT2(folder, torch.device(hardware.device), hardware.precision)
        super().__init__(load_tokenizer(folder), self.network.wte, self.network.window, lanes)
        self.rows = 128 if hardware.device == "cpu" else 2048  # of logits at a time

    @cached_property
    def projection(self) -> tuple[Linear, Tensor]:
        return self.network.projection(slice(None))

    def logits(self, sequences: Sequence[Sequence[int]], top: int) -> list[Logits]:
        network, (project, centre), sizes = self.network, self.projection, [len(tokens) for tokens in sequences]
        final = network.final_states([Tree(tokens) for tokens in sequences])
        states = torch.cat([part for own in final[1:].split(sizes) for part in (final[:1], own[:-1])])
        totals, favourites = [], []
        for rows in states.split(self.rows):
            logits = project(functional.pad(rows, (0, 0, 0, -len(rows) % 32)))[: len(rows)]
            totals.append(torch.cat([few.logsumexp(1) for few in logits.split(self.rows // 16)]))
            favourites.append(logits.topk(top).indices)
        uncentred = torch.cat(totals) + states @ centre
        tokens = torch.tensor([token for each in sequences for token in each], device=network.device)
        parts = (each.split(sizes) for each in (states, network.wte[tokens], uncentred, torch.cat(favourites)))
        return [Logits(state @ embedded.T, total, best) for state, embedded, total, best in zip(*parts, strict=True)]

    def tagger(self, weights: dict[str, np.ndarray]) -> Tagger:
        return Tagger(self.network, Screen.of(weights))

    def scorer(self, shortlist: np.ndarray) -> Scorer:
        return Scorer(self.network, shortlist)


def accepts(folder: Path, config: dict[str, Any]) -> bool:
    return (
        config.get("model_type") == "gpt2"
        and all(config.get(key, value) == value for key, value in STANDARD.items())
        and all((folder / name).is_file() for name in ("model.safetensors", "tokenizer.json"))
    )


def load(folder: Path, config: dict[str, Any], hardware: Hardware, threads: int | None) -> Gpt2:
    lanes = Lanes(hardware.device, threads)
    return lanes.alone(lambda: OwnGpt2(folder, hardware, lanes))
