"""Run GPT-2's lower blocks and the screen over many sentences."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from gptad_lint.detectors.repair.screen import Reading, Screen, unit_states
from gptad_lint.model.batching import Batcher
from gptad_lint.model.gpt2 import GPT2


class Tagger:
    def __init__(self, model: GPT2, screen: Screen) -> None:
        self.model, self.screen = model, screen.to(model.device).eval()
        self.model_batcher = Batcher(model.device)
        self.screen_batcher = Batcher(model.device, 16)  # the screen is small, and gains from larger batches

    def embed(self, readings: list[Reading]) -> Sequence[Tensor]:
        buckets = torch.from_numpy(np.concatenate([each.buckets for each in readings])).to(self.model.device)
        features = torch.from_numpy(np.concatenate([each.features for each in readings])).to(self.model.device)
        x = self.screen.embed(self.screen.standardise(unit_states(self.model, readings)), buckets, features)
        return x.split([len(each.units) for each in readings])

    def predict(self, embedded: list[Tensor]) -> list[np.ndarray]:
        """Sentences of one length run together, since padding would reach the backward LSTM."""
        groups = defaultdict(list)
        for index, each in enumerate(embedded):
            groups[len(each)].append(index)
        order = [index for group in groups.values() for index in group]
        stacks = (torch.stack([embedded[index] for index in group]) for group in groups.values())
        logits = torch.cat([self.screen(stack).flatten(0, 1) for stack in stacks])
        chances = logits.softmax(1).cpu().split([len(embedded[index]) for index in order])
        return [each.numpy() for _, each in sorted(zip(order, chances, strict=True))]

    def __call__(self, readings: Sequence[Reading]) -> list[np.ndarray]:
        """For each sentence, the chance of each tag at each unit."""
        embedded = self.model_batcher.map(self.embed, readings, lambda each: len(each.tokens))
        return self.screen_batcher.map(self.predict, embedded, len)
