"""The first stage: the tables that ship, and what the screen's training needs of GPT-2."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer
from torch import Tensor

from gptad_lint.core.profile import DEFAULT_MODEL
from gptad_lint.core.text import for_model
from gptad_lint.detectors.repair.reading import SHORTLIST
from gptad_lint.model import files, weights
from gptad_lint.model.backends.onnx.convert import mapped, tensors
from gptad_lint.model.backends.pytorch.network import CPU, TorchNetwork
from gptad_lint.model.networks.gpt2 import PRODUCTS
from gptad_lint.model.protocol import Tree
from gptad_lint.model.tokens import load_tokenizer
from training import brown, counts, dialects, examples, slips
from training.examples import GROUPS, Example
from training.ranges import mean_and_spread
from training.work import Work

WORD_WIDTH = 640  # of the 768 directions in GPT-2's embeddings, the screen reads those that vary most


class Embeddings(NamedTuple):
    """`narrow` is `(GPT-2's embeddings - centre) @ directions`."""

    narrow: np.ndarray
    centre: np.ndarray
    directions: np.ndarray


def start_token(network: TorchNetwork) -> dict[str, np.ndarray]:
    """Its keys and values in each block, and its last state. They are too large for int8 to work out."""
    return {"start": network.start_state.numpy()} | {
        f"h.{index}.start": block.start.numpy() for index, block in enumerate(network.blocks)
    }


def write_calibration(model_folder: Path, tokenizer: Tokenizer, sample: list[Example], file: Path) -> None:
    """What int8 needs: the mean and spread of each input channel of each matrix product, and the start token."""
    network = TorchNetwork(model_folder, json.loads((model_folder / "config.json").read_bytes()), CPU, "fp32")
    trees, depth = [Tree(tokenizer.encode(for_model(each.text)).ids) for each in sample], network.config["n_layer"]
    table = {}

    def watch(name: str, _: object, inputs: tuple[Tensor]) -> None:
        table[name] = mean_and_spread(inputs[0])

    for index in range(depth):
        network.load_block()
        for product in PRODUCTS:
            module = network.blocks[index].get_submodule(product)
            module.register_forward_pre_hook(partial(watch, f"h.{index}.{product}"))
    network.states(trees)
    weights.write(file, table | start_token(network), weights.TrainedWith())


def write_shortlist(tokenizer: Tokenizer, sample: list[Example], file: Path) -> None:
    """The commonest tokens, over which stage 2 normalises its probabilities."""
    uses = np.bincount([token for each in sample for token in tokenizer.encode(for_model(each.text)).ids])
    tokens = np.sort(np.argsort(-uses, kind="stable")[:SHORTLIST])
    weights.write(file, {"tokens": tokens.astype(np.int32)}, weights.TrainedWith())


def narrow_embeddings(model_folder: Path) -> Embeddings:
    """The directions are scaled to vary more alike, which makes the faint ones easier to learn from."""
    embeddings = tensors(mapped(model_folder / "model.safetensors"))["wte.weight"]
    centre = embeddings.mean(0)
    sizes, directions = np.linalg.eigh(np.cov(embeddings.T))
    directions = (directions / sizes**0.25 / sizes[-WORD_WIDTH:].mean() ** 0.25)[:, -WORD_WIDTH:].astype(np.float32)
    return Embeddings((embeddings - centre) @ directions, centre, directions)


def run(work: Work) -> None:
    parts = work.make("sentences", 2, lambda part: (examples.clean, examples.labelled)[part](work.data)[:: work.every])
    (clean, labelled), groups = parts, examples.groups_of([*parts[0], *parts[1]])
    work.keep("groups", groups)

    def count(group: int) -> counts.Counts:
        return counts.count(*((each for each in part if groups[each.repo] == group) for part in parts))

    counts.Lexicons(work.make("counts", GROUPS, count), work.scowl).without(None).save(work.out)
    folder = files.locate(DEFAULT_MODEL)
    tokenizer = load_tokenizer(folder)
    jobs: list[Callable[[], object]] = [
        lambda: slips.gather(clean, labelled, work.scowl).save(work.out),
        lambda: write_shortlist(tokenizer, clean[::11], work.out / "shortlist.safetensors"),
        lambda: dialects.build(work.scowl, work.out / "dialects.txt"),
        lambda: brown.build(work.out / "brown.txt"),
        lambda: write_calibration(folder, tokenizer, clean[:: len(clean) // 100], work.out / "calibration.safetensors"),
        lambda: work.keep("embeddings", narrow_embeddings(folder)),
    ]
    work.map(lambda index: jobs[index](), range(len(jobs)))
