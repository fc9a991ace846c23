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

GPT2_WIDTH, TRAIT_WIDTH, WIDTH, HEADS, INNER, DEPTH = 768, 128, 256, 4, 512, 8
Product = Callable[[int, int], nn.Module]  # a matrix product with a bias, from its numbers of inputs and outputs


def turned(x: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    """Rotary positions: attention sees only how far apart two units are."""
    left, right = x.split(WIDTH // HEADS // 2, -1)
    return torch.cat([left * cos - right * sin, right * cos + left * sin], -1).to(x.dtype)


class Glance(nn.Module):
    """Normalises, and mixes into each unit a little of its two neighbours."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.before, self.after = (nn.Parameter(0.3 * torch.randn(WIDTH)) for _ in range(2))

    def forward(self, x: Tensor, joined: Tensor) -> Tensor:
        """`joined` is 0 for the first unit of a sentence, and else 1."""
        x = self.norm(x)
        return x + self.before * x.roll(1, 0) * joined + self.after * (x * joined).roll(-1, 0)


class Layer(nn.Module):
    def __init__(self, product: Product) -> None:
        super().__init__()
        self.before_attention, self.before_inner = Glance(), nn.LayerNorm(WIDTH)
        self.attention, self.mix = product(WIDTH, 3 * WIDTH), product(WIDTH, WIDTH)
        self.up, self.down = product(WIDTH, 2 * INNER), product(INNER, WIDTH)

    def forward(self, x: Tensor, cos: Tensor, sin: Tensor, mask: Tensor | None, joined: Tensor) -> Tensor:
        """`x` is (units, width), of sequences that are each as long as `cos`."""
        parts = self.attention(self.before_attention(x, joined)).reshape(-1, cos.shape[0], 3 * HEADS, WIDTH // HEADS)
        placed, value = parts.transpose(1, 2).split([2 * HEADS, HEADS], 1)
        query, key = turned(placed, cos, sin).split(HEADS, 1)
        scores = query @ key.transpose(2, 3) * (WIDTH // HEADS) ** -0.5  # on a CPU, torch's own kernel learns slower
        scores = scores if mask is None else torch.where(mask, scores, -1e4)
        mixed = (scores.softmax(-1) @ value).transpose(1, 2).reshape(-1, WIDTH)
        x = x + self.mix(mixed)
        gate, inner = self.up(self.before_inner(x)).split(INNER, 1)
        return x + self.down(functional.silu(gate) * inner)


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

    def states(self, words: Tensor, rows: Tensor, sentences: Tensor | None = None) -> Tensor:
        """`words` is the embeddings of each unit's first and last token: (sequences, units, 2, width).

        `rows` is its rows of the table of traits. `sentences` has a number for each unit, and units see only those with
        the same number, so a sequence may hold several sentences, or padding.
        """
        half = WIDTH // HEADS // 2
        speeds = 1000 ** -(torch.arange(half, device=words.device) / half)
        angles = torch.arange(words.shape[1], device=words.device)[:, None] * speeds
        described = functional.embedding(rows, self.traits).sum(2).reshape(-1, TRAIT_WIDTH)
        x = self.from_words(words.flatten(2).flatten(0, 1)) + self.from_traits(described)
        x, cos, sin = self.first_norm(x.float()), angles.cos(), angles.sin()
        joined = (torch.arange(words.shape[1], device=words.device) > 0).expand(words.shape[0], -1)
        mask = None
        if sentences is not None:
            mask = sentences[:, None, None] == sentences[:, None, :, None]
            joined = joined & (sentences == sentences.roll(1, 1))
        joined = joined.reshape(-1, 1).float()
        for layer in self.layers:
            x = layer(x, cos, sin, mask, joined)
        return self.last_norm(x)

    def logits(self, states: Tensor) -> Tensor:
        """(units, opinions, tags). What real errors teach is an amendment to the first opinion."""
        planted = self.planted(states)
        return torch.stack([planted, planted + self.real(states)], 1)

    def forward(self, words: Tensor, rows: Tensor) -> Tensor:
        return self.logits(self.states(words, rows)).softmax(2)
