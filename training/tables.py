"""Two small tables that describe GPT-2 on documentation."""

import json
from functools import partial
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from gptad_lint.core.text import for_model
from gptad_lint.model import weights
from gptad_lint.model.backends.pytorch.network import CPU, TorchNetwork
from gptad_lint.model.networks.gpt2 import PRODUCTS
from gptad_lint.model.protocol import Tree
from training.examples import Example

SHORTLIST = 6144


def start_token(network: TorchNetwork) -> dict[str, np.ndarray]:
    """Its keys and values in each block, and its last state. They are too large for int8 to work out."""
    return {"start": network.start_state.numpy()} | {
        f"h.{index}.start": block.start.numpy() for index, block in enumerate(network.blocks)
    }


def write_calibration(model_folder: Path, tokenizer: Tokenizer, examples: list[Example], file: Path) -> None:
    """What int8 needs: the mean and spread of each input channel of each matrix product, and the start token."""
    network = TorchNetwork(model_folder, json.loads((model_folder / "config.json").read_bytes()), CPU, "fp32")
    trees, depth = [Tree(tokenizer.encode(for_model(each.text)).ids) for each in examples], network.config["n_layer"]
    table = {}

    def watch(name: str, _: object, inputs: tuple[Tensor]) -> None:
        mean = inputs[0].mean(0)
        spread = (inputs[0] - mean).pow(4).mean(0).pow(0.25)  # heeds rare large values
        table[name] = torch.stack([mean, spread.clamp_min(spread.median() / 2)]).half().numpy()

    for index in range(depth):
        network.load_block()
        for product in PRODUCTS:
            module = network.blocks[index].get_submodule(product)
            module.register_forward_pre_hook(partial(watch, f"h.{index}.{product}"))
    network.states(trees, [depth])
    weights.write(file, table | start_token(network), weights.TrainedWith())


def write_shortlist(tokenizer: Tokenizer, examples: list[Example], file: Path) -> None:
    """The commonest tokens, over which stage 2 normalises its probabilities."""
    counts = np.bincount([token for each in examples for token in tokenizer.encode(for_model(each.text)).ids])
    tokens = np.sort(np.argsort(-counts, kind="stable")[:SHORTLIST])
    weights.write(file, {"tokens": tokens.astype(np.int32)}, weights.TrainedWith())
