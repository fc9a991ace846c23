"""What the paper's detectors need to know of each token, from GPT-2 or from any other causal model."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from gptad_lint.model.gpt2 import GPT2, Tree
from gptad_lint.model.machine import Hardware

# The settings under which a GPT-2 checkpoint is the network of `gpt2.py`.
STANDARD = {"activation_function": "gelu_new", "scale_attn_weights": True, "scale_attn_by_inverse_layer_idx": False,
            "tie_word_embeddings": True}  # fmt: skip


class Prediction(NamedTuple):
    """One row for each token of a sequence."""

    log_p: Tensor
    position: Tensor  # log(p / P_t), where P_t is a softmax of the token's raw logit over all positions
    favourites: Tensor  # the tokens that were most probable in its place, best first


class Predictor(Protocol):
    tokenizer: Tokenizer
    embeddings: Tensor
    window: int

    def predict(self, sequences: Sequence[Sequence[int]], top: int) -> list[Prediction]: ...


def prediction(crossed: Tensor, totals: Tensor, favourites: Tensor) -> Prediction:
    """`crossed[i, j]` is the logit of token j at position i; `totals` is each position's log-sum-exp."""
    return Prediction(crossed.diagonal() - totals, crossed.logsumexp(0) - totals, favourites)


class OwnGPT2:
    def __init__(self, folder: Path, hardware: Hardware) -> None:
        self.model = GPT2(folder, torch.device(hardware.device), hardware.precision)
        self.tokenizer = load_tokenizer(folder)
        self.embeddings, self.window = self.model.wte, self.model.window
        self.project, self.centre = self.model.projection(slice(None))
        self.rows = 128 if hardware.device == "cpu" else 2048  # of logits at a time

    def predict(self, sequences: Sequence[Sequence[int]], top: int) -> list[Prediction]:
        model, sizes = self.model, [len(tokens) for tokens in sequences]
        final = model.final_states([Tree(tokens) for tokens in sequences])
        states = torch.cat([part for own in final[1:].split(sizes) for part in (final[:1], own[:-1])])
        totals, favourites = [], []
        for rows in states.split(self.rows):
            logits = self.project(functional.pad(rows, (0, 0, 0, -len(rows) % 32)))[: len(rows)]
            totals.append(torch.cat([few.logsumexp(1) for few in logits.split(self.rows // 16)]))
            favourites.append(logits.topk(top).indices)
        uncentred = torch.cat(totals) + states @ self.centre
        tokens = torch.tensor([token for each in sequences for token in each], device=model.device)
        parts = (each.split(sizes) for each in (states, model.wte[tokens], uncentred, torch.cat(favourites)))
        return [
            prediction(state @ embedded.T, total, best) for state, embedded, total, best in zip(*parts, strict=True)
        ]


def load_tokenizer(folder: Path) -> Tokenizer:
    return as_plain_text(Tokenizer.from_file(str(folder / "tokenizer.json")))


def as_plain_text(tokenizer: Tokenizer) -> Tokenizer:
    """A document that spells out `<|endoftext|>` means those characters, and no text is cut off."""
    tokenizer.encode_special_tokens = True
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def load(folder: Path, hardware: Hardware) -> Predictor:
    config = json.loads((folder / "config.json").read_bytes())
    standard = config.get("model_type") == "gpt2" and all(
        config.get(key, value) == value for key, value in STANDARD.items()
    )
    if standard and all((folder / name).is_file() for name in ("model.safetensors", "tokenizer.json")):
        return OwnGPT2(folder, hardware)
    from gptad_lint.model.causal import Causal

    return Causal(folder, config, hardware)
