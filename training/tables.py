"""Two small tables that describe GPT-2 on documentation."""

from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from gptad_lint.core.text import for_model
from gptad_lint.model import weights
from gptad_lint.model.networks.gpt2 import GPT2
from gptad_lint.model.networks.linear import Linear
from gptad_lint.model.protocol import Tree
from training.examples import Example

SHORTLIST = 6144


def write_calibration(model_folder: Path, tokenizer: Tokenizer, examples: list[Example], file: Path) -> None:
    """The mean and spread of each input channel of each matrix product, for int8."""
    trees = [Tree(tokenizer.encode(for_model(each.text)).ids) for each in examples]
    count, table = sum(len(tree.tokens) for tree in trees), {}

    class Watched(GPT2):
        def product(self, name: str, weight: Tensor, bias: Tensor) -> Linear:
            exact = super().product(name, weight, bias)

            def watched(x: Tensor) -> Tensor:
                mean = x[:count].mean(0)
                spread = (x[:count] - mean).pow(4).mean(0).pow(0.25)  # heeds rare large values
                table[name] = torch.stack([mean, spread.clamp_min(spread.median() / 2)]).half().numpy()
                return exact(x)

            return watched

    Watched(model_folder, torch.device("cpu"), "fp32").final_states(trees)
    weights.write(file, table, weights.TrainedWith())


def write_shortlist(tokenizer: Tokenizer, examples: list[Example], file: Path) -> None:
    """The commonest tokens, over which stage 2 normalises its probabilities."""
    counts = np.bincount([token for each in examples for token in tokenizer.encode(for_model(each.text)).ids])
    tokens = np.sort(np.argsort(-counts, kind="stable")[:SHORTLIST])
    weights.write(file, {"tokens": tokens.astype(np.int32)}, weights.TrainedWith())
