"""`make faults`: runs the scenarios at full size, and exits 1 if a promise was broken."""

import argparse
import signal
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import structlog

from tests.faults import chaos, limits, outage, overload, sequences, sharing, soak, wipe
from tests.faults.report import Report
from tests.faults.rig import Rig, start_together
from tests.support.disks import CannotMount
from tests.support.scripted_model import ScriptedModel

_SHOWN = 10


def _sequences(rig, seed):
    model = rig.enter_context(ScriptedModel())
    settings = {"model": "openai:scripted", "model_url": model.url, "model_key": "scripted"}
    settings["database_url"] = rig.postgres.new_database()
    replicas = start_together(rig.server(**settings), rig.server(**settings))
    return sequences.run(replicas, model, seed=seed, examples=100)


def _chaos(operations, *faults):
    return lambda rig, seed: chaos.run(rig, seed=seed, operations=operations, faults=faults)


SCENARIOS = {
    "sequences": _sequences,
    "chaos-shared": _chaos(35_000, *chaos.COMMON, *chaos.SLOWER, *chaos.OF_SHARED_VECTORS),
    "chaos-embedded": _chaos(35_000, *chaos.COMMON, *chaos.SLOWER, *chaos.OF_EMBEDDED_VECTORS),
    "chaos-standby": _chaos(30_000, *chaos.OF_A_PAIR, *chaos.BESIDE_A_PAIR),
    "sharing": lambda rig, seed: sharing.run(rig, seed=seed, rounds=400, faults=20),
    "outage": lambda rig, seed: outage.run(rig, deadlines=(1, 5, 30), lasting=60),
    "wipe": lambda rig, seed: wipe.run(rig, seed=seed, callers=20),
    "limits": lambda rig, seed: limits.run(rig, fill_a_caller=True, at_once=16),
    "overload": lambda rig, seed: overload.run(rig, seconds=10),
    "soak": lambda rig, seed: soak.run(rig, seed=seed, calls=12_000, seconds=600),
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="decides operations and faults")
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=SCENARIOS)
    options = parser.parse_args()
    # The servers have process groups of their own, so only unwinding stops them.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    broken = 0
    for name in options.only:
        print(f"{name} (seed {options.seed})", flush=True)
        began = time.monotonic()
        try:
            with TemporaryDirectory(prefix="regulars-") as folder, Rig(Path(folder)) as rig:
                report = SCENARIOS[name](rig, options.seed)
        except CannotMount as error:
            report = Report(violations=[f"not run, since {error}"])
        for figure, value in report.figures.items():
            print(f"  {figure}: {value}")
        problems = report.violations + report.delays
        for problem in problems[:_SHOWN]:
            print(f"  VIOLATION {problem}")
        print(f"  {len(problems)} violations in {time.monotonic() - began:.0f} s\n", flush=True)
        broken += len(problems)
    return int(broken > 0)


if __name__ == "__main__":
    raise SystemExit(main())
