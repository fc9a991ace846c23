"""What rounding to 8 bits needs to know of the input of a matrix product."""

import numpy as np
import torch
from torch import Tensor


def mean_and_spread(rows: Tensor) -> np.ndarray:
    """Of each channel. The fourth power heeds rare large values, and no quiet channel is stretched too far."""
    mean = rows.mean(0)
    spread = (rows - mean).pow(4).mean(0).pow(0.25)
    return torch.stack([mean, spread.clamp_min(spread.median() / 2)]).half().numpy()
