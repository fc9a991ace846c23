"""What can be learned of this machine without importing torch."""

import math
import os
import platform
import re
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


def fingerprint() -> list[object]:
    """What the choice of device and precision depends on, apart from torch's version."""
    flags = re.search(r"^(?:flags|Features)\s*:.*", read(Path("/proc/cpuinfo")), re.MULTILINE)
    variables = ("CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ONEDNN_MAX_CPU_ISA", "ATEN_CPU_CAPABILITY")
    return [
        sys.platform,
        platform.machine(),
        flags[0] if flags else platform.node(),
        sorted(path.name for path in Path("/dev").glob("nvidia[0-9]*")),
        [os.environ.get(name) for name in variables],
    ]
