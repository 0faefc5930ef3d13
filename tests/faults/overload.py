"""Ten times the load that a server can carry, while one caller goes on recalling."""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count

import grpc

from regulars_service.settings import Settings
from tests.faults import flood
from tests.faults.report import Report, percentile, spread
from tests.faults.rig import phone
from tests.faults.talk import FACTS

_TIMES = 10
# The second is from gRPC itself, once its queue for that RPC is full.
_REFUSALS = ("RESOURCE_EXHAUSTED", "CANCELLED")
_EXPECTED = {"OK", *_REFUSALS, "UNAVAILABLE", "DEADLINE_EXCEEDED", "FAILED"}


def run(rig, *, seconds):
    api, report = rig.server().start().api(), Report()
    api.publish(languages=["en"])
    for caller in map(phone, range(flood.CALLERS)):
        for category, value in FACTS[:20]:
            api.write(category, value, caller=caller)
    pool = rig.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("spawn")))
    numbers, target = count(step=200_000), (api.address, api.key)
    caller = _Caller(api)
    report.figures["Recall when idle"] = spread(caller.recalls_during(pool.submit(time.sleep, 3)))

    def endure(label, job):
        waits = caller.recalls_during(job)
        outcomes, took = job.result()
        recovery = report.eventually(caller.is_well_served, f"no recovery from {label}")
        refusals = [wait for code in _REFUSALS for wait in outcomes.get(code, [])]
        report.figures[f"{label}: outcomes"] = {name: len(each) for name, each in outcomes.items()}
        report.figures[f"{label}: refused after"] = spread(refusals)
        for code in _REFUSALS:
            report.figures[f"{label}: {code} after"] = spread(outcomes.get(code, []))
        report.figures[f"{label}: recovered after"] = f"{recovery:.1f} s"
        report.require(outcomes.keys() <= _EXPECTED, f"{label} met {set(outcomes) - _EXPECTED}")
        report.require(refusals, f"no {label} was refused")
        report.within(percentile(refusals or [0], 0.5), 0.1, f"the median refusal of {label}")
        report.within(recovery, 5, f"recovering from {label}")
        if not label.startswith("Recall"):
            in_time = sum(wait <= flood.DEADLINES["Recall"] for wait in waits) / len(waits)
            report.figures[f"{label}: Recall meanwhile"] = f"{spread(waits)}, {in_time:.1%} in time"
            report.within(percentile(waits, 0.95), 0.2, f"Recall's p95 under {label}")
        return outcomes, took

    for rpc in flood.DEADLINES:
        # The first requests load what they need, which is no part of capacity.
        pool.submit(flood.closed_loop, *target, rpc, next(numbers), 0.5, 2).result()
        job = pool.submit(flood.closed_loop, *target, rpc, next(numbers), seconds / 2, 8)
        capacity = job.result()
        report.figures[f"{rpc}: capacity"] = f"{capacity:.0f}/s"
        for times in (3, _TIMES) if rpc == "Recall" else (_TIMES,):
            rate, label = capacity * times, f"{rpc} x{times}"
            job = pool.submit(flood.open_loop, *target, rpc, next(numbers), seconds, rate)
            outcomes, took = endure(label, job)
            offered = sum(map(len, outcomes.values())) / seconds
            goodput = len(outcomes.get("OK", [])) / took
            report.figures[f"{label}: offered"] = f"{offered:.0f}/s, {offered / capacity:.1f} times"
            report.figures[f"{label}: goodput"] = f"{goodput:.0f}/s, {goodput / capacity:.0%}"
            if goodput < capacity / 5:
                report.delays.append(f"{label} left {goodput / capacity:.0%} of the goodput")

    # Each one that is let in replays all that the floods wrote.
    streams = Settings.model_fields["max_watchers"].default * _TIMES
    endure(f"Watch x{_TIMES}", pool.submit(flood.watchers, *target, seconds, streams))
    return report


class _Caller:
    def __init__(self, api):
        self._api, self._numbers = api, count()

    def recalls_during(self, job):
        """How long each took. One that failed counts as the whole of its deadline."""
        waits = []
        while not job.done():
            waits.append(self._recall())
            time.sleep(0.04)
        return waits

    def is_well_served(self):
        self._api.write("notes", "Rang again", caller=phone(99_999))
        return all(self._recall() < 0.1 for _ in range(5))

    def _recall(self):
        began = time.monotonic()
        try:
            self._api.memory.Recall(flood.request("Recall", next(self._numbers)), timeout=5)
        except grpc.RpcError:
            return 5
        return time.monotonic() - began
