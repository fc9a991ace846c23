"""The longest stage: the tagger learns to tag synthetic errors, and to guess masked words."""

from collections.abc import Iterator
from functools import partial

import torch
from torch import Tensor

from training import precision
from training.run import Run
from training.store import Artifacts
from training.tagger import loader, warm_start
from training.tagger.learner import IGNORED, Learner, loss, optimisers, tags_of
from training.tagger.validation import Validation
from training.trainer import Batch, Task, Trainer

COMMON_TOKEN_COLUMN = loader.BATCH_FEATURE_COLUMNS.start  # the first token feature, which is what is guessed


def losses(learner: Learner, masked_weight: float, batch: Tensor, places: Tensor) -> dict[str, Tensor]:
    """`places` numbers the units to mask, through the whole batch. A wrong word is not worth guessing."""
    tags = tags_of(batch)
    masked = torch.zeros_like(tags, dtype=torch.bool).index_fill(0, places, True)
    answers = batch[..., COMMON_TOKEN_COLUMN].flatten().masked_fill(tags != learner.keep, IGNORED)
    with precision.autocast(batch.device):
        states = learner.states(batch, masked.view(batch.shape[:2]))
        guesses = learner.guess(learner.before_guess(states[places]))
        return {
            "tagging": loss(learner.tagger.synthetic(states), tags.masked_fill(masked, IGNORED)),
            "guessing": masked_weight * loss(guesses, answers[places]),
        }


def batches(run: Run, stream: int, steps_done: int) -> Iterator[Batch]:
    """A run that goes on draws new errors, so that it need not replay all the old ones first."""
    config = run.config.pretraining
    sentences = loader.synthetic_stream(run, stream, config.schedule.streams, f"pretraining {steps_done}")
    random = torch.Generator().manual_seed(steps_done * config.schedule.streams + stream)
    masked_rows = max(1, config.rows // 2)
    row_starts = config.row_length * torch.arange(masked_rows)[:, None]
    # A step's batches are packed together, since more sentences fill their rows better.
    for packed in loader.batches(sentences, config.schedule.batches * config.rows, config.row_length):
        for batch in loader.as_tensor(packed).split(config.rows):
            in_rows = torch.rand(masked_rows, config.row_length, generator=random).topk(config.masked_per_row).indices
            yield batch, (row_starts + in_rows).flatten()


def run(run: Run, own: Artifacts) -> None:
    config = run.config.pretraining
    torch.manual_seed(0)
    learner = Learner(run.tagger_config, run.embeddings.narrow)
    if earlier := run.earlier_model:
        warm_start.take_over(learner.tagger, run.tagger_config, earlier, run["tables"].model, run.embeddings)
        for each in learner.tagger.real.parameters():  # it starts afresh, as it does with no earlier tagger
            each.zero_()
    task = Task(
        name="pretraining",
        network=learner,
        losses=partial(losses, learner, config.masked_weight),
        batches=partial(batches, run),
        optimisers=partial(optimisers, rate=config.schedule.rate),
        schedule=config.schedule.with_steps(run.scaled(config.schedule.steps)),
        validate=partial(Validation(run).figures, learner),
    )
    Trainer(task, own.folder / "checkpoint", run.device, run.processes).fit()
    own.save("weights", learner.cpu().state_dict())
