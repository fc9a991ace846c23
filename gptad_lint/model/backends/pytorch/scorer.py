"""The probabilities of chosen tokens at chosen nodes of prefix trees."""

from collections.abc import Sequence

import numpy as np
import torch

from gptad_lint.model.batching import Batcher
from gptad_lint.model.networks.gpt2 import GPT2
from gptad_lint.model.protocol import Questions


class Scorer:
    def __init__(self, model: GPT2, shortlist: np.ndarray) -> None:
        """Probabilities are normalised over the tokens of `shortlist`, at an eighth of the whole vocabulary's cost."""
        self.model, self.batcher = model, Batcher(str(model.device))
        listed = torch.from_numpy(shortlist).long().to(model.device)
        self.project, self.centre = model.projection(listed)
        self.is_listed = torch.zeros(len(model.wte), dtype=torch.bool, device=model.device).index_fill_(0, listed, True)

    def answer(self, batch: list[Questions]) -> list[np.ndarray]:
        asked, first = [], 1
        for each in batch:
            asked += [(0 if node < 0 else first + node, token) for node, token in each.asked]
            first += len(each.tree.tokens)
        padded = np.pad(np.array(asked), ((0, -len(asked) % 64), (0, 0)))  # keeps oneDNN's shapes few
        rows, tokens = torch.from_numpy(padded).to(self.model.device).unbind(1)
        states = self.model.final_states([each.tree for each in batch])[rows]
        logits = (states * (self.model.wte[tokens] - self.centre)).sum(1)
        total = self.project(states).logsumexp(1)
        total = torch.where(self.is_listed[tokens], total, torch.logaddexp(total, logits))
        return np.split((logits - total).cpu().numpy(), np.cumsum([len(each.asked) for each in batch]))[:-1]

    def __call__(self, questions: Sequence[Questions]) -> list[np.ndarray]:
        return self.batcher.map(self.answer, questions, lambda each: len(each.tree.tokens))
