"""Run GPT-2's lower blocks and the screen over many sentences."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from gptad_lint.model.batching import Batcher
from gptad_lint.model.networks.gpt2 import GPT2
from gptad_lint.model.networks.screen import Screen, unit_states
from gptad_lint.model.protocol import ScreenInput


class Tagger:
    def __init__(self, model: GPT2, screen: Screen) -> None:
        self.model, self.screen = model, screen.to(model.device).eval()
        self.model_batcher = Batcher(str(model.device))
        self.screen_batcher = Batcher(str(model.device), 16)  # the screen is small, and gains from larger batches

    def embed(self, sentences: list[ScreenInput]) -> Sequence[Tensor]:
        buckets = torch.from_numpy(np.concatenate([each.buckets for each in sentences])).to(self.model.device)
        features = torch.from_numpy(np.concatenate([each.features for each in sentences])).to(self.model.device)
        x = self.screen.embed(self.screen.standardise(unit_states(self.model, sentences)), buckets, features)
        return x.split([len(each.last_tokens) for each in sentences])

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

    def __call__(self, sentences: Sequence[ScreenInput]) -> list[np.ndarray]:
        """For each sentence, the chance of each tag at each unit."""
        embedded = self.model_batcher.map(self.embed, sentences, lambda each: len(each.tokens))
        return self.screen_batcher.map(self.predict, embedded, len)
