"""Low-rank adapters (LoRA): all of the encoder that learns, but for its head."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gptad_lint.model.networks.encoder import Encoder

MOST_LEVEL = 127  # of a signed byte


class Adapted(nn.Module):
    """A frozen product, plus one of low rank that starts at nothing."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = nn.Buffer(frozen.weight.detach(), persistent=False)
        self.down = nn.Linear(frozen.in_features, rank, bias=False)
        self.up = nn.Linear(rank, frozen.out_features, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, x: Tensor) -> Tensor:
        x = x.to(self.frozen.dtype)
        return functional.linear(x, self.frozen) + self.up(self.down(x))


def add_to(encoder: Encoder, rank: int, frozen_layers: int, dtype: torch.dtype) -> dict[str, Adapted]:
    """By the names of their products. The frozen weights are left in `dtype`."""
    added = {}
    for name, product in encoder.products().items():
        product.to(dtype)
        if int(name.split(".")[1]) >= frozen_layers:
            added[name] = Adapted(product, rank)
            encoder.body.set_submodule(name, added[name])
    return added


def in_8_bits(adapters: dict[str, Adapted]) -> dict[str, np.ndarray]:
    """A product changes by `(up * steps) @ down`, so each of the adapter's directions has a step of its own."""
    arrays = {}
    for name, adapter in adapters.items():
        down, up = adapter.down.weight.detach().cpu(), adapter.up.weight.detach().cpu()
        down_steps, up_steps = (each.abs().amax(1).clamp(min=1e-12) / MOST_LEVEL for each in (down, up.T))
        arrays[f"{name}.down"] = (down / down_steps[:, None]).round().to(torch.int8).numpy()
        arrays[f"{name}.up"] = (up / up_steps).round().to(torch.int8).numpy()
        arrays[f"{name}.steps"] = (down_steps * up_steps).numpy()
    return arrays


def take_over(adapters: dict[str, Adapted], arrays: dict[str, np.ndarray]) -> None:
    """From what `in_8_bits` made. Only the product of two steps is stored, so each side gets its root."""
    for name, adapter in adapters.items():
        down, up, steps = (torch.from_numpy(arrays[f"{name}.{part}"]) for part in ("down", "up", "steps"))
        adapter.down.weight.copy_(down * steps.sqrt()[:, None])
        adapter.up.weight.copy_(up * steps.sqrt())
