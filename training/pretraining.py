"""The screen's first and longest lesson: to tag planted errors, and to guess hidden words."""

from collections.abc import Iterator
from functools import partial

import torch
from torch import Tensor

from gptad_lint.detectors.repair.tags import TAG
from training import feed, team
from training.examples import GROUPS
from training.learner import IGNORED, Learner, in_bf16, loss, optimisers, tags_of
from training.work import Work

STEPS, RATE, STEADY = 4800, 0.012, 0.3
ROWS, ROW = 32, 64  # attention costs less in short rows, and few sentences are longer
HIDDEN, HIDDEN_WEIGHT = 10, 0.12  # units to guess, in each row of half the batch; and that task's part in the loss


def losses(learner: Learner, batch: Tensor, places: Tensor) -> Tensor:
    """`places` numbers the units to hide, through the whole batch."""
    tags = tags_of(batch)
    hidden = torch.zeros_like(tags, dtype=torch.bool).index_fill(0, places, True)
    answers = batch[..., 2].flatten().masked_fill(tags != TAG["keep"], IGNORED)
    with in_bf16():
        states = learner.states(batch, hidden.view(batch.shape[:2]))
        tagging = loss(learner.screen.planted(states), tags.masked_fill(hidden, IGNORED))
        return torch.stack([tagging, HIDDEN_WEIGHT * loss(learner.guess(states[places]), answers[places])])


def batches(work: Work, member: int) -> Iterator[team.Batch]:
    sentences = feed.spoiled(work, range(member, GROUPS, team.MEMBERS))
    for packed in feed.batches(sentences, team.BATCHES * ROWS, ROW):
        for batch in feed.as_tensor(packed).split(ROWS):
            places = torch.rand(ROWS // 2, ROW).topk(HIDDEN).indices + ROW * torch.arange(ROWS // 2)[:, None]
            yield batch, places.flatten()


def run(work: Work) -> None:
    torch.manual_seed(0)
    learner, steps = Learner(work["embeddings"].narrow), max(1, STEPS // work.every)
    course = team.Course(
        partial(losses, learner), partial(batches, work), partial(optimisers, rate=RATE), steps, STEADY
    )
    team.fit(learner, course)
    work.keep("pretrained", learner.state_dict())
