"""Train the screen: first on planted errors and hidden words, then on real errors. This stage wants a GPU.

It reads only group-*.xz, gpt2.xz and data/, and writes screen and opinions.xz, so it can run on another machine.
"""

import copy
import gc
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gptad_lint.detectors.repair.reading import FIRST_ROWS, SHORTLIST
from gptad_lint.detectors.repair.tags import NAMES
from gptad_lint.model.networks.screen import WIDTH, Screen
from training import feed
from training.examples import FOLDS, GROUPS, Example
from training.feed import ROW, ROWS, SENTENCE_COLUMN, TAG_COLUMN
from training.opinions import Opinions
from training.work import Work

STEPS, RATE = 12_000, 2.2e-3  # each on two batches
KEPT_EVERY = 500  # steps
TUNING_PASSES, TUNING_RATE = 4, 3e-4
HIDDEN, HIDDEN_WEIGHT = 22, 0.12  # units to guess, in each row of half the batch; and that task's part in the loss
IGNORED = -100
Judged = list[tuple[Example, np.ndarray]]


class Learner(nn.Module):
    def __init__(self, embeddings: dict[str, np.ndarray]) -> None:
        super().__init__()
        self.words = nn.Buffer(torch.from_numpy(embeddings["levels"] * embeddings["step"]).float(), persistent=False)
        self.screen = Screen(FIRST_ROWS[-1], len(NAMES), nn.Linear, self.words.shape[1])
        self.guess = nn.Sequential(
            nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.LayerNorm(WIDTH), nn.Linear(WIDTH, SHORTLIST + 1)
        )
        for module in self.modules():
            if isinstance(module, nn.Linear):
                nn.init.normal_(module.weight, std=0 if module is self.screen.real else 0.025)
                nn.init.zeros_(module.bias)
        nn.init.normal_(self.screen.traits, std=0.3)

    def states(self, batch: Tensor, hidden: Tensor | None = None) -> Tensor:
        words, traits, sentences = self.words[batch[..., :2]], batch[..., 2:TAG_COLUMN], batch[..., SENTENCE_COLUMN]
        if hidden is not None:
            words, traits = words * ~hidden[..., None, None], traits * ~hidden[..., None]
        return self.screen.states(words, traits, sentences[:, None, None] == sentences[:, None, :, None])

    def losses(self, batch: Tensor, real_rows: int) -> Tensor:
        """The first rows may hold real errors. If none does, words are hidden in half of the rows."""
        tags = batch[..., TAG_COLUMN].masked_fill(batch[..., SENTENCE_COLUMN] == 0, IGNORED)
        if real_rows:
            logits, cut = self.screen.logits(self.states(batch)), real_rows * ROW
            real = functional.cross_entropy(logits[:cut, 1], tags.flatten()[:cut])
            return torch.stack([0.5 * functional.cross_entropy(logits[cut:, 0], tags.flatten()[cut:]), real])
        places = torch.rand(len(batch) // 2, ROW, device=batch.device).topk(HIDDEN).indices
        places = (places + ROW * torch.arange(len(places), device=batch.device)[:, None]).flatten()
        hidden = torch.zeros_like(tags, dtype=torch.bool).flatten().index_fill(0, places, True).view_as(tags)
        states, answers = self.states(batch, hidden), batch[..., 2].masked_fill(tags != 0, IGNORED).flatten()
        tagging = functional.cross_entropy(self.screen.planted(states), tags.masked_fill(hidden, IGNORED).flatten())
        return torch.stack(
            [tagging, HIDDEN_WEIGHT * functional.cross_entropy(self.guess(states[places]), answers[places])]
        )

    def given(self, batch: np.ndarray) -> Tensor:
        own = torch.from_numpy(batch.view(np.int16))
        return (own.pin_memory() if self.words.is_cuda else own).to(
            self.words.device, non_blocking=True
        ).long() & 0xFFFF

    def fit(self, batches: Iterable[np.ndarray], steps: int, rate: float, real_rows: int, kept: Path | None) -> None:
        """Progress is kept in the file `kept`, if there is one, and goes on from there."""
        groups = [
            {"params": [each for each in self.parameters() if each.dim() == axes], "weight_decay": decay}
            for axes, decay in ((1, 0), (2, 0.1))
        ]
        optimiser, warm_up = torch.optim.AdamW(groups, rate, (0.9, 0.98), fused=True), min(400, steps // 10 + 1)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / warm_up, 1 - n / steps))
        total, started = torch.zeros(2, device=self.words.device), time.monotonic()
        parts: tuple[Any, ...] = self, optimiser, schedule
        if kept and kept.exists():
            for part, state in zip(parts, torch.load(kept, self.words.device), strict=True):
                part.load_state_dict(state)
        self.train()
        for step, batch in enumerate(islice(batches, steps - schedule.last_epoch), schedule.last_epoch + 1):
            with torch.enable_grad():
                with torch.autocast(self.words.device.type, torch.bfloat16):
                    losses = self.losses(self.given(batch), real_rows)
                losses.sum().backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            total += losses
            if kept and (step % KEPT_EVERY == 0 or step == steps):
                torch.save([part.state_dict() for part in parts], kept.with_suffix(".new"))
                kept.with_suffix(".new").replace(kept)
                means = " and ".join(f"{each / KEPT_EVERY:.4f}" for each in total.tolist())
                print(f"step {step} of {steps}: losses {means}, {time.monotonic() - started:.0f} s", flush=True)
                total.zero_()
        self.eval()

    def tune(self, real: list[np.ndarray], spoiled: Iterator[np.ndarray], seed: int) -> None:
        """Half of each batch keeps the planted errors in mind."""
        random, half = Random(seed), ROWS // 2
        passes = (sentence for _ in range(TUNING_PASSES) for sentence in random.sample(real, len(real)))
        own = list(feed.batches(passes, half))
        mixed = (np.concatenate([batch, other[:half]]) for batch, other in zip(own, spoiled, strict=False))
        self.fit(mixed, len(own), TUNING_RATE, half, None)

    def judge(self, sentences: list[np.ndarray]) -> Opinions:
        parts = []
        for batch in map(self.given, feed.batches(sentences, fullness=0.6)):  # so that all fit
            with torch.autocast(self.words.device.type, torch.bfloat16), torch.compiler.set_stance("force_eager"):
                states = self.states(batch)
            numbers, order = batch[..., SENTENCE_COLUMN].flatten().sort(stable=True)
            parts.append(Opinions.of(self.screen.logits(states[order[numbers > 0]].float()).softmax(2)))
        found = Opinions(*map(np.concatenate, zip(*parts, strict=True)))
        assert len(found.wrong) == sum(map(len, sentences))
        return found


def caught(judged: Judged, opinions: list[Opinions]) -> str:
    """By the screen alone, with each opinion, where it flags one in a hundred of the correct published sentences."""
    wrong = np.concatenate([each.wrong for each in opinions])
    starts = np.cumsum([0, *(len(units) for _, units in judged)])[:-1]
    is_error = np.concatenate([units[:, -1] > 0 for _, units in judged])
    worst, at_error = (np.maximum.reduceat(each, starts) for each in (wrong, wrong * is_error[:, None]))
    sources = np.array([each.source for each, _ in judged])
    is_wrong = np.array([bool(each.errors) for each, _ in judged])
    bar = np.quantile(worst[(sources == "live") & ~is_wrong], 0.99, 0)
    shares = {
        name: (at_error[(sources == name) & is_wrong] > bar).mean(0) for name in ("bad", "live", "hard", "planted")
    }
    return ", ".join(f"{name} {100 * planted:.1f} and {100 * real:.1f}" for name, (planted, real) in shares.items())


def run(work: Work) -> None:
    tokenizer, embeddings = work["gpt2.xz"]

    def describe(group: int) -> Judged:
        source = feed.Source(work, group, tokenizer)
        return [(each, source.as_it_is(each)) for each in source.group.judged]

    judged, spoiled = work.map(describe, range(GROUPS)), feed.spoiled_batches(work, tokenizer)
    gc.freeze()
    torch.manual_seed(0)
    learner = Learner(embeddings).to("cuda" if torch.cuda.is_available() else "cpu")
    for layer in learner.screen.layers if learner.words.is_cuda else ():
        layer.compile(dynamic=False)
    doubled = map(np.concatenate, zip(spoiled, spoiled, strict=False))
    learner.fit(doubled, max(1, STEPS // work.every), RATE, 0, work.folder / "pretrained")
    start, opinions = copy.deepcopy(learner.state_dict()), {}
    for fold in range(
        FOLDS + 1
    ):  # each leaves out the groups that it judges, and the last, which ships, leaves out none
        learner.load_state_dict(start)
        taught = (pair for group, own in enumerate(judged) if group % FOLDS != fold for pair in own)
        learner.tune([units for each, units in taught if each.source != "planted"], spoiled, fold)
        for group in range(fold, GROUPS, FOLDS) if fold < FOLDS else ():
            opinions[group] = learner.judge([units for _, units in judged[group]])
    work.keep("screen", {name: each.half().cpu().numpy() for name, each in learner.screen.state_dict().items()})
    work.keep("opinions.xz", [opinions[group] for group in range(GROUPS)], preset=0)
    print("caught:", caught([pair for own in judged for pair in own], [opinions[group] for group in range(GROUPS)]))
