"""Opens a graph on ONNX Runtime."""

import os
from pathlib import Path
from typing import Any

# ONNX Runtime reports to its maker unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime


def open_session(graph: Path) -> Any:
    """Opens an inference session, which runs on the thread that calls it and starts no others."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
