"""The table of numeric back ends. The first that accepts a model runs it."""

import importlib.util
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gptad_lint.core.errors import LintError
from gptad_lint.model import machine
from gptad_lint.model.protocol import Backend, Encoder, Hardware, Model, Request

BACKENDS = (
    "onnx",
    "pytorch",
    "causal",
)
SMALL_JOB = 200  # sentences; the CPU is done with fewer before torch has been imported


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except LintError:
        raise
    except Exception as error:  # tokenizers and safetensors raise nothing narrower for a damaged file
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        raise LintError(f"cannot load the model in {folder}: {reason}") from error


def backend(name: str, folder: Path, request: Request) -> Backend:
    try:
        return importlib.import_module(f"{__name__}.{name}")
    except ModuleNotFoundError as error:
        if error.name not in ("torch", "transformers"):
            raise
        wish = f"--device {request.device}" if request.device not in ("auto", "cpu") else f"the model in {folder}"
        wish = wish if request.precision in ("auto", "int8") else f"--precision {request.precision}"
        raise LintError(f"{wish} needs the extra [torch]. {machine.how_to_add_torch()}") from error


def check_for_encoder() -> None:
    """Before anything is downloaded."""
    if not (machine.has_torch() and importlib.util.find_spec("transformers")):
        raise LintError(f"the deep profile needs the extra [torch]. {machine.how_to_add_torch()}")


def load_encoder(folder: Path, hardware: Hardware, threads: int | None) -> Encoder:
    from gptad_lint.model.backends.pytorch.encoder import TorchEncoder

    return TorchEncoder(folder, hardware, threads)


def is_gpu_worth_it(sentences: int) -> bool:
    """Whether `auto` should try a GPU for a job of this size. Where torch is imported already, that costs nothing."""
    if "torch" not in sys.modules and not (sentences >= SMALL_JOB and machine.has_gpu() and machine.has_torch()):
        return False
    from gptad_lint.model.backends.pytorch.devices import pick_device

    return pick_device("auto") != "cpu"


def may_use_gpu() -> bool:
    """As far as that can be told without importing torch."""
    return machine.has_gpu() and machine.has_torch()


def gpu_advice() -> str:
    """What this machine's GPU lacks, if it has one."""
    if not machine.has_gpu():
        return ""
    if not machine.has_torch():
        return f"The GPU needs the extra [torch]. {machine.how_to_add_torch()}"
    from gptad_lint.model.backends.pytorch.devices import has_cuda_build

    return "" if has_cuda_build() else f"The GPU needs a torch with CUDA. {machine.how_to_add_cuda()}"


def load(folder: Path, request: Request) -> tuple[Model, Hardware]:
    with reading(folder):
        config = json.loads((folder / "config.json").read_bytes())
        modules = (backend(name, folder, request) for name in BACKENDS)
        chosen = next(module for module in modules if module.accepts(folder, config, request))
        hardware = chosen.choose_hardware(request)
        return chosen.load(folder, config, hardware, request.threads), hardware
