"""What can be learned of this machine without importing torch."""

import importlib.util
import math
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

CUDA_INDEX = "https://download.pytorch.org/whl/cu130"  # PyTorch's own, for the CUDA that its Linux builds have


def read(path: Path) -> str:
    try:
        return path.read_text("utf-8")
    except OSError:
        return ""


def cpu_quota(root: Path = Path("/sys/fs/cgroup"), membership: Path = Path("/proc/self/cgroup")) -> int | None:
    """How many processors a container may keep busy. torch counts the host's."""
    own = re.search(r"^0::/(.*)$", read(membership), re.MULTILINE)
    group = Path(own[1] if own else "")
    limits = [read(root / folder / "cpu.max").split() for folder in (group, *group.parents)]  # cgroup v2
    limits.append([read(root / "cpu" / f"cpu.cfs_{part}_us").strip() for part in ("quota", "period")])  # v1
    shares = [int(limit[0]) / int(limit[1]) for limit in limits if len(limit) == 2 and limit[0].isdigit()]
    return max(1, math.floor(min(shares))) if shares else None


def cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(allowed, cpu_quota() or allowed)


def has_gpu() -> bool:
    """One for CUDA or ROCm, by the marks that its driver leaves. Whether torch can use it is another matter."""
    if os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1"):
        return False
    windows = os.path.join(os.environ.get("SYSTEMROOT", "/"), "System32", "nvcuda.dll")
    return any(map(os.path.exists, (windows, "/dev/nvidiactl", "/dev/kfd", "/usr/lib/wsl/lib/libcuda.so")))


def has_torch() -> bool:
    return importlib.util.find_spec("torch") is not None


def this_python() -> str:
    """As it is typed in this system's shells. No quoting suits both of Windows', so a plain name comes first."""
    on_path = shutil.which("python")
    if on_path and os.path.normcase(on_path) == os.path.normcase(sys.executable):
        return "python"
    if sys.platform != "win32":
        return shlex.quote(sys.executable)
    return f'cmd /c "{sys.executable}"' if " " in sys.executable else sys.executable


def how_to_add_torch() -> str:
    """On Windows, the torch of pip's usual index has no CUDA."""
    needs_index = sys.platform == "win32" and has_gpu()
    if os.environ.get("PRE_COMMIT"):
        index = f'"--extra-index-url={CUDA_INDEX}", ' if needs_index else ""
        return f"To add it, give the hook: additional_dependencies: [{index}torch, transformers]"
    index = f" --upgrade --extra-index-url {CUDA_INDEX}" if needs_index else ""
    return f"To add it, run: {this_python()} -m pip install{index} torch transformers"


def how_to_add_cuda() -> str:
    if os.environ.get("PRE_COMMIT"):
        return f'To add it, put "--extra-index-url={CUDA_INDEX}" among the hook\'s additional_dependencies'
    return f"To add it, run: {this_python()} -m pip install --force-reinstall --index-url {CUDA_INDEX} torch"
