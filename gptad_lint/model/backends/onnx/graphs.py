"""Open the exported graphs. Each that has products in 8 bits has a twin, which takes its weights as signed bytes.

Both give the same bits, and with VNNI the twin's products take half the time. But x86 without VNNI adds neighbouring
products of unsigned and signed bytes in 16 bits, where they saturate. So a trial product decides between them.
"""

from functools import cache
from pathlib import Path

import numpy as np

from gptad_lint.model.backends.onnx.runtime import onnxruntime

Arrays = dict[str, np.ndarray]
GRAPHS = Path(__file__).parent
TRIAL_SIZE = 64  # of each side, which is enough for the kernel that real products use


def twin_of(graph: Path) -> Path:
    return graph.with_suffix(".signed.onnx")


def session(graph: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    # With these, each graph would keep the most memory that it ever needed.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    if graph.stem != "projection":  # the others run no faster for that, and would take half as long again to open
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(graph.read_bytes(), options, ["CPUExecutionProvider"])


@cache
def are_signed_products_exact() -> bool:
    shape = TRIAL_SIZE, TRIAL_SIZE
    largest = {"x": np.full(shape, 255, np.uint8), "levels": np.full(shape, 127, np.int8)}
    (product,) = session(twin_of(GRAPHS / "trial.onnx")).run(None, largest | {"step": np.ones(TRIAL_SIZE, np.float32)})
    return bool((product == 255 * 127 * TRIAL_SIZE).all())


def as_signed(weights: Arrays) -> Arrays:
    """As a twin takes them."""
    return weights | {name: (each ^ 128).view(np.int8) for name, each in weights.items() if each.dtype == np.uint8}
