"""The stage in which the tagger learns real errors.

A copy is fine-tuned without each fold, and gives the out-of-fold predictions that the reranker learns from. The copies
are then averaged, and fine-tuned a little more on all the groups.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from gptad_lint.detectors.repair.tagger import REAL, SYNTHETIC
from gptad_lint.model.batching import of_one_size
from gptad_lint.model.protocol import FEATURE_COLUMNS
from training import mechanics, precision
from training.config import FineTuning
from training.run import Run
from training.store import Artifacts
from training.tagger import loader
from training.tagger.learner import IGNORED, Learner, loss, optimisers, partial_losses, tags_of
from training.tagger.predictions import Predictions
from training.tagger.validation import Validation
from training.trainer import Batch, Task, Trainer

PREDICTED_AT_ONCE = 2048  # units, as in a training batch
Weights = dict[str, Tensor]


class Featurized(NamedTuple):
    rows: np.ndarray  # one for each unit, with its tag last
    is_real: bool


def losses(learner: Learner, config: FineTuning, batch: Tensor) -> dict[str, Tensor]:
    """The first rows hold real errors, and the rest hold synthetic ones."""
    tags, logits, cut = tags_of(batch), learner.logits(batch), config.real_rows * config.row_length
    units = (tags[:cut] != IGNORED).sum()
    return {
        "real": partial_losses(logits[:cut, REAL], tags[:cut], learner.in_families).sum() / units,
        "synthetic": config.synthetic_weight * loss(logits[cut:, SYNTHETIC], tags[cut:]),
    }


def learner_with(run: Run, weights: Weights) -> Learner:
    learner = Learner(run.tagger_config, run.embeddings.narrow)
    learner.load_state_dict(weights)
    return learner


def fine_tune(run: Run, own: Artifacts, name: str, start: Weights, groups: Iterable[int], passes: int) -> Weights:
    config, schedule, random = run.config.fine_tuning, run.config.fine_tuning.schedule, Random(name)
    real = [each.rows for group in groups for each in own.part("featurized", group) if each.is_real]
    packed = list(loader.batches(loader.in_passes(real, passes, random), config.real_rows, config.row_length))

    def batches(stream: int, steps_done: int) -> Iterator[Batch]:
        sentences = loader.synthetic_stream(run, stream, schedule.streams, f"{name} {steps_done}")
        synthetic = loader.batches(sentences, config.synthetic_rows, config.row_length)
        remaining = packed[stream :: schedule.streams][steps_done * schedule.batches :]
        for rows, made in zip(remaining, synthetic, strict=False):
            yield (loader.as_tensor(np.concatenate([rows, made])),)

    learner = learner_with(run, start)
    task = Task(
        name=f"fine-tuning, {name}",
        network=learner,
        losses=partial(losses, learner, config),
        batches=batches,
        optimisers=partial(optimisers, rate=schedule.rate),
        schedule=schedule.with_steps(len(packed) // (schedule.streams * schedule.batches)),
        validate=partial(Validation(run).figures, learner),
    )
    Trainer(task, own.folder / f"checkpoint-{name}", run.device, run.processes).fit()
    return learner.cpu().state_dict()


def predict(learner: Learner, sentences: list[np.ndarray]) -> list[Predictions]:
    """`sentences` have their tags, which are not read."""

    def of_batch(same_length: list[np.ndarray]) -> list[Predictions]:
        batch = loader.as_tensor(np.stack(same_length)[..., :-1]).to(learner.embeddings.device)
        with precision.autocast(batch.device):
            states = learner.tagger.states(learner.words(batch), batch[..., FEATURE_COLUMNS])
        probabilities = learner.tagger.logits(states.float()).softmax(2).cpu()
        return Predictions.of(probabilities, learner.in_families.cpu()).split([len(each) for each in same_length])

    return of_one_size(of_batch, sentences, len, PREDICTED_AT_ONCE)


def run(run: Run, own: Artifacts) -> None:
    config = run.config.fine_tuning

    def featurize(group: int) -> list[Featurized]:
        as_labelled = loader.Loader(run, group).as_labelled
        labelled = mechanics.labelled_in(run, group)
        return [Featurized(as_labelled(each), each.origin != "synthetic") for each in labelled]

    def without_fold(fold: int) -> Weights:
        groups = [group for group in run.groups if group % config.folds != fold]
        return fine_tune(run, own, f"fold-{fold}", run["pretraining"].load("weights"), groups, config.fold_passes)

    def out_of_fold(group: int) -> list[Predictions]:
        learner = learner_with(run, own.part("weights", group % config.folds)).to(run.device)
        return predict(learner, [each.rows for each in own.part("featurized", group)])

    own.make_parts("featurized", run.groups, featurize, run.processes)
    own.make_parts("weights", range(config.folds), without_fold, processes=1)  # each starts processes of its own
    own.make_parts("predictions", run.groups, out_of_fold, run.device_processes)
    copies = own.parts("weights", range(config.folds))
    mean = {name: torch.stack([each[name] for each in copies]).mean(0) for name in copies[0]}
    own.save("tagger", fine_tune(run, own, "all", mean, run.groups, config.last_passes))
