"""Matrix products, in each numeric path. All take and give fp32."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}
TYPICAL_ROWS = 512  # oneDNN lays weights out for a batch of about this size
ROW_STEP = 32  # and builds a kernel for each shape, so keep shapes few
MIDDLE_BYTE = 128  # stands for zero, since x86 multiplies unsigned bytes by signed ones fastest
# Packing weights for oneDNN takes two private operators. A release that they were not tried with gets the public one.
CAN_PACK = torch.__version__.startswith("2.13.")


class Floating(nn.Module):
    """`x @ weight + bias`, with the product in `precision`."""

    def __init__(self, weight: Tensor, bias: Tensor, precision: str, device: torch.device) -> None:
        super().__init__()
        self.dtype, self.bias = DTYPES[precision], bias.to(device, copy=True)
        self.matrix = weight.to(device, self.dtype).t().contiguous()  # (out, in)
        self.is_packed = device.type == "cpu" and torch.backends.mkldnn.is_available() and CAN_PACK
        if self.is_packed:
            self.matrix = torch.ops.mkldnn._reorder_linear_weight(self.matrix, TYPICAL_ROWS)

    def forward(self, x: Tensor) -> Tensor:
        if not self.is_packed:
            return functional.linear(x.to(self.dtype), self.matrix).float().add_(self.bias)
        padded = functional.pad(x.to(self.dtype), (0, 0, 0, -len(x) % ROW_STEP))
        return (
            torch.ops.mkldnn._linear_pointwise(padded, self.matrix, None, "none", [], "")[: len(x)].float() + self.bias
        )


class IntegerProduct(torch.autograd.Function):
    """`x @ levels * step`, for unsigned bytes by signed ones."""

    @staticmethod
    def forward(_: Any, x: Tensor, levels: Tensor, step: Tensor) -> Tensor:
        return (x.double() @ levels.double()).float() * step

    @staticmethod
    def symbolic(graph: Any, x: Any, levels: Any, step: Any) -> Any:
        one = graph.op("Constant", value_t=torch.tensor(1, dtype=torch.float32))
        product = graph.op("com.microsoft::MatMulIntegerToFloat", x, levels, one, step)
        return product.setType(step.type().with_sizes([None, step.type().sizes()[0]]))


class Quantised(nn.Module):
    """The same in 8 bits, from the arrays that `backends/onnx/convert.py` makes of a weight."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.levels = nn.Buffer(torch.zeros(inputs, outputs, dtype=torch.int8))
        self.shrink, self.shift = (nn.Buffer(torch.rand(inputs)) for _ in range(2))
        self.step, self.bias = (nn.Buffer(torch.rand(outputs)) for _ in range(2))

    def weight_and_bias(self) -> tuple[Tensor, Tensor]:
        """The same product, for inputs that are not rounded."""
        weight = self.levels.float() * self.step
        return weight * self.shrink[:, None], self.bias + self.shift @ weight

    def floating(self, device: torch.device) -> nn.Module:
        return Floating(*self.weight_and_bias(), "fp32", device)


class RangeByRow(Quantised):
    """Each row of the input has its own range, so that a token's result does not depend on its batch."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs)
        self.column_sums = nn.Buffer(torch.rand(outputs))

    def forward(self, x: Tensor) -> Tensor:
        x = x * self.shrink + self.shift
        low = x.amin(1, keepdim=True)
        unit = (x.amax(1, keepdim=True) - low).clamp_min(1e-12) / 255
        rounded = (x * (1 / unit) + (0.5 - low / unit)).to(torch.uint8)
        return IntegerProduct.apply(rounded, self.levels, self.step) * unit + (low * self.column_sums + self.bias)


class RoundedProduct(torch.autograd.Function):
    """`x @ levels * step + bias`, with `x` rounded to signed bytes."""

    @staticmethod
    def forward(_: Any, x: Tensor, levels: Tensor, step: Tensor, bias: Tensor) -> Tensor:
        return (x.round().clamp(-MIDDLE_BYTE, MIDDLE_BYTE - 1).double() @ levels.double()).float() * step + bias

    @staticmethod
    def symbolic(graph: Any, x: Any, levels: Any, step: Any, bias: Any) -> Any:
        one, middle, zero = (
            graph.op("Constant", value_t=torch.tensor(value, dtype=dtype))
            for value, dtype in ((1, torch.float32), (MIDDLE_BYTE, torch.uint8), (0, torch.int8))
        )
        rounded = graph.op("QuantizeLinear", x, one, middle)
        product = graph.op("com.microsoft::MatMulIntegerToFloat", rounded, levels, one, step, middle, zero, bias)
        return product.setType(step.type().with_sizes([None, step.type().sizes()[0]]))


class FixedRange(Quantised):
    """For inputs that `shrink` and `shift` bring within a signed byte. It takes four operators in place of sixteen."""

    def forward(self, x: Tensor) -> Tensor:
        return RoundedProduct.apply(x * self.shrink + self.shift, self.levels, self.step, self.bias)
