"""Fit an ensemble to edit features: the prefilter, or the reranker."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gptad_lint.detectors.repair.ensemble import Ensemble, forward, sigmoid, standardised
from gptad_lint.detectors.repair.feature_table import FeatureTable
from training.config import EnsembleTraining
from training.trainer import Batch, Named, Task, Trainer

LEAST_SPREAD = 0.25  # so that a flag that is seldom set is not blown up by standardising
START_SPREAD = 0.5  # of a layer's output, at the start
FAIR_ORIGINS = ("live", "comments")  # these have the rate of errors that users have, so they get no bias of their own
ORIGIN_RATE = 0.02  # the biases must move by whole units, and far sooner than the weights


class Dataset(NamedTuple):
    """A row for each edit."""

    features: FeatureTable
    targets: np.ndarray
    weights: np.ndarray
    origins: np.ndarray

    def only(self, chosen: np.ndarray) -> "Dataset":
        return Dataset(self.features.only(chosen), self.targets[chosen], self.weights[chosen], self.origins[chosen])


class Members(nn.Module):
    """They train side by side. Errors are commoner in some origins, so each has a bias, which does not ship."""

    def __init__(self, inputs: int, origins: np.ndarray, config: EnsembleTraining) -> None:
        super().__init__()
        random, sizes = torch.Generator().manual_seed(0), (inputs, config.hidden, config.hidden // 2, 1)
        self.weights, self.biases = nn.ParameterList(), nn.ParameterList()
        for size, next_size in pairwise(sizes):
            self.weights.append(
                torch.randn(config.members, size, next_size, generator=random) * START_SPREAD / size**0.5
            )
            self.biases.append(torch.zeros(config.members, 1, next_size))
        self.origin_biases = nn.Parameter(torch.zeros(len(origins)))
        self.has_a_bias = nn.Buffer(torch.from_numpy(~np.isin(origins, FAIR_ORIGINS)))

    def logits(self, x: Tensor) -> Tensor:
        return forward(x, list(zip(self.weights, self.biases, strict=True)), functional.silu)

    def losses(self, x: Tensor, targets: Tensor, weights: Tensor, origins: Tensor) -> dict[str, Tensor]:
        logits = self.logits(x) + (self.origin_biases * self.has_a_bias)[origins]
        return {"training": functional.binary_cross_entropy_with_logits(logits, targets, weights)}

    def ensemble(self, inputs: tuple[str, ...], mean: np.ndarray, spread: np.ndarray) -> Ensemble:
        pairs = zip(self.weights, self.biases, strict=True)
        layers = [(weight.detach().cpu().numpy(), bias.detach().cpu().numpy()) for weight, bias in pairs]
        return Ensemble(inputs, mean, spread, layers)


def figures(ensemble: Ensemble, held_out: Dataset) -> dict[str, float]:
    """Of the edits that are likelier right than wrong."""
    is_chosen, is_right = sigmoid(ensemble.logits(held_out.features)) >= 0.5, held_out.targets >= 0.5
    hits = (is_chosen & is_right).sum()
    return {"precision": hits / max(1, is_chosen.sum()), "recall": hits / max(1, is_right.sum())}


def fit(
    name: str,
    dataset: Dataset,
    config: EnsembleTraining,
    folder: Path,
    device: torch.device,
    held_out: Dataset | None = None,
) -> Ensemble:
    inputs, rows = dataset.features
    mean, spread = rows.mean(0), np.maximum(rows.std(0), LEAST_SPREAD)
    origins, origin_numbers = np.unique(dataset.origins, return_inverse=True)
    x, numbers = torch.from_numpy(standardised(rows, mean, spread)), torch.from_numpy(origin_numbers)
    targets, weights = torch.from_numpy(dataset.targets).float(), torch.from_numpy(dataset.weights).float()
    members = Members(len(inputs), origins, config)

    def batches(stream: int, steps_done: int) -> Iterator[Batch]:
        """Each member has its own edits."""
        random = torch.Generator().manual_seed(steps_done * config.schedule.streams + stream)
        while True:
            chosen = torch.randint(len(x), (config.members, config.batch_size), generator=random)
            noise = config.noise * torch.randn(config.batch_size, len(inputs), generator=random)
            yield x[chosen] + noise, targets[chosen], weights[chosen], numbers[chosen]

    def optimisers(named: Named) -> list[torch.optim.Optimizer]:
        groups: list[dict] = [
            {"params": [each for name, each in named if name != "origin_biases"]},
            {"params": [members.origin_biases], "weight_decay": 0, "lr": ORIGIN_RATE},
        ]
        return [torch.optim.AdamW(groups, config.schedule.rate, weight_decay=config.weight_decay, fused=True)]

    def validate() -> dict[str, float]:
        return figures(members.ensemble(inputs, mean, spread), held_out) if held_out else {}

    task = Task(name, members, members.losses, batches, optimisers, config.schedule, validate)
    Trainer(task, folder / f"checkpoint-{name}", device, processes=1).fit()
    return members.ensemble(inputs, mean, spread)
