"""ONNX Runtime, with its telemetry off. By default, its official builds report to their maker over the network.

The only switch that stops all of that is a variable, which is read once, on import. Import it from here alone.
"""

import os

SWITCH = "ORT_DISABLE_TELEMETRY"
before = os.environ.get(SWITCH)
os.environ[SWITCH] = "1"
try:
    import onnxruntime
finally:
    if before is None:
        del os.environ[SWITCH]
    else:
        os.environ[SWITCH] = before

__all__ = ["onnxruntime"]
