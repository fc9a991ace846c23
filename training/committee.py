"""Train the gate and the decider."""

import numpy as np
import torch
from torch.nn import functional

from gptad_lint.detectors.repair.decider import LIMIT, Committee

BATCH = 256


def fit(rows: np.ndarray, labels: np.ndarray, weights: np.ndarray, members: int, hidden: int, steps: int) -> Committee:
    """The members train side by side, each on its own batches."""
    random = torch.Generator().manual_seed(0)
    mean, spread = rows.mean(0), np.maximum(rows.std(0), 0.25)
    x = torch.from_numpy(((rows - mean) / spread).clip(-LIMIT, LIMIT))
    y, w = torch.from_numpy(labels).float(), torch.from_numpy(weights).float()
    layers = [
        (torch.randn(members, inputs, outputs, generator=random) * 0.5 / inputs**0.5, torch.zeros(members, 1, outputs))
        for inputs, outputs in ((rows.shape[1], hidden), (hidden, hidden // 2), (hidden // 2, 1))
    ]
    parameters = [each.requires_grad_() for layer in layers for each in layer]
    optimiser = torch.optim.AdamW(parameters, 5e-3, weight_decay=0.2, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 50, 1 - step / steps))
    with torch.enable_grad():
        for _ in range(steps):
            batch = torch.randint(len(x), (members, BATCH), generator=random)
            out = x[batch]
            out += 0.15 * torch.randn(out.shape[1:], generator=random)
            for weight, bias in layers[:-1]:
                out = functional.silu(torch.baddbmm(bias, out, weight))
            logits = torch.baddbmm(layers[-1][1], out, layers[-1][0])[..., 0]
            optimiser.zero_grad()
            functional.binary_cross_entropy_with_logits(logits, y[batch], w[batch]).backward()
            optimiser.step()
            schedule.step()
    return Committee(mean, spread, *(each.detach().numpy() for each in parameters))
