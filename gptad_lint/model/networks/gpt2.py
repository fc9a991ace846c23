"""GPT-2's forward pass, over many sequences or prefix trees packed end to end.

Importing transformers' own takes three times as long as importing torch. Every sequence starts from
`<|endoftext|>`, whose keys and values are the same for all and are worked out once.
"""

import json
import threading
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from gptad_lint.core.files import DATA
from gptad_lint.model import weights
from gptad_lint.model.networks import linear
from gptad_lint.model.networks.linear import Linear
from gptad_lint.model.protocol import Tree

PRODUCTS = ("attn.c_attn", "attn.c_proj", "mlp.c_fc", "mlp.c_proj")
ROW_STEP = 32  # oneDNN builds a kernel for each shape, so keep shapes few


class Group(NamedTuple):
    """Neighbouring trees of one size, which attend in one call with no padding."""

    size: int
    members: int
    mask: Tensor  # (members or 1, 1, size, 1 + size)


class Block(NamedTuple):
    ln_1: Callable[[Tensor], Tensor]
    ln_2: Callable[[Tensor], Tensor]
    products: dict[str, Linear]
    start: Tensor  # (2, heads, 1, head width): the start token's keys and values


def gelu(x: Tensor) -> Tensor:
    """The tanh form, written as a sigmoid, which torch's CPU kernels work out faster."""
    inner = torch.addcmul(x.new_tensor(1.5957691216), x, x, value=0.0713548163)
    return x.mul_(inner.mul_(x).sigmoid_())


def visibility(tree: Tree) -> np.ndarray:
    """For each token, whether it sees the start token and each token of the tree."""
    size = len(tree.tokens)
    if tree.parents is None:
        return np.tri(size, size + 1, 1, dtype=bool)
    seen = np.eye(size + 1, dtype=bool)
    for index, parent in enumerate(tree.parents):
        seen[index + 1] |= seen[parent + 1]
    return seen[1:]


class GPT2:
    """Blocks load when first used: most commits need only those under the screen."""

    def __init__(self, folder: Path, device: torch.device, precision: str, data: Path = DATA) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        self.file = folder / "model.safetensors"
        self.device, self.precision = device, precision
        self.heads: int = config["n_head"]
        self.depth: int = config["n_layer"]
        self.window: int = config["n_positions"] - 1
        self.epsilon: float = config["layer_norm_epsilon"]
        self.wte = self.read("wte.weight").to(device)
        self.wpe = self.read("wpe.weight").to(device)
        self.ln_f = self.norm("ln_f", device)
        self.blocks: list[Block] = []
        self.loading = threading.Lock()
        self.start_state = (self.wte[config["bos_token_id"]] + self.wpe[0]).cpu()[None]
        self.calibration = {}
        if precision == "int8":
            self.calibration = weights.read(data / "calibration.safetensors", weights.TrainedWith())

    def read(self, name: str) -> Tensor:
        # Opened each time, so that the pages of a weight leave memory once it is packed.
        with safe_open(self.file, "pt") as file:
            return file.get_tensor(name if name in set(file.keys()) else f"transformer.{name}").float()

    def norm(self, name: str, device: torch.device) -> Callable[[Tensor], Tensor]:
        weight, bias = (self.read(f"{name}.{part}").to(device, copy=True) for part in ("weight", "bias"))
        return lambda x: functional.layer_norm(x, weight.shape, weight, bias, self.epsilon)

    def product(self, name: str, weight: Tensor, bias: Tensor) -> Linear:
        if self.precision == "int8":
            return linear.integer(weight, bias, *torch.from_numpy(self.calibration[name]).float())
        return linear.floating(weight, bias, self.precision, self.device)

    def load_block(self) -> None:
        prefix = f"h.{len(self.blocks)}"
        raw = {name: (self.read(f"{prefix}.{name}.weight"), self.read(f"{prefix}.{name}.bias")) for name in PRODUCTS}

        def exact(name: str, x: Tensor) -> Tensor:
            return x @ raw[name][0] + raw[name][1]

        # The start token sees only itself. Its state is huge and every token looks at it, so it stays in fp32.
        cpu, x = torch.device("cpu"), self.start_state
        _, key, value = exact("attn.c_attn", self.norm(f"{prefix}.ln_1", cpu)(x)).chunk(3, 1)
        x = x + exact("attn.c_proj", value)
        x = x + exact("mlp.c_proj", gelu(exact("mlp.c_fc", self.norm(f"{prefix}.ln_2", cpu)(x))))
        block = Block(
            self.norm(f"{prefix}.ln_1", self.device),
            self.norm(f"{prefix}.ln_2", self.device),
            {name: self.product(f"{prefix}.{name}", *raw[name]) for name in PRODUCTS},
            torch.stack([key, value]).view(2, self.heads, 1, -1).to(self.device),
        )
        self.start_state = x
        self.blocks.append(block)

    def attend(self, block: Block, qkv: Tensor, groups: list[Group]) -> Tensor:
        out = qkv.new_zeros(len(qkv), qkv.shape[1] // 3)
        first = 0
        for size, members, mask in groups:
            rows = slice(first, first + size * members)
            parts = qkv[rows].view(members, size, 3, self.heads, -1).permute(2, 0, 3, 1, 4)  # (3, B, H, T, D)
            key, value = torch.cat([block.start[:, None].expand(-1, members, -1, -1, -1), parts[1:]], 3)
            mixed = functional.scaled_dot_product_attention(parts[0], key, value, mask)
            out[rows].view(members, size, self.heads, -1).copy_(mixed.transpose(1, 2))
            first = rows.stop
        return out

    def embed(self, trees: Sequence[Tree]) -> tuple[Tensor, list[Group]]:
        groups, positions = [], []
        for size, same in groupby(trees, lambda tree: len(tree.tokens)):
            seen = np.stack([visibility(tree) for tree in same])
            positions.append(seen.sum(2).ravel() - 1)
            mask = np.where(seen, np.float32(0), np.float32("-inf"))[:, None]
            groups.append(Group(size, len(seen), torch.from_numpy(mask).to(self.device)))
        ids = np.stack([np.concatenate([tree.tokens for tree in trees]), np.concatenate(positions)])
        tokens, places = torch.from_numpy(np.pad(ids, ((0, 0), (0, -ids.shape[1] % ROW_STEP)))).to(self.device)
        return self.wte[tokens] + self.wpe[places], groups

    def states(self, trees: Sequence[Tree], depths: Sequence[int]) -> list[Tensor]:
        """The residual stream after each of `depths` blocks: (tokens of all the trees, width)."""
        while len(self.blocks) < max(depths):
            with self.loading:
                if len(self.blocks) < max(depths):
                    self.load_block()
        x, groups = self.embed(trees)
        count = sum(len(tree.tokens) for tree in trees)
        kept = []
        for depth, block in enumerate(self.blocks[: max(depths)], 1):
            run = block.products
            x = run["attn.c_proj"](self.attend(block, run["attn.c_attn"](block.ln_1(x)), groups)).add_(x)
            x = run["mlp.c_proj"](gelu(run["mlp.c_fc"](block.ln_2(x)))).add_(x)
            if depth in depths:
                kept.append(x[:count])
        return kept

    def final_states(self, trees: Sequence[Tree]) -> Tensor:
        """What the vocabulary projection reads: the start token's state, then each token's. (1 + tokens, width)"""
        (final,) = self.states(trees, [self.depth])
        return self.ln_f(torch.cat([self.start_state.to(self.device), final]))

    def projection(self, tokens: Tensor | slice) -> tuple[Linear, Tensor]:
        """Logits of these tokens less their mean, and the mean embedding. Near -100, bf16 would step by 0.5."""
        centre = self.wte[tokens].mean(0)
        centred = self.wte[tokens] - centre
        precision = "fp32" if self.precision == "int8" else self.precision
        return linear.floating(centred.t(), torch.zeros(len(centred)), precision, self.device), centre
