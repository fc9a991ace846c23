"""The tagger: a small transformer that reads a sentence in both directions and predicts a tag for each unit.

Its words come from GPT-2's embeddings. It has two heads: one learns from synthetic errors, and one from real ones.
"""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

from gptad_lint.model.networks.linear import FixedRange, Quantised, RangeByRow
from gptad_lint.model.weights import TaggerShape, TaggerWeights

GPT2_WIDTH = 768
ROTARY_BASE = 1000  # a tenth of the usual, since a sentence has at most 96 units
MASKED = -1e4  # a score that softmax turns to nothing, and that bf16 can hold
NEIGHBOUR_SPREAD = 0.3  # at the start of training, so that a unit is mostly itself
# The products that read a layer norm's output, whose range is much the same for every unit. In GPT-2 it is not.
AFTER_A_NORM = (".attention", ".up", "synthetic", "real")
Product = Callable[[int, int], nn.Module]  # a matrix product with a bias, from its numbers of inputs and outputs


def rotated(x: Tensor, cos: Tensor, sin: Tensor, half: int) -> Tensor:
    """Rotary positions: attention sees only how far apart two units are."""
    left, right = x.split(half, -1)
    return torch.cat([left * cos - right * sin, right * cos + left * sin], -1).to(x.dtype)


class NeighbourMix(nn.Module):
    """Layer norm, and then a convolution of width 3 in each channel."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.before, self.after = (nn.Parameter(NEIGHBOUR_SPREAD * torch.randn(width)) for _ in range(2))

    def forward(self, x: Tensor, joined: Tensor) -> Tensor:
        """`joined` is 0 for the first unit of a sentence, and else 1."""
        x = self.norm(x)
        return x + self.before * x.roll(1, 0) * joined + self.after * (x * joined).roll(-1, 0)


class Layer(nn.Module):
    def __init__(self, shape: TaggerShape, product: Product) -> None:
        super().__init__()
        self.shape, width = shape, shape.width
        self.before_attention, self.before_inner = NeighbourMix(width), nn.LayerNorm(width)
        self.attention, self.mix = product(width, 3 * width), product(width, width)
        self.up, self.down = product(width, 2 * shape.inner), product(shape.inner, width)

    def forward(self, x: Tensor, cos: Tensor, sin: Tensor, mask: Tensor | None, joined: Tensor) -> Tensor:
        """`x` is (units, width), of sequences that are each as long as `cos`."""
        heads, head_width = self.shape.heads, self.shape.width // self.shape.heads
        parts = self.attention(self.before_attention(x, joined)).reshape(-1, cos.shape[0], 3 * heads, head_width)
        query_and_key, value = parts.transpose(1, 2).split([2 * heads, heads], 1)
        query, key = rotated(query_and_key, cos, sin, head_width // 2).split(heads, 1)
        scores = query @ key.transpose(2, 3) * head_width**-0.5  # on a CPU, torch's own kernel learns slower
        scores = scores if mask is None else torch.where(mask, scores, MASKED)
        mixed = (scores.softmax(-1) @ value).transpose(1, 2).reshape(-1, self.shape.width)
        x = x + self.mix(mixed)
        gate, inner = self.up(self.before_inner(x)).split(self.shape.inner, 1)
        return x + self.down(functional.silu(gate) * inner)


class Tagger(nn.Module):
    def __init__(
        self, shape: TaggerShape, feature_rows: int, tags: int, product: Product, word_width: int = GPT2_WIDTH
    ) -> None:
        super().__init__()
        self.shape, width = shape, shape.width
        self.token_features = nn.Parameter(torch.zeros(feature_rows, shape.feature_width))
        self.from_words, self.from_features = product(2 * word_width, width), product(shape.feature_width, width)
        self.layers = nn.ModuleList(Layer(shape, product) for _ in range(shape.depth))
        self.first_norm, self.last_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.synthetic, self.real = product(width, tags), product(width, tags)

    @classmethod
    def quantised(cls, shape: TaggerShape, feature_rows: int, tags: int) -> "Tagger":
        tagger = cls(shape, feature_rows, tags, RangeByRow).eval()
        for name, module in list(tagger.named_modules()):
            if isinstance(module, RangeByRow) and name.endswith(AFTER_A_NORM):
                tagger.set_submodule(name, FixedRange(*module.levels.shape))
        return tagger

    @classmethod
    def of(cls, weights: TaggerWeights, device: torch.device) -> "Tagger":
        """Stored weights, with products in floating point."""
        arrays = weights.arrays
        tagger = cls.quantised(weights.shape, len(arrays["token_features"]), len(arrays["real.bias"]))
        tagger.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
        for name, module in list(tagger.named_modules()):
            if isinstance(module, Quantised):
                tagger.set_submodule(name, module.floating(device))
        return tagger.to(device)

    def states(self, words: Tensor, features: Tensor, sentences: Tensor | None = None) -> Tensor:
        """`words` is the embeddings of each unit's first and last token: (sequences, units, 2, width).

        `features` is its rows of the table of token features. `sentences` has a number for each unit. Units see only
        those with the same number, so a sequence may hold several sentences, or padding.
        """
        half = self.shape.width // self.shape.heads // 2
        speeds = ROTARY_BASE ** -(torch.arange(half, device=words.device) / half)
        angles = torch.arange(words.shape[1], device=words.device)[:, None] * speeds
        described = functional.embedding(features, self.token_features).sum(2).reshape(-1, self.shape.feature_width)
        x = self.from_words(words.flatten(2).flatten(0, 1)) + self.from_features(described)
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
        """(units, heads, tags). The real head learns only an amendment to the synthetic one."""
        synthetic = self.synthetic(states)
        return torch.stack([synthetic, synthetic + self.real(states)], 1)

    def forward(self, words: Tensor, features: Tensor) -> Tensor:
        return self.logits(self.states(words, features)).softmax(2)
