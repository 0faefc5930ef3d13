"""Opens a graph on ONNX Runtime."""

import os
from pathlib import Path
from typing import Any

# ONNX Runtime reports to its maker unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime


def open_session(graph: Path, threads: int = 1) -> Any:
    """Opens a session that runs on the thread that calls it, helped by `threads` - 1 others."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # A spinning thread would take the core that the event loop or Postgres needs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
