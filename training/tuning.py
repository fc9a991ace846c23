"""The screen's second lesson: real errors.

For each fold, a copy is tuned without that fold's groups, and judges them for the decider. The copies are then
averaged, and tuned a little more on all groups, to give the screen that ships.
"""

from collections.abc import Iterator
from functools import partial
from random import Random

import numpy as np
import torch
from torch import Tensor

from gptad_lint.model.batching import of_one_size
from training import feed, team
from training.examples import FOLDS, GROUPS, Example
from training.learner import Learner, in_bf16, loss, optimisers, tags_of
from training.opinions import Opinions
from training.work import Work

FOLD_PASSES, LAST_PASSES = 2, 1
RATE, STEADY = 0.002, 0.05
REAL_ROWS, PLANTED_ROWS, ROW = 16, 5, 96
PLANTED_WEIGHT = 0.4
JUDGED_AT_ONCE = 2048  # units
Judged = list[tuple[Example, np.ndarray]]  # each with its units, as the screen reads them


def losses(learner: Learner, batch: Tensor) -> Tensor:
    """The first rows hold real errors, and the rest keep the planted ones in mind."""
    tags, cut = tags_of(batch), REAL_ROWS * ROW
    with in_bf16():
        logits = learner.screen.logits(learner.states(batch))
    return torch.stack([PLANTED_WEIGHT * loss(logits[cut:, 0], tags[cut:]), loss(logits[:cut, 1], tags[:cut])])


def tuned(work: Work, learner: Learner, groups: list[Judged], passes: int, seed: int) -> Learner:
    real, random = [units for own in groups for each, units in own if each.source != "planted"], Random(seed)
    packed = list(
        feed.batches((each for _ in range(passes) for each in random.sample(real, len(real))), REAL_ROWS, ROW)
    )

    def batches(member: int) -> Iterator[team.Batch]:
        planted = feed.batches(feed.spoiled(work, range(member, GROUPS, team.MEMBERS), seed), PLANTED_ROWS, ROW)
        for both in zip(packed[member :: team.MEMBERS], planted, strict=False):
            yield (feed.as_tensor(np.concatenate(both)),)

    steps = max(1, len(packed) // (team.MEMBERS * team.BATCHES))
    team.fit(learner, team.Course(partial(losses, learner), batches, partial(optimisers, rate=RATE), steps, STEADY))
    return learner


def judge(learner: Learner, judged: Judged) -> list[Opinions]:
    def of_batch(sentences: list[np.ndarray]) -> list[Opinions]:
        batch = feed.as_tensor(np.stack(sentences)[..., :-1])  # without the tags
        with in_bf16():
            states = learner.screen.states(learner.words[batch[..., :2]], batch[..., 2:])
        return Opinions.of(learner.screen.logits(states).softmax(2)).sentences(list(map(len, sentences)))

    return of_one_size(of_batch, [units for _, units in judged], len, JUDGED_AT_ONCE)


def run(work: Work) -> None:
    def describe(group: int) -> Judged:
        source = feed.Source(work, group)
        return [(each, source.as_it_is(each)) for each in source.group.judged]

    def learner_of(*names: str) -> Learner:
        """With the average of the weights that are kept under these names."""
        learner, states = Learner(words), [work[name] for name in names]
        learner.load_state_dict({key: sum(each[key] for each in states) / len(states) for key in states[0]})
        return learner

    words = work["embeddings"].narrow
    judged, copies = work.make("judged", GROUPS, describe), [f"tuned-{fold}" for fold in range(FOLDS)]
    for fold, name in enumerate(copies):
        if not work.has(name):
            taught = [own for group, own in enumerate(judged) if group % FOLDS != fold]
            work.keep(name, tuned(work, learner_of("pretrained"), taught, FOLD_PASSES, 1 + fold).state_dict())
    work.make("opinions", GROUPS, lambda group: judge(learner_of(copies[group % FOLDS]), judged[group]))
    last = tuned(work, learner_of(*copies), judged, LAST_PASSES, 1 + FOLDS)
    work.keep("screen", {name: each.numpy() for name, each in last.screen.state_dict().items()})
