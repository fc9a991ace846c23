"""What can be learned of this machine without importing torch."""

import importlib.util
import math
import os
import re
import shlex
import sys
from pathlib import Path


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
    """By the marks that a driver leaves. Whether torch can use the GPU is another matter."""
    if sys.platform == "darwin":
        return os.uname().machine == "arm64"
    if os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1"):
        return False
    windows = os.path.join(os.environ.get("SYSTEMROOT", "/"), "System32", "nvcuda.dll")
    return any(map(os.path.exists, (windows, "/dev/nvidiactl", "/dev/kfd", "/usr/lib/wsl/lib/libcuda.so")))


def has_torch() -> bool:
    return importlib.util.find_spec("torch") is not None


def how_to_add_torch() -> str:
    if os.environ.get("PRE_COMMIT"):
        return "To add it, give the hook: additional_dependencies: [torch, transformers]"
    return f"To add it, run: {shlex.quote(sys.executable)} -m pip install torch transformers"
