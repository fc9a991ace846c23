"""Make the trained screen the one that ships: it reads GPT-2's whole embeddings, and its products are in 8 bits."""

from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from gptad_lint.core.profile import DEFAULT_MODEL
from gptad_lint.detectors.repair.reading import FIRST_ROWS, SCREEN_TRAINED_WITH
from gptad_lint.detectors.repair.tags import NAMES
from gptad_lint.model import files, weights
from gptad_lint.model.backends.onnx.convert import mapped, quantise, tensors
from gptad_lint.model.networks.screen import WIDTH, Screen
from training import feed
from training.ranges import mean_and_spread
from training.tables import Embeddings
from training.work import Work


def widened(trained: dict[str, np.ndarray], narrow: Embeddings) -> Screen:
    arrays = {name: array.copy() for name, array in trained.items()}
    weight = arrays["from_words.weight"].reshape(WIDTH, 2, -1) @ narrow.directions.T
    arrays["from_words.weight"] = weight.reshape(WIDTH, -1)
    arrays["from_words.bias"] -= (weight @ narrow.centre).sum(1)
    screen = Screen(FIRST_ROWS[-1], len(NAMES), nn.Linear)
    screen.load_state_dict({name: torch.from_numpy(array) for name, array in arrays.items()})
    return screen.eval()


def in_eight_bits(screen: Screen, embeddings: np.ndarray, sample: np.ndarray) -> dict[str, np.ndarray]:
    """Calibrated on `sample`, a batch."""
    arrays = {name: value.numpy() for name, value in screen.state_dict().items()}

    def convert(name: str, _: object, inputs: tuple[Tensor]) -> None:
        mean, spread = mean_and_spread(inputs[0][is_unit]).astype(np.float64)
        parts = quantise(arrays.pop(f"{name}.weight").T, arrays.pop(f"{name}.bias"), mean, spread)
        arrays.update({f"{name}.{part}": array for part, array in parts.items()})

    for name, module in screen.named_modules():
        if isinstance(module, nn.Linear):
            module.register_forward_pre_hook(partial(convert, name))
    batch = feed.as_tensor(sample)
    sentences, words = batch[..., feed.SENTENCE_COLUMN], torch.from_numpy(embeddings[sample[..., :2]])
    is_unit = sentences.flatten() > 0
    screen.logits(screen.states(words, batch[..., 2 : feed.TAG_COLUMN], sentences))
    return arrays | {"traits": arrays["traits"].astype(np.float16)}


def run(work: Work) -> None:
    embeddings = tensors(mapped(files.locate(DEFAULT_MODEL) / "model.safetensors"))["wte.weight"]
    sample = next(feed.batches(feed.Source(work, 0).spoiled(), 64, 64))
    arrays = in_eight_bits(widened(work["screen"], work["embeddings"]), embeddings, sample)
    weights.write(work.out / "screen.safetensors", arrays, SCREEN_TRAINED_WITH)
