"""The stage that makes the tagger that ships: the first one learns its teacher's probabilities.

The rerankers were fitted to taggers like the first. So it reads no real label again, which would make it surer than
those, and in the end it finds errors as often as they do.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from random import Random

import torch
from torch import Tensor

from gptad_lint.detectors.repair.kinds import KEEP
from gptad_lint.detectors.repair.kinds.spelling import Misspelling
from gptad_lint.detectors.repair.tagger import REAL, SYNTHETIC
from training.run import Run
from training.store import Artifacts
from training.tagger import loader, quantizing, soft_labels, warm_start
from training.tagger.learner import IGNORED, Learner, optimisers, tags_of
from training.tagger.validation import Validation
from training.trainer import Batch, Task, Trainer

PRIOR_SENTENCES = 3000  # with synthetic errors, which are ample for one number in each head
NEWTON_STEPS = 6  # the shift is under 1, so these settle it
SUREST = 1e-7  # how near 1 a probability can be in fp32


def losses(
    learner: Learner, synthetic_weight: float, batch: Tensor, tags: Tensor, probabilities: Tensor
) -> dict[str, Tensor]:
    is_unit = (batch[..., loader.SENTENCE_COLUMN] != loader.PADDING).reshape(-1, 1)
    by_head = (soft_labels.divergences(learner.logits(batch), tags, probabilities) * is_unit).sum(0) / is_unit.sum()
    return {"real": by_head[REAL], "synthetic": synthetic_weight * by_head[SYNTHETIC]}


def first_tagger(run: Run) -> Learner:
    learner = Learner(run.tagger_config, run.embeddings.narrow)
    warm_start.take_over(learner.tagger, run.tagger_config, run["default"].model, run["tables"].model, run.embeddings)
    return learner.to(run.device)


def shift_to_total(logits: Tensor, total: Tensor) -> Tensor:
    """What to add to each column of logits, for its probabilities to sum to that total."""
    shift = torch.zeros_like(total)
    for _ in range(NEWTON_STEPS):
        p = (logits + shift).sigmoid()
        shift += (total - p.sum(0)) / (p * (1 - p)).sum(0)
    return shift


def restore_prior(run: Run, learner: Learner) -> None:
    """The teacher finds errors less likely than the first tagger does, and misspellings most of all.

    A shift for every tag does worse than these two.
    """
    config = run.config.distilling
    stream = loader.synthetic_stream(run, 0, len(run.groups), "prior")
    sample = loader.batches(islice(stream, PRIOR_SENTENCES), config.rows, config.row_length)
    batches = [loader.as_tensor(batch).to(run.device) for batch in sample]

    def probabilities(tagger: Learner) -> Tensor:
        """(units, heads, tags)"""
        return torch.cat([tagger.logits(batch)[tags_of(batch) != IGNORED] for batch in batches]).float().softmax(2)

    totals = probabilities(first_tagger(run)).sum(0)
    for tag in (run.tags.index[KEEP], run.tags.index[Misspelling.tag]):
        shift = shift_to_total(probabilities(learner)[..., tag].logit(SUREST), totals[:, tag])
        learner.tagger.get_parameter("synthetic.bias")[tag] += shift[SYNTHETIC]
        learner.tagger.get_parameter("real.bias")[tag] += shift[REAL] - shift[SYNTHETIC]


def run(run: Run, own: Artifacts) -> None:
    config, schedule, random = run.config.distilling, run.config.distilling.schedule, Random(0)
    taught = [rows for group in run["teaching"].parts("taught", run.groups) for rows in group]
    packed = list(loader.batches(loader.in_passes(taught, config.passes, random), config.rows, config.row_length))

    def batches(stream: int, steps_done: int) -> Iterator[Batch]:
        for batch in packed[stream :: schedule.streams][steps_done * schedule.batches :]:
            rows, tags, probabilities = soft_labels.split(batch)
            yield loader.as_tensor(rows), tags, probabilities

    learner = first_tagger(run)
    task = Task(
        name="distilling",
        network=learner,
        losses=partial(losses, learner, config.synthetic_weight),
        batches=batches,
        optimisers=partial(optimisers, rate=schedule.rate),
        schedule=schedule.with_steps(len(packed) // (schedule.streams * schedule.batches)),
        validate=partial(Validation(run).figures, learner),
    )
    Trainer(task, own.folder / "checkpoint", run.device, run.processes).fit()
    restore_prior(run, learner)
    quantizing.write(run, own, learner.cpu().state_dict())
