"""The screen as it learns: with its words at hand, and with a second task, which is to guess hidden words."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim import Optimizer

from gptad_lint.detectors.repair.reading import FIRST_ROWS, SHORTLIST
from gptad_lint.detectors.repair.tags import NAMES, TAG
from gptad_lint.model.networks.screen import WIDTH, Screen
from training.feed import SENTENCE_COLUMN, TAG_COLUMN
from training.team import Named

IGNORED = -100
START_AT_ZERO = ("mix", "down", "planted", "real", "guess.3")  # so each layer starts by changing nothing
INNER_MATRICES = ("screen.layers", "screen.from_", "guess.0")
PACES, USUAL_PACE = {"screen.traits": 2, "screen.real.weight": 1}, 0.3  # of the rest, against the inner matrices' rate


def in_bf16() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16)


def tags_of(batch: Tensor) -> Tensor:
    return batch[..., TAG_COLUMN].masked_fill(batch[..., SENTENCE_COLUMN] == 0, IGNORED).flatten()


def loss(logits: Tensor, answers: Tensor) -> Tensor:
    return functional.cross_entropy(logits.float(), answers, ignore_index=IGNORED)


def optimisers(named: Named, rate: float) -> list[Optimizer]:
    """Muon for the inner matrices, and AdamW for the rest."""
    inner = {name: each for name, each in named if each.dim() == 2 and name.startswith(INNER_MATRICES)}
    others = [
        {
            "params": [each],
            "lr": rate * PACES.get(name, USUAL_PACE),
            "weight_decay": 0.03 if each.dim() == 2 else 0,
        }
        for name, each in named
        if name not in inner
    ]
    return [
        torch.optim.Muon(inner.values(), rate, weight_decay=0.05, momentum=0.93),
        torch.optim.AdamW(others, betas=(0.9, 0.98), eps=1e-10, fused=True),
    ]


class Learner(nn.Module):
    def __init__(self, words: np.ndarray) -> None:
        super().__init__()
        self.words = nn.Buffer(torch.from_numpy(words).bfloat16(), persistent=False)
        self.screen = Screen(FIRST_ROWS[-1], len(NAMES), nn.Linear, words.shape[1])
        self.guess = nn.Sequential(
            nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.LayerNorm(WIDTH), nn.Linear(WIDTH, SHORTLIST + 1)
        )
        for name, module in self.named_modules():
            if isinstance(module, nn.Linear):
                nn.init.normal_(module.weight, std=0 if name.endswith(START_AT_ZERO) else 0.7 / module.in_features**0.5)
                nn.init.zeros_(module.bias)
        nn.init.normal_(self.screen.traits, std=0.15)
        self.screen.get_parameter("planted.bias").data[TAG["keep"]] = 8  # nearly every unit is right

    def states(self, batch: Tensor, hidden: Tensor | None = None) -> Tensor:
        """`hidden` is true for the units that it may not see."""
        words, traits, sentences = self.words[batch[..., :2]], batch[..., 2:TAG_COLUMN], batch[..., SENTENCE_COLUMN]
        if hidden is not None:
            words, traits = words * ~hidden[..., None, None], traits * ~hidden[..., None]
        return self.screen.states(words, traits, sentences)
