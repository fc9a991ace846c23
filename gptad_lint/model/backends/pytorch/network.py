"""Load GPT-2's weights into its parts, and run them in batches."""

import threading
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional

from gptad_lint.model.batching import Batcher
from gptad_lint.model.gpt2 import Projected, Projection
from gptad_lint.model.networks.gpt2 import Block, Summary
from gptad_lint.model.networks.linear import Floating
from gptad_lint.model.networks.tagger import Tagger
from gptad_lint.model.protocol import FEATURE_COLUMNS, TOKEN_COLUMNS, TaggerNetwork, Tree
from gptad_lint.model.trees import positions_and_mask
from gptad_lint.model.weights import TaggerWeights

CPU = torch.device("cpu")


class TorchNetwork:
    """Blocks load when first used: many commits need only the tagger."""

    def __init__(self, folder: Path, config: dict[str, Any], device: torch.device, precision: str) -> None:
        self.file, self.config, self.device, self.precision = folder / "model.safetensors", config, device, precision
        self.window, self.batcher = config["n_positions"] - 1, Batcher(str(device))
        self.embeddings = self.read("wte.weight").numpy()
        self.wte, self.wpe = torch.from_numpy(self.embeddings).to(device), self.read("wpe.weight").to(device)
        self.blocks: list[Block] = []
        self.loading = threading.Lock()
        self.start_state = (self.wte[config["bos_token_id"]] + self.wpe[0]).cpu()[None]

    def read(self, name: str) -> Tensor:
        # Opened each time, so that the pages of a weight leave memory once it is packed.
        with safe_open(self.file, "pt") as file:
            return file.get_tensor(name if name in set(file.keys()) else f"transformer.{name}").float()

    def block(self, index: int, precision: str, device: torch.device) -> Block:
        def product(name: str) -> nn.Module:
            weight, bias = (self.read(f"h.{index}.{name}.{part}") for part in ("weight", "bias"))
            return Floating(weight, bias, precision, device)

        block = Block(self.wte.shape[1], self.config["n_head"], self.config["layer_norm_epsilon"], product)
        norms = {name: self.read(f"h.{index}.{name}") for name, _ in block.named_parameters()}
        block.load_state_dict(norms, strict=False)
        return block.requires_grad_(False)

    def load_block(self) -> None:
        # The start token's state is huge and every token looks at it, so it stays in fp32.
        block = exact = self.block(len(self.blocks), "fp32", CPU)
        state = exact.pass_start(self.start_state)
        if (self.precision, self.device) != ("fp32", CPU):
            block = self.block(len(self.blocks), self.precision, self.device)
            block.start = exact.start
        self.blocks.append(block.to(self.device))
        self.start_state = state

    def states(self, trees: Sequence[Tree]) -> Tensor:
        """The residual stream after the last block, for the trees end to end."""
        with self.loading:
            while len(self.blocks) < self.config["n_layer"]:
                self.load_block()
        groups = [positions_and_mask(list(same)) for _, same in groupby(trees, lambda tree: len(tree.tokens))]
        ids = np.stack([np.concatenate([tree.tokens for tree in trees]), np.concatenate([each for each, _ in groups])])
        tokens, positions = torch.from_numpy(ids).to(self.device)
        masks = [torch.from_numpy(mask).to(self.device) for _, mask in groups]
        x = self.wte[tokens] + self.wpe[positions]
        for block in self.blocks:
            x = block(x, *masks)
        return x

    def final_states(self, trees: Sequence[Tree]) -> list[np.ndarray]:
        weight, bias = self.read("ln_f.weight"), self.read("ln_f.bias")

        def work(batch: list[Tree]) -> list[np.ndarray]:
            last = self.states(batch).cpu()
            rows = torch.cat([self.start_state, last])
            normed = functional.layer_norm(rows, weight.shape, weight, bias, self.config["layer_norm_epsilon"])
            return [
                torch.cat([normed[:1], own]).numpy() for own in normed[1:].split([len(each.tokens) for each in batch])
            ]

        return self.batcher.map(work, trees, lambda tree: len(tree.tokens))

    def projection(self, tokens: np.ndarray | slice, top: int) -> Projection:
        """The embeddings are centred first: near -100, a logit in bf16 would step by 0.5."""
        table = torch.from_numpy(self.embeddings[tokens])
        centre = table.mean(0)
        product = Floating((table - centre).t(), torch.zeros(len(table)), self.precision, self.device)

        def project(states: Sequence[np.ndarray]) -> list[Projected]:
            rows, sizes = torch.from_numpy(np.concatenate(states)), [len(each) for each in states]
            parts = [
                Summary()(product(few.to(self.device)), top) for few in rows.split(128 if self.device == CPU else 2048)
            ]
            totals, best = (torch.cat(column).cpu() for column in zip(*parts, strict=True))
            pairs = zip((totals + rows @ centre).split(sizes), best.split(sizes), strict=True)
            return [Projected(total.numpy(), favourites.numpy()) for total, favourites in pairs]

        return project

    def tagger(self, weights: TaggerWeights) -> TaggerNetwork:
        tagger = Tagger.of(weights, self.device)

        def work(batch: list[np.ndarray]) -> list[np.ndarray]:
            lengths = torch.tensor([len(each) for each in batch], device=self.device)
            padded = nn.utils.rnn.pad_sequence([torch.from_numpy(each.astype(np.int64)) for each in batch], True)
            rows, is_unit = padded.to(self.device), torch.arange(padded.shape[1], device=self.device) < lengths[:, None]
            states = tagger.states(self.wte[rows[..., TOKEN_COLUMNS]], rows[..., FEATURE_COLUMNS], is_unit)
            probabilities = tagger.logits(states[is_unit.flatten()]).softmax(2).cpu()
            return [each.numpy() for each in probabilities.split(lengths.tolist())]

        return lambda sentences: self.batcher.map(work, sentences, len)
