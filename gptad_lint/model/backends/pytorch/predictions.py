"""From a network's logits to what the paper's detectors need to know of each token."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from gptad_lint.model.backends.pytorch.lanes import Lanes
from gptad_lint.model.batching import Batcher
from gptad_lint.model.protocol import Prediction


class Logits(NamedTuple):
    """Of one sequence."""

    crossed: Tensor  # [i, j] is the logit of token j at position i
    totals: Tensor  # each position's log-sum-exp
    favourites: Tensor  # the tokens that were most probable at each position, best first


class Predictor(ABC):
    def __init__(self, tokenizer: Tokenizer, embeddings: Tensor, window: int, lanes: Lanes) -> None:
        self.tokenizer, self.embeddings, self.window = tokenizer, embeddings, window
        self.vocabulary, self.run = len(embeddings), lanes.map
        self.batcher = Batcher(str(embeddings.device))

    @abstractmethod
    def logits(self, sequences: Sequence[Sequence[int]], top: int) -> list[Logits]: ...

    def predict_batch(self, sequences: Sequence[Sequence[int]], top: int) -> list[Prediction]:
        embeddings, found = self.embeddings, self.logits(sequences, top)
        log_p = torch.cat([each.crossed.diagonal() - each.totals for each in found])
        position = torch.cat([each.crossed.logsumexp(0) - each.totals for each in found])
        own = embeddings[torch.tensor([token for each in sequences for token in each], device=embeddings.device)]
        favourites = embeddings[torch.cat([each.favourites for each in found])]
        losses = -functional.cosine_similarity(own[:, None], favourites, dim=2)
        table = torch.cat([log_p[:, None], position[:, None], losses], 1).cpu().double().numpy()
        parts = np.split(table, np.cumsum([len(each) for each in sequences[:-1]]))
        return [Prediction(part[:, 0], part[:, 1], part[:, 2:]) for part in parts]

    def predict(self, sequences: Sequence[Sequence[int]], favourites: int) -> list[Prediction]:
        return self.batcher.map(partial(self.predict_batch, top=favourites), sequences, len)
