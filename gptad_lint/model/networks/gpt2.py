"""GPT-2's parts, over many sequences or prefix trees packed end to end. Names follow the checkpoint.

Importing transformers' own takes three times as long as importing torch. Every sequence starts from
`<|endoftext|>`, whose keys and values are the same for all and are worked out once.
"""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

PRODUCTS = {"attn.c_attn": (1, 3), "attn.c_proj": (1, 1), "mlp.c_fc": (1, 4), "mlp.c_proj": (4, 1)}  # in widths


class Block(nn.Module):
    def __init__(self, width: int, heads: int, epsilon: float, product: Callable[[str], nn.Module]) -> None:
        super().__init__()
        self.width, self.heads = width, heads
        self.ln_1, self.ln_2 = nn.LayerNorm(width, epsilon), nn.LayerNorm(width, epsilon)
        self.attn = nn.ModuleDict({name: product(f"attn.{name}") for name in ("c_attn", "c_proj")})
        self.mlp = nn.ModuleDict({name: product(f"mlp.{name}") for name in ("c_fc", "c_proj")})
        self.start: Tensor = nn.Buffer(torch.zeros(2, 1, heads, 1, width // heads))  # the start token's keys and values

    def before_attention(self, x: Tensor) -> Tensor:
        return self.attn["c_attn"](self.ln_1(x))

    def attend(self, qkv: Tensor, mask: Tensor) -> Tensor:
        """Trees of one size attend in one call, with no padding."""
        trees, size = mask.shape[0], mask.shape[2]
        parts = qkv.reshape(trees, size, 3 * self.heads, self.width // self.heads).transpose(1, 2)
        query, key, value = parts.split(self.heads, 1)  # each (B, H, T, D)
        key, value = (
            torch.cat([self.start[at].expand(trees, -1, -1, -1), own], 2) for at, own in enumerate((key, value))
        )
        scores = query @ key.transpose(2, 3) * (self.width // self.heads) ** -0.5 + mask
        return (scores.softmax(3) @ value).transpose(1, 2).reshape(-1, self.width)

    def after_attention(self, x: Tensor, mixed: Tensor) -> Tensor:
        x = x + self.attn["c_proj"](mixed)
        return x + self.mlp["c_proj"](functional.gelu(self.mlp["c_fc"](self.ln_2(x)), approximate="tanh"))

    def forward(self, x: Tensor, *masks: Tensor) -> Tensor:
        """`x` is (tokens, width). Each mask is that of the next trees of one size."""
        groups: Sequence[Tensor] = self.before_attention(x).split([mask.shape[0] * mask.shape[2] for mask in masks])
        return self.after_attention(x, torch.cat(list(map(self.attend, groups, masks))))

    def pass_start(self, x: Tensor) -> Tensor:
        """The start token sees only itself. This keeps its keys and values, and gives its next state."""
        _, key, value = self.before_attention(x).chunk(3, 1)
        self.start = torch.stack([key, value]).view_as(self.start)
        return self.after_attention(x, value)


class Summary(nn.Module):
    """All that is needed of the logits: each row's log-sum-exp, and its best tokens."""

    def forward(self, logits: Tensor, top: Tensor | int) -> tuple[Tensor, Tensor]:
        best = logits.log_softmax(1).topk(top)  # type: ignore[arg-type]  # ONNX Runtime's logsumexp is five times slower
        return logits.gather(1, best.indices[:, :1])[:, 0] - best.values[:, 0], best.indices
