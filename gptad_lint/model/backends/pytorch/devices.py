"""Choose the device and the precision."""

import torch

from gptad_lint.core.errors import LintError
from gptad_lint.model.networks import linear
from gptad_lint.model.protocol import Hardware, Request


def pick_device(wanted: str) -> str:
    if wanted == "auto":
        return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    kind, _, number = wanted.partition(":")
    if kind == "cuda" and int(number or 0) >= (count := torch.cuda.device_count()):
        raise LintError(f"the device {wanted} is not available: torch {torch.__version__} sees {count} CUDA devices")
    if kind == "mps" and not torch.backends.mps.is_available():
        raise LintError(f"the device mps is not available to torch {torch.__version__} on this machine")
    return wanted


def has_bf16() -> bool:
    """In hardware. oneDNN also offers an emulation on AVX-512, which is slower than fp32."""
    features = torch.cpu.get_capabilities()
    native = any(features.get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))
    return native and torch.backends.mkldnn.is_available() and torch.ops.mkldnn._is_mkldnn_bf16_supported()


def has_int8() -> bool:
    """The operators are private to torch, so try them, on weights that would saturate a 16-bit sum."""
    if not (torch.cpu.get_capabilities().get("avx2") and torch.backends.mkldnn.is_available()):
        return False
    weight, x, zeros = torch.ones(64, 64).triu() + 1, torch.ones(32, 64).triu(1), torch.zeros(64)
    try:
        return torch.allclose(linear.integer(weight, zeros, zeros, zeros + 1)(x), x @ weight, rtol=0.03, atol=0.5)
    except (RuntimeError, AttributeError):
        return False


def choose_hardware(request: Request, allows_int8: bool) -> Hardware:
    device, precision = pick_device(request.device), request.precision
    on_cpu = device == "cpu"
    offered = ["bf16"] * has_bf16() + ["int8"] * (allows_int8 and has_int8()) if on_cpu else ["fp16"]
    offered.append("fp32")
    if precision not in ("auto", *offered):
        raise LintError(
            f"--precision {precision} is not available for this detector on {device}; choose from {', '.join(offered)}"
        )
    return Hardware(device, offered[0] if precision == "auto" else precision)
