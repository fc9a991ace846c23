"""Train the gate and the decider."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from gptad_lint.detectors.repair.decider import LIMIT, Committee
from gptad_lint.model import weights

BATCH, NOISE, DECAY = 256, 0.2, 0.1


class Lesson(NamedTuple):
    rows: np.ndarray
    labels: np.ndarray
    weights: np.ndarray
    sources: np.ndarray  # errors are commoner in some, so each has its own bias. That of "live" is kept.

    def part(self, chosen: np.ndarray) -> "Lesson":
        return Lesson(*(each[chosen] for each in self))


def fit(lesson: Lesson, members: int, hidden: int, steps: int) -> Committee:
    """The members train side by side, each on its own batches."""
    random, rows = torch.Generator().manual_seed(0), lesson.rows
    mean, spread = rows.mean(0), np.maximum(rows.std(0), 0.25)
    x = torch.from_numpy(((rows - mean) / spread).clip(-LIMIT, LIMIT))
    y, w = torch.from_numpy(lesson.labels).float(), torch.from_numpy(lesson.weights).float()
    names, source = np.unique(lesson.sources, return_inverse=True)
    biases, is_free = torch.zeros(len(names)), torch.from_numpy(~np.isin(names, ("live", "comments")))
    layers = [
        (torch.randn(members, inputs, outputs, generator=random) * 0.5 / inputs**0.5, torch.zeros(members, 1, outputs))
        for inputs, outputs in ((rows.shape[1], hidden), (hidden, hidden // 2), (hidden // 2, 1))
    ]
    parameters = [each.requires_grad_() for layer in layers for each in layer]
    groups: list[dict] = [{"params": parameters}, {"params": [biases.requires_grad_()], "weight_decay": 0, "lr": 0.02}]
    optimiser = torch.optim.AdamW(groups, 4e-3, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 50, 1 - step / steps))
    with torch.enable_grad():
        for _ in range(steps):
            batch = torch.randint(len(x), (members, BATCH), generator=random)
            out = x[batch]
            out += NOISE * torch.randn(out.shape[1:], generator=random)
            for weight, bias in layers[:-1]:
                out = functional.silu(torch.baddbmm(bias, out, weight))
            logits = torch.baddbmm(layers[-1][1], out, layers[-1][0])[..., 0] + (biases * is_free)[source[batch]]
            optimiser.zero_grad()
            functional.binary_cross_entropy_with_logits(logits, y[batch], w[batch]).backward()
            optimiser.step()
            schedule.step()
    return Committee(mean, spread, *(each.detach().numpy() for each in parameters))


def write(file: Path, committee: Committee, trained_with: weights.TrainedWith) -> None:
    weights.write(file, {name: array.astype(np.float32) for name, array in committee._asdict().items()}, trained_with)
