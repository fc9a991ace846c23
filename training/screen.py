"""Train the screen on stored states."""

import math
import random
import time
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional

from gptad_lint.detectors.repair.reading import COUNT_FEATURES
from gptad_lint.model.networks.screen import Screen
from training.states import Stored

Batch = tuple[Stored, list[int]]


def batches(store: Stored, sentences: Sequence[int], units: int, rng: random.Random) -> list[Batch]:
    """Sentences of one length each, so that the LSTM sees no padding."""
    by_length = defaultdict(list)
    lengths = np.diff(store.starts)
    for index in rng.sample(list(sentences), len(sentences)):
        by_length[int(lengths[index])].append(index)
    return [
        (store, part.tolist())
        for length, same in by_length.items()
        for part in np.array_split(same, math.ceil(len(same) / max(1, units // length)))
    ]


def fit(screen: Screen, epochs: list[list[Batch]], rate: float, units: int, rng: random.Random) -> None:
    steps = [batch for epoch in epochs for batch in rng.sample(epoch, len(epoch))]
    optimiser = torch.optim.AdamW(screen.parameters(), rate, betas=(0.9, 0.98), weight_decay=0.08, fused=True)
    warm_up = min(200, len(steps) // 10 + 1)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / warm_up, 1 - n / len(steps)))
    screen.train()
    total, count, started = 0.0, 0, time.monotonic()
    with torch.enable_grad():
        for step, (store, sentences) in enumerate(steps, 1):
            states, buckets, features, tags = store.batch(sentences)
            states *= functional.dropout(torch.ones_like(states[:, :1]), 0.15)  # one mask a sentence is far cheaper
            # The screen must also work on text that is unlike the docs that the counts come from.
            features[torch.rand(len(sentences)) < 0.2, :, : len(COUNT_FEATURES)] = 0
            logits = screen(screen.embed(states, buckets, features))
            loss = functional.cross_entropy(logits.flatten(0, 1), tags.flatten(), reduction="sum")
            optimiser.zero_grad()
            (loss / units).backward()
            torch.nn.utils.clip_grad_norm_(screen.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            total, count = total + loss.item(), count + tags.numel()
            if step % 250 == 0:
                print(
                    f"step {step} of {len(steps)}: loss {total / count:.4f}, {time.monotonic() - started:.0f} s",
                    flush=True,
                )
                total, count = 0.0, 0
    screen.eval()


def predict(screen: Screen, store: Stored, sentences: Sequence[int]) -> dict[int, np.ndarray]:
    """For each sentence, the chance of each tag at each unit."""
    found: dict[int, np.ndarray] = {}
    for _, batch in batches(store, sentences, 2048, random.Random(0)):
        chances = screen(screen.embed(*store.batch(batch)[:3])).softmax(-1).numpy()
        found.update(zip(batch, chances, strict=True))
    return found
