"""The stage that makes a tagger fit to ship: it reads GPT-2's whole embeddings, and its products are in 8 bits."""

import shutil
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from gptad_lint.detectors.repair.tagger import TaggerConfig
from gptad_lint.model import weights
from gptad_lint.model.backends.onnx.convert import quantise
from gptad_lint.model.networks.linear import MIDDLE_BYTE
from gptad_lint.model.networks.tagger import AFTER_A_NORM, Tagger
from gptad_lint.model.protocol import TOKEN_COLUMNS
from training import export
from training.calibration import mean_and_spread
from training.run import Run
from training.store import Artifacts
from training.tagger import embeddings, fine_tuning, loader

SAMPLE_ROWS, SAMPLE_LENGTH = 64, 64  # 4,000 units, which settle each channel's range


def widened(config: TaggerConfig, trained: dict[str, np.ndarray], narrow: embeddings.Embeddings) -> Tagger:
    width = config.shape.width
    by_token = trained["from_words.weight"].reshape(width, 2, -1) @ narrow.directions.T
    arrays = trained | {
        "from_words.weight": by_token.reshape(width, -1),
        "from_words.bias": trained["from_words.bias"] - (by_token @ narrow.centre).sum(1),
    }
    tagger = Tagger(config.shape, config.token_features.table_rows, len(config.tags), nn.Linear)
    tagger.load_state_dict({name: torch.from_numpy(array) for name, array in arrays.items()})
    return tagger.eval()


def within_a_byte(parts: dict[str, np.ndarray], rows: np.ndarray) -> dict[str, np.ndarray]:
    """The same product, scaled so that the largest of these inputs just fits a signed byte."""
    scale = (MIDDLE_BYTE - 1) / np.abs(rows * parts["shrink"] + parts["shift"]).max()
    factors = {"shrink": scale, "shift": scale, "step": 1 / scale, "levels": 1, "bias": 1}
    return {name: parts[name] * factor for name, factor in factors.items()}


def in_eight_bits(tagger: Tagger, gpt2_embeddings: np.ndarray, sample: np.ndarray) -> dict[str, np.ndarray]:
    """Calibrated on `sample`, a batch."""
    arrays = {name: value.numpy() for name, value in tagger.state_dict().items()}
    batch = loader.as_tensor(sample)
    sentences = batch[..., loader.SENTENCE_COLUMN]

    def convert(name: str, _: object, inputs: tuple[Tensor]) -> None:
        rows = inputs[0][sentences.flatten() != loader.PADDING]
        mean, spread = mean_and_spread(rows).astype(np.float64)
        parts = quantise(arrays.pop(f"{name}.weight").T, arrays.pop(f"{name}.bias"), mean, spread)
        if name.endswith(AFTER_A_NORM):
            parts = within_a_byte(parts, rows.numpy())
        arrays.update({f"{name}.{part}": array for part, array in parts.items()})

    for name, module in tagger.named_modules():
        if isinstance(module, nn.Linear):
            module.register_forward_pre_hook(partial(convert, name))
    words = torch.from_numpy(gpt2_embeddings[sample[..., TOKEN_COLUMNS]])
    tagger.logits(tagger.states(words, batch[..., loader.BATCH_FEATURE_COLUMNS], sentences))
    return arrays | {"token_features": arrays["token_features"].astype(np.float16)}


def write(run: Run, own: Artifacts, learned: fine_tuning.Weights) -> None:
    trained = fine_tuning.learner_with(run, learned).tagger.state_dict()
    tagger = widened(run.tagger_config, {name: each.numpy() for name, each in trained.items()}, run.embeddings)
    sample = next(loader.batches(loader.Loader(run, 0).synthetic("quantizing"), SAMPLE_ROWS, SAMPLE_LENGTH))
    arrays = in_eight_bits(tagger, embeddings.of_gpt2(run.gpt2_folder), sample)
    weights.write(own.model / "tagger.safetensors", arrays, run.tagger_config, run.config)
    export.export_tagger(own.model)
    shutil.copy(run["tables"].model / "shortlist.safetensors", own.model)  # it orders the token features


def run(run: Run, own: Artifacts) -> None:
    write(run, own, run["fine-tuning"].load("tagger"))
