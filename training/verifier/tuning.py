"""The stage in which the encoder learns to give the tagger's tags."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from gptad_lint.core.errors import LintError
from gptad_lint.detectors.repair.kinds import KEEP, TagSet
from gptad_lint.detectors.repair.tagger import REAL
from gptad_lint.detectors.repair.verifier import ADAPTERS, VerifierConfig
from gptad_lint.model import weights
from gptad_lint.model.networks.encoder import Encoder
from gptad_lint.model.protocol import TAGGER_HEADS
from training import precision
from training.config import Verifier
from training.run import Run
from training.store import Artifacts
from training.tagger import loader
from training.tagger.learner import ADAMW_BETAS, KEEP_BIAS, partial_losses, tags_of
from training.trainer import Batch, Named, Task, Trainer
from training.verifier import adapters, sentences
from training.verifier.sentences import HEAD_COLUMN, TOKEN_COLUMN

PACKED_TOGETHER = 8  # batches, since more sentences fill their rows better
# The adapters must fit, and what the second reranker learns from must still be unseen.
SAME_IN_EVERY_PASS = ("rank", "frozen_layers", "held_out_groups")


def states_of(encoder: Encoder, batch: Tensor) -> Tensor:
    """A row holds several sentences, and each token sees only its own."""
    sentence, places = batch[..., loader.SENTENCE_COLUMN], torch.arange(batch.shape[1], device=batch.device)
    is_same = (sentence[:, :, None] == sentence[:, None, :])[:, None]
    is_near = (places[:, None] - places).abs() <= encoder.body.config.local_attention // 2
    seen = {"full_attention": is_same, "sliding_attention": is_same & is_near}
    masks = {kind: torch.where(is_seen, 0.0, -torch.inf) for kind, is_seen in seen.items()}
    with precision.autocast(batch.device):
        return encoder.body(batch[..., TOKEN_COLUMN], attention_mask=masks).last_hidden_state.float()


def losses(encoder: Encoder, tags: TagSet, batch: Tensor) -> dict[str, Tensor]:
    logits, heads = encoder.logits(states_of(encoder, batch).flatten(0, 1)), batch[..., HEAD_COLUMN].flatten()
    in_families = torch.from_numpy(tags.families).T.to(batch.device) > 0
    by_token = partial_losses(logits[torch.arange(len(heads)), heads], tags_of(batch), in_families)
    return {"tagging": by_token.sum() / batch[..., loader.SENTENCE_COLUMN].count_nonzero()}


def packed(run: Run, own: Artifacts) -> list[np.ndarray]:
    config, groups = run.config.verifier, run.groups[run.config.verifier.held_out_groups :]

    def rows_of(group: int) -> list[np.ndarray]:
        rows = sentences.TokenRows(run, group)
        return [*rows.real(), *rows.synthetic(run.scaled(config.synthetic_sentences) // len(groups))]

    own.make_parts("rows", groups, rows_of, run.processes)
    ordered = sentences.in_order([rows for group in own.parts("rows", groups) for rows in group])
    together = loader.batches(ordered, PACKED_TOGETHER * config.rows, config.row_length)
    return [batch for several in together for batch in np.split(several, PACKED_TOGETHER) if batch.any()]


def keep_bias_of_real_errors(encoder: Encoder, tags: TagSet) -> Tensor:
    return encoder.head.bias.view(len(TAGGER_HEADS), -1)[REAL, tags.index[KEEP]]


def oversampling(config: Verifier) -> float:
    """The log of how much more often the encoder meets real errors than the labels have them."""
    return math.log(config.error_copies / config.correct_share)


def go_on(run: Run, encoder: Encoder, added: dict[str, adapters.Adapted]) -> None:
    config, file = run.config.verifier, run.earlier_or_shipped / ADAPTERS
    arrays, stored = weights.read(file, VerifierConfig)
    earlier = weights.describe(file).training["verifier"]
    if stored.tags != run.tags.names or any(earlier[key] != getattr(config, key) for key in SAME_IN_EVERY_PASS):
        raise LintError(f"to go on from {file}, keep its tags, and its {', '.join(SAME_IN_EVERY_PASS)}")
    if seen := earlier["shares"].keys() - config.shares.keys():
        raise LintError(f"{file} has learned from {', '.join(sorted(seen))}, so give that a share here too")
    adapters.take_over(added, arrays)
    encoder.head.load_state_dict({name: torch.from_numpy(arrays[f"head.{name}"]) for name in ("weight", "bias")})
    keep_bias_of_real_errors(encoder, run.tags).sub_(oversampling(config))


def run(run: Run, own: Artifacts) -> None:
    config, schedule, all_batches = run.config.verifier, run.config.verifier.schedule, packed(run, own)
    torch.manual_seed(0)
    encoder = Encoder(run.encoder_folder, len(run.tags.names))
    added = adapters.add_to(encoder, config.rank, config.frozen_layers, precision.fastest_on(run.device))
    if config.earlier_passes:
        go_on(run, encoder, added)
    else:
        encoder.head.weight.zero_()
        encoder.head.bias.zero_()[run.tags.index[KEEP]] = KEEP_BIAS
    if config.compile:  # layer by layer, so that most of them share their code
        for layer in encoder.body.layers:
            layer.compile(dynamic=False)

    def batches(stream: int, steps_done: int) -> Iterator[Batch]:
        for batch in all_batches[stream :: schedule.streams][steps_done * schedule.batches :]:
            yield (loader.as_tensor(batch),)

    def optimisers(named: Named) -> list[torch.optim.Optimizer]:
        return [torch.optim.AdamW([each for _, each in named], schedule.rate, ADAMW_BETAS, fused=True)]

    task = Task(
        name="verifier",
        network=nn.ModuleList([encoder.head, *added.values()]),
        losses=partial(losses, encoder.to(run.device), run.tags),
        batches=batches,
        optimisers=optimisers,
        schedule=schedule.with_steps(len(all_batches) // (schedule.streams * schedule.batches)),
    )
    Trainer(task, own.folder / "checkpoint", run.device, run.processes).fit()
    keep_bias_of_real_errors(encoder, run.tags).add_(oversampling(config))
    head = {f"head.{name}": each.cpu().numpy() for name, each in encoder.head.state_dict().items()}
    weights.write(own.model / ADAPTERS, adapters.in_8_bits(added) | head, VerifierConfig(run.tags.names), run.config)
