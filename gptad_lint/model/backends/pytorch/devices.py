"""Choose the device and the precision."""

import torch

from gptad_lint.core.errors import LintError
from gptad_lint.model.protocol import Hardware, Request


def pick_device(wanted: str) -> str:
    """MPS is taken only by name: it compiles a graph for each shape, and a check has very many."""
    if wanted == "auto":
        return "cuda" if torch.cuda.is_available() else "cpu"
    kind, _, number = wanted.partition(":")
    if kind == "cuda" and int(number or 0) >= (count := torch.cuda.device_count()):
        raise LintError(f"the device {wanted} is not available: torch {torch.__version__} sees {count} CUDA devices")
    if kind == "mps" and not torch.backends.mps.is_available():
        raise LintError(f"the device mps is not available to torch {torch.__version__} on this machine")
    return wanted


def has_cuda_build() -> bool:
    return torch.backends.cuda.is_built()


def has_bf16() -> bool:
    """In hardware. oneDNN also offers an emulation on AVX-512, which is slower than fp32."""
    features = torch.cpu.get_capabilities()
    native = any(features.get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))
    return native and torch.backends.mkldnn.is_available()


def choose_hardware(request: Request) -> Hardware:
    device, precision = pick_device(request.device), request.precision
    on_a_cpu = ["fp32", "bf16"] if has_bf16() else ["fp32"]
    offered = on_a_cpu if device == "cpu" else ["fp16", "fp32"]
    if precision not in ("auto", *offered):
        raise LintError(
            f"--precision {precision} is not available for this model on {device}; choose from {', '.join(offered)}"
        )
    return Hardware(device, offered[0] if precision == "auto" else precision)
