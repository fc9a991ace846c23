"""A teacher's probabilities of the tags, as columns before a unit's row, and the loss of differing from them."""

import numpy as np
import torch
from torch import Tensor

from gptad_lint.model.protocol import TAGGER_HEADS

LIKELIEST = 8  # tags that each head keeps. The rest have a few thousandths at most, and count as one.
COLUMNS = 2 * len(TAGGER_HEADS) * LIKELIEST  # the tags, and then their probabilities


def added_to(rows: np.ndarray, table: np.ndarray) -> np.ndarray:
    """`table` is (units, heads, tags). Rows hold 16 bits, so a probability is stored as the bits of an fp16."""
    tags = np.argsort(-table, axis=2)[..., :LIKELIEST]
    probabilities = np.take_along_axis(table, tags, 2)
    # What the likeliest lacks of 1 is the chance of an error, which would be lost to rounding.
    probabilities[..., 0] = (1 - probabilities[..., 0]).clip(min=0)
    labels = np.stack([tags.astype(np.uint16), probabilities.astype(np.float16).view(np.uint16)], 1)
    return np.hstack([labels.reshape(len(rows), COLUMNS), rows])


def split(batch: np.ndarray) -> tuple[np.ndarray, Tensor, Tensor]:
    """The batch without these columns, and its tags and their probabilities, each as (units, heads, `LIKELIEST`)."""
    labels = batch[..., :COLUMNS].reshape(-1, 2, len(TAGGER_HEADS), LIKELIEST)
    tags, probabilities = labels[:, 0].astype(np.int64), labels[:, 1].view(np.float16).astype(np.float32)
    probabilities[..., 0] = 1 - probabilities[..., 0]
    return batch[..., COLUMNS:], torch.from_numpy(tags), torch.from_numpy(probabilities)


def divergences(logits: Tensor, tags: Tensor, probabilities: Tensor) -> Tensor:
    """Kullback-Leibler, for each unit and head."""
    of_tags = logits.float().log_softmax(2)
    of_rest = of_tags.scatter(2, tags, -torch.inf).logsumexp(2, keepdim=True)
    learned = torch.cat([of_tags.gather(2, tags), of_rest], 2)
    taught = torch.cat([probabilities, (1 - probabilities.sum(2, keepdim=True)).clamp_min(0)], 2)
    return (torch.xlogy(taught, taught) - taught * learned).sum(2)
