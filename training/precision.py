"""Networks learn in bf16 where the hardware has it. Its emulation is many times slower than fp32."""

from collections.abc import Callable
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from gptad_lint.model.backends.pytorch.devices import has_bf16

ON_THIS_CPU = torch.bfloat16 if has_bf16() else torch.float32


def fastest_on(device: torch.device) -> torch.dtype:
    return ON_THIS_CPU if device.type == "cpu" else torch.bfloat16


def autocast(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=fastest_on(device) == torch.bfloat16)


class WithoutEmulation(TorchFunctionMode):
    """For torch's own code that asks for bf16 on any hardware, as Muon does. Where that is slow, it gets fp32."""

    def __torch_function__(self, func: Callable, types: object, args: tuple = (), kwargs: dict | None = None) -> Any:
        if func is torch.Tensor.bfloat16:
            return args[0].to(fastest_on(args[0].device), copy=True)
        return func(*args, **(kwargs or {}))
