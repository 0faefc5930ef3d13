"""Measures Recall, and prints the tables of docs/performance.md. Linux only."""

import argparse
import json
import os
import tempfile
from pathlib import Path

os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
os.environ.setdefault("GRPC_VERBOSITY", "NONE")

from tests.bench import busy, report, scale, side_by_side

PARTS = ("side_by_side", "busy", "scale")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the evaluation sets' folder")
    parser.add_argument("--only", choices=PARTS, action="append", help="run just this part")
    parser.add_argument("--facts", type=int, default=1_000_000, help="the large size")
    parser.add_argument(
        "--work",
        type=Path,
        default=Path(tempfile.gettempdir(), "regulars-bench"),
        help="keeps Mem0, the loaded facts (7 GB), the figures and the plot",
    )
    options = parser.parse_args()
    work = options.work.resolve()
    work.mkdir(parents=True, exist_ok=True)
    parts = {
        "side_by_side": lambda: side_by_side.measure(options.data, work),
        "busy": lambda: busy.measure(options.data),
        "scale": lambda: scale.measure(options.data, work, options.facts),
    }
    for name in options.only or PARTS:
        figures = parts[name]()
        (work / f"{name}.json").write_text(json.dumps(figures))
        print(getattr(report, name)(figures), end="\n\n", flush=True)
        if name == "side_by_side":
            report.plot(figures, work / "recall-latency.png")


if __name__ == "__main__":
    main()
