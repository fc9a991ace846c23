"""The screen: a small network that reads GPT-2's middle layers in both directions and predicts a tag for each unit."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gptad_lint.model.protocol import SCREEN_DEPTHS

STATE_WIDTH = 768 * len(SCREEN_DEPTHS)
STATE_LIMIT = 5.0  # in standard deviations
SPELLING_WIDTH, SPELLINGS_READ = 32, 3


class Screen(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, buckets: int, features: int, tags: int, width: int = 256, memory: int = 192) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(STATE_WIDTH))
        self.register_buffer("spread", torch.ones(STATE_WIDTH))
        self.spellings = nn.Parameter(torch.zeros(buckets, SPELLING_WIDTH))
        self.from_states = nn.Linear(STATE_WIDTH, width)
        self.from_words = nn.Linear(SPELLING_WIDTH * SPELLINGS_READ + features, width)
        self.norm = nn.LayerNorm(width)
        self.lstm = nn.LSTM(width, memory, num_layers=2, bidirectional=True, batch_first=True)
        self.mix = nn.Linear(2 * memory + width, width)
        self.to_tags = nn.Linear(width, tags)

    @classmethod
    def of(cls, weights: dict[str, np.ndarray]) -> "Screen":
        features = weights["from_words.weight"].shape[1] - SPELLING_WIDTH * SPELLINGS_READ
        with torch.device("meta"):
            screen = cls(len(weights["spellings"]), features, len(weights["to_tags.bias"]))
        screen.load_state_dict({name: torch.from_numpy(array).float() for name, array in weights.items()}, assign=True)
        return screen.eval()

    def standardise(self, states: Tensor) -> Tensor:
        return ((states - self.mean) / self.spread).clamp(-STATE_LIMIT, STATE_LIMIT)

    def embed(self, states: Tensor, buckets: Tensor, features: Tensor) -> Tensor:
        """One vector a unit, from standardised states."""
        words = torch.cat([functional.embedding(buckets, self.spellings).flatten(-2), features], -1)
        return self.norm(self.from_states(states) + self.from_words(words))

    def forward(self, x: Tensor) -> Tensor:
        """Logits of each tag, for embedded sentences of one length: (B, T, width) -> (B, T, tags)."""
        x = functional.dropout(x, 0.1, self.training)
        context, _ = self.lstm(x)
        return self.to_tags(functional.relu(self.mix(torch.cat([context, x], -1))))

    def chances(self, states: Tensor, buckets: Tensor, features: Tensor) -> Tensor:
        """The whole way, from GPT-2's own states."""
        return self(self.embed(self.standardise(states), buckets, features)).softmax(-1)
