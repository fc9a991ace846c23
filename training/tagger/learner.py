"""The tagger as it learns: with its embeddings at hand, and with a head that guesses masked words."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim import Optimizer

from gptad_lint.detectors.repair.kinds import KEEP, TagSet
from gptad_lint.detectors.repair.tagger import TaggerConfig
from gptad_lint.model.networks.tagger import Tagger
from gptad_lint.model.protocol import TOKEN_COLUMNS
from training import precision
from training.tagger.loader import BATCH_FEATURE_COLUMNS, PADDING, SENTENCE_COLUMN, TAG_COLUMN
from training.trainer import Named

IGNORED = -100  # an answer that the loss passes over
START_AT_ZERO = ("mix", "down", "synthetic", "real", "guess")  # so that each layer starts by changing nothing
PRODUCT_SPREAD, FEATURE_SPREAD = 0.7, 0.15  # at the start, so that words and token features begin about equally loud
KEEP_BIAS = 8  # nearly every unit is right, and the first steps should not be spent on learning that
INNER_MATRICES = ("tagger.layers", "tagger.from_", "before_guess")
# AdamW's rate, as a multiple of Muon's. A row of the token features is seldom seen, and the real head has few steps.
RATE_FACTORS, USUAL_RATE_FACTOR = {"tagger.token_features": 2, "tagger.real.weight": 1}, 0.3
# Near the optimisers' defaults, with a shorter memory, since a run has only a few thousand steps.
MUON = {"weight_decay": 0.05, "momentum": 0.93}
ADAMW_DECAY, ADAMW_BETAS, ADAMW_EPSILON = 0.03, (0.9, 0.98), 1e-10


def tags_of(batch: Tensor) -> Tensor:
    return batch[..., TAG_COLUMN].masked_fill(batch[..., SENTENCE_COLUMN] == PADDING, IGNORED).flatten()


def loss(logits: Tensor, answers: Tensor) -> Tensor:
    return functional.cross_entropy(logits.float(), answers, ignore_index=IGNORED)


def partial_losses(logits: Tensor, labels: Tensor, in_families: Tensor) -> Tensor:
    """One for each unit, whose label may leave a choice of tags, as `loader.free_of` says."""
    of_tags = logits.float().log_softmax(1)
    outside_families = of_tags[:, None].masked_fill(in_families, -torch.inf).logsumexp(2)
    of_labels = torch.cat([of_tags, outside_families, torch.zeros_like(of_tags[:, :1])], 1)
    return functional.nll_loss(of_labels, labels, ignore_index=IGNORED, reduction="none")


def optimisers(named: Named, rate: float) -> list[Optimizer]:
    """Muon for the inner matrices, and AdamW for the rest."""
    inner = {name: each for name, each in named if each.dim() == 2 and name.startswith(INNER_MATRICES)}
    others = [
        {
            "params": [each],
            "lr": rate * RATE_FACTORS.get(name, USUAL_RATE_FACTOR),
            "weight_decay": ADAMW_DECAY if each.dim() == 2 else 0,
        }
        for name, each in named
        if name not in inner
    ]
    return [
        torch.optim.Muon(inner.values(), rate, **MUON),  # type: ignore[arg-type]
        torch.optim.AdamW(others, betas=ADAMW_BETAS, eps=ADAMW_EPSILON, fused=True),
    ]


class Learner(nn.Module):
    def __init__(self, config: TaggerConfig, embeddings: np.ndarray) -> None:
        super().__init__()
        width, features, self.keep = config.shape.width, config.token_features, config.tags.index(KEEP)
        self.embeddings = nn.Buffer(torch.from_numpy(embeddings).bfloat16(), persistent=False)
        self.in_families = nn.Buffer(torch.from_numpy(TagSet(config.tags).families).T > 0, persistent=False)
        self.tagger = Tagger(config.shape, features.table_rows, len(config.tags), nn.Linear, embeddings.shape[1])
        self.before_guess = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.LayerNorm(width))
        self.guess = nn.Linear(width, features.sizes()["common_token"])
        for name, module in self.named_modules():
            if isinstance(module, nn.Linear):
                starts_at_zero = name.rpartition(".")[2] in START_AT_ZERO
                nn.init.normal_(module.weight, std=0 if starts_at_zero else PRODUCT_SPREAD / module.in_features**0.5)
                nn.init.zeros_(module.bias)
        nn.init.normal_(self.tagger.token_features, std=FEATURE_SPREAD)
        self.tagger.get_parameter("synthetic.bias").data[self.keep] = KEEP_BIAS

    def words(self, batch: Tensor) -> Tensor:
        return self.embeddings[batch[..., TOKEN_COLUMNS]].float()

    def states(self, batch: Tensor, masked: Tensor | None = None) -> Tensor:
        """`masked` is true for the units that it may not see."""
        words, features = self.words(batch), batch[..., BATCH_FEATURE_COLUMNS]
        if masked is not None:
            words, features = words.masked_fill(masked[..., None, None], 0), features.masked_fill(masked[..., None], 0)
        return self.tagger.states(words, features, batch[..., SENTENCE_COLUMN])

    def logits(self, batch: Tensor) -> Tensor:
        """(units, heads, tags)"""
        with precision.autocast(batch.device):
            return self.tagger.logits(self.states(batch))
