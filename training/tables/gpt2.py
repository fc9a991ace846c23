"""What is measured of GPT-2 on the training sentences."""

import json
from functools import partial
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from gptad_lint.core.text import for_model
from gptad_lint.model import weights
from gptad_lint.model.backends.onnx.convert import VOCABULARY
from gptad_lint.model.backends.pytorch.network import CPU, TorchNetwork
from gptad_lint.model.networks.gpt2 import PRODUCTS
from gptad_lint.model.protocol import Tree
from training.calibration import mean_and_spread
from training.examples import Example


def start_token(network: TorchNetwork) -> dict[str, np.ndarray]:
    """Its keys and values in each block, and its last state. They are too large for int8 to work out."""
    in_blocks = {f"h.{index}.start": block.start.numpy() for index, block in enumerate(network.blocks)}
    return {"start": network.start_state.numpy()} | in_blocks


def write_calibration(gpt2_folder: Path, tokenizer: Tokenizer, sample: list[Example], file: Path) -> None:
    """What int8 needs: the mean and spread of each input channel of each matrix product, and the start token."""
    network = TorchNetwork(gpt2_folder, json.loads((gpt2_folder / "config.json").read_bytes()), CPU, "fp32")
    table = {}

    def watch(name: str, _: object, inputs: tuple[Tensor]) -> None:
        table[name] = mean_and_spread(inputs[0])

    for index in range(network.config["n_layer"]):
        network.load_block()
        for product in PRODUCTS:
            module = network.blocks[index].get_submodule(product)
            module.register_forward_pre_hook(partial(watch, f"h.{index}.{product}"))
    trees = [Tree(tokenizer.encode(for_model(each.text)).ids) for each in sample]
    table[VOCABULARY] = mean_and_spread(torch.from_numpy(np.concatenate(network.final_states(trees))))
    network.states(trees)  # in one batch, so that each product is watched on the whole sample
    weights.write(file, table | start_token(network))


def write_shortlist(tokenizer: Tokenizer, sample: list[Example], size: int, file: Path) -> None:
    """The commonest tokens."""
    seen = [token for each in sample for token in tokenizer.encode(for_model(each.text)).ids]
    uses = np.bincount(seen, minlength=tokenizer.get_vocab_size())
    weights.write(file, {"tokens": np.sort(np.argsort(-uses, kind="stable")[:size]).astype(np.int32)})
