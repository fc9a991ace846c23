"""Run the encoder of the `deep` profile, with its adapters merged into its weights."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from gptad_lint.model.backends.pytorch.devices import has_bf16
from gptad_lint.model.backends.pytorch.threads import set_up_thread
from gptad_lint.model.batching import Batcher, of_one_size
from gptad_lint.model.machine import cores
from gptad_lint.model.networks.encoder import Encoder
from gptad_lint.model.networks.linear import Floating
from gptad_lint.model.protocol import TAGGER_HEADS, Encoded, EncoderNetwork, Hardware
from gptad_lint.model.tokens import load_tokenizer

LENGTH_STEP = 8  # tokens. Padding to a multiple of this gives few shapes, and a sentence has the same in every batch.


class Product(Floating):
    """Of a batch of sentences."""

    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x.flatten(0, 1)).unflatten(0, x.shape[:2])


def padded_length(sentence: Encoded) -> int:
    return len(sentence.tokens) + -len(sentence.tokens) % LENGTH_STEP


class TorchEncoder:
    """Each lane has one thread, so the number of threads cannot change a result."""

    def __init__(self, folder: Path, hardware: Hardware, threads: int | None) -> None:
        self.folder, self.tokenizer, self.device = folder, load_tokenizer(folder), torch.device(hardware.device)
        is_cpu = hardware.device == "cpu"
        # It learned in bf16, whose range fp16 lacks.
        self.precision = "bf16" if is_cpu and hardware.precision != "fp32" and has_bf16() else "fp32"
        self.lanes = ThreadPoolExecutor((threads or cores()) if is_cpu else 1, "gptad-lint", set_up_thread, (1,))
        self.batcher = Batcher(hardware.device)

    def merged(self, arrays: Mapping[str, np.ndarray]) -> Encoder:
        tensors = {name: torch.tensor(array).float() for name, array in arrays.items()}
        encoder = Encoder(self.folder, len(tensors["head.bias"]) // len(TAGGER_HEADS))
        encoder.head.load_state_dict({part: tensors[f"head.{part}"] for part in ("weight", "bias")})
        for name, product in encoder.products().items():
            weight: Tensor = product.weight
            if f"{name}.up" in tensors:
                weight = weight + (tensors[f"{name}.up"] * tensors[f"{name}.steps"]) @ tensors[f"{name}.down"]
            encoder.body.set_submodule(name, Product(weight.T, torch.zeros(len(weight)), self.precision, self.device))
        return encoder.to(self.device)

    def tagger(self, arrays: Mapping[str, np.ndarray]) -> EncoderNetwork:
        encoder = self.lanes.submit(self.merged, arrays).result()

        def tag(batch: list[Encoded]) -> list[np.ndarray]:
            tokens = torch.zeros(len(batch), padded_length(batch[0]), dtype=torch.int64)
            is_token = torch.zeros_like(tokens)
            for row, each in enumerate(batch):
                tokens[row, : len(each.tokens)], is_token[row, : len(each.tokens)] = torch.tensor(each.tokens), 1
            states = encoder.body(tokens.to(self.device), attention_mask=is_token.to(self.device)).last_hidden_state
            by_unit = (own[each.first_tokens.tolist()] for own, each in zip(states, batch, strict=True))
            return [encoder.logits(own).softmax(2).cpu().numpy() for own in by_unit]

        def in_batches(same_length: list[Encoded]) -> list[np.ndarray]:
            return self.batcher.map(tag, same_length, padded_length)

        def network(sentences: Sequence[Encoded]) -> list[np.ndarray]:
            return self.lanes.submit(of_one_size, in_batches, sentences, padded_length, self.batcher.tokens).result()

        return network
