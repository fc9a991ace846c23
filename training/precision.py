"""Networks learn in bf16 where the hardware has it. Its emulation is many times slower than fp32."""

import torch

from gptad_lint.model.backends.pytorch.devices import has_bf16

ON_THIS_CPU = torch.bfloat16 if has_bf16() else torch.float32


def fastest_on(device: torch.device) -> torch.dtype:
    return ON_THIS_CPU if device.type == "cpu" else torch.bfloat16


def autocast(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=fastest_on(device) == torch.bfloat16)
