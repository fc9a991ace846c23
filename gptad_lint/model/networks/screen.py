"""The screen: a small transformer that reads a sentence in both directions and predicts a tag for each unit.

Its words come from GPT-2's embeddings. It has two opinions of each unit: one learned from errors that were planted,
and one from those that writers really made.
"""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gptad_lint.model.networks.linear import Integer

GPT2_WIDTH, TRAIT_WIDTH, WIDTH, HEADS, INNER, DEPTH = 768, 128, 384, 6, 1024, 8
DROPOUT = 0.1
Product = Callable[[int, int], nn.Module]  # a matrix product with a bias, from its numbers of inputs and outputs


def turned(x: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    """Rotary positions: attention sees only how far apart two units are."""
    left, right = x.split(WIDTH // HEADS // 2, -1)
    return torch.cat([left * cos - right * sin, right * cos + left * sin], -1).to(x.dtype)


class Layer(nn.Module):
    def __init__(self, product: Product) -> None:
        super().__init__()
        self.before_attention, self.before_inner = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.attention, self.mix = product(WIDTH, 3 * WIDTH), product(WIDTH, WIDTH)
        self.up, self.down = product(WIDTH, 2 * INNER), product(INNER, WIDTH)

    def forward(self, x: Tensor, cos: Tensor, sin: Tensor, mask: Tensor | None) -> Tensor:
        """`x` is (units, width), of sequences that are each as long as `cos`."""
        parts = self.attention(self.before_attention(x)).reshape(-1, cos.shape[0], 3 * HEADS, WIDTH // HEADS)
        placed, value = parts.transpose(1, 2).split([2 * HEADS, HEADS], 1)
        query, key = turned(placed, cos, sin).split(HEADS, 1)
        mixed = functional.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).reshape(-1, WIDTH)
        x = x + functional.dropout(self.mix(mixed), DROPOUT, self.training)
        gate, inner = self.up(self.before_inner(x)).split(INNER, 1)
        return x + functional.dropout(self.down(functional.silu(gate) * inner), DROPOUT, self.training)


class Screen(nn.Module):
    def __init__(self, traits: int, tags: int, product: Product, word_width: int = GPT2_WIDTH) -> None:
        super().__init__()
        self.traits = nn.Parameter(torch.zeros(traits, TRAIT_WIDTH))
        self.from_words, self.from_traits = product(2 * word_width, WIDTH), product(TRAIT_WIDTH, WIDTH)
        self.layers = nn.ModuleList(Layer(product) for _ in range(DEPTH))
        self.first_norm, self.last_norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.planted, self.real = product(WIDTH, tags), product(WIDTH, tags)

    @classmethod
    def of(cls, weights: dict[str, np.ndarray], device: torch.device) -> "Screen":
        """The shipped weights, with products in floating point."""
        screen = cls(len(weights["traits"]), len(weights["real.bias"]), Integer).eval()
        screen.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
        for name, module in list(screen.named_modules()):
            if isinstance(module, Integer):
                screen.set_submodule(name, module.floating(device))
        return screen.to(device)

    def states(self, words: Tensor, rows: Tensor, mask: Tensor | None = None) -> Tensor:
        """`words` is the embeddings of each unit's first and last token: (sequences, units, 2, width).

        `rows` is its rows of the table of traits.
        """
        half = WIDTH // HEADS // 2
        speeds = 1000 ** -(torch.arange(half, device=words.device) / half)
        angles = torch.arange(words.shape[1], device=words.device)[:, None] * speeds
        described = functional.embedding(rows, self.traits).sum(2).reshape(-1, TRAIT_WIDTH)
        x = self.from_words(words.flatten(2).flatten(0, 1)) + self.from_traits(described)
        x, cos, sin = functional.dropout(self.first_norm(x), DROPOUT, self.training), angles.cos(), angles.sin()
        for layer in self.layers:
            x = layer(x, cos, sin, mask)
        return self.last_norm(x)

    def logits(self, states: Tensor) -> Tensor:
        """(units, opinions, tags). What real errors teach is an amendment to the first opinion."""
        planted = self.planted(states)
        return torch.stack([planted, planted.detach() + self.real(states)], 1)

    def forward(self, words: Tensor, rows: Tensor) -> Tensor:
        return self.logits(self.states(words, rows)).softmax(2)
