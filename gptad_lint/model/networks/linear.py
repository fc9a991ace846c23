"""GPT-2's matrix products, in each numeric path. All take and give fp32."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

Linear = Callable[[Tensor], Tensor]
DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}
TYPICAL_ROWS = 512  # oneDNN lays weights out for a batch of about this size


def floating_product(weight: Tensor, precision: str, device: torch.device) -> Linear:
    matrix = weight.to(device, DTYPES[precision]).t().contiguous()  # (out, in)
    if device.type == "cpu" and torch.backends.mkldnn.is_available():
        packed = torch.ops.mkldnn._reorder_linear_weight(matrix, TYPICAL_ROWS)
        return lambda x: torch.ops.mkldnn._linear_pointwise(x, packed, None, "none", [], "")
    return lambda x: functional.linear(x, matrix)


def floating(weight: Tensor, bias: Tensor, precision: str, device: torch.device) -> Linear:
    """`x @ weight + bias`, with the product in `precision`."""
    product, bias = floating_product(weight, precision, device), bias.to(device, copy=True)
    return lambda x: product(x.to(DTYPES[precision])).float().add_(bias)


def integer_product(levels: Tensor, step: Tensor) -> Linear:
    """From unsigned bytes x to `x @ levels * step` in fp32."""
    # The packer ignores strides.
    packed = torch.ops.onednn.qlinear_prepack(levels.to(torch.int8).t().contiguous(), [TYPICAL_ROWS, len(levels)])
    zeros, product = torch.zeros(len(step), dtype=torch.long), torch.ops.onednn.qlinear_pointwise
    return lambda x: product(x, 1.0, 0, packed, step, zeros, None, 1.0, 0, torch.float32, "none", [], "")


def integer(weight: Tensor, bias: Tensor, mean: Tensor, spread: Tensor) -> Linear:
    """The same in 8 bits, on x86. `mean` and `spread` describe each input channel on ordinary text.

    GPT-2 has a few huge channels, which would leave no bits for the rest. So channels are centred, and the
    difference in their sizes is shared with the weights. Each row has its own range, so that a token's result
    does not depend on its batch.
    """
    bias = torch.addmv(bias, weight.t(), mean)
    stretch = (spread / torch.linalg.vector_norm(weight, dim=1)).sqrt()
    shrink, shift = 1 / stretch, -mean / stretch
    scaled = weight * stretch[:, None]
    # AVX2 adds neighbouring products in 16 bits, and saturates unless two weights sum to 128 at most.
    pair_sums = (scaled[0::2] + scaled[1::2]).abs_().amax(0)
    step = torch.maximum(pair_sums, torch.maximum(scaled.amax(0), -scaled.amin(0))).clamp_min_(1e-12) / 127
    levels = scaled.div_(step).round_()
    column_sums = levels.sum(0) * step
    product = integer_product(levels, step)

    def apply(x: Tensor) -> Tensor:
        x = torch.addcmul(shift, x, shrink)
        low = x.amin(1, keepdim=True)
        unit = (x.amax(1, keepdim=True) - low).clamp_min_(1e-12) / 255
        y = product(x.mul_(1 / unit).add_(0.5 - low / unit).to(torch.uint8))
        return torch.addcmul(bias, y, unit, out=y).addcmul_(low, column_sums)

    return apply
