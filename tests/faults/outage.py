"""Postgres refuses or hangs: every RPC says UNAVAILABLE in time, and service returns by itself."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import grpc
from google.protobuf.message_factory import GetMessageClass
from grpc_health.v1 import health_pb2, health_pb2_grpc

from regulars_service.api.routes import SERVICES
from tests.faults.mirror import Mirror, whole_history
from tests.faults.report import Report, spread
from tests.support import Proxy, turns
from tests.support.api import AGENT, NUMBER

_WHOSE = {"agent": AGENT, "caller": {"number": NUMBER}}
# The others go empty: their key can't be checked, so nothing may be said about their fields.
_REQUESTS = {
    "Recall": _WHOSE | {"query": "any allergies?"},
    "Write": _WHOSE | {"category": "allergies", "value": "Allergic to latex"},
    "Remember": _WHOSE | {"call_id": "lost", "turns": turns("I prefer mornings.")},
}


def run(rig, *, deadlines, lasting):
    link = rig.enter_context(Proxy(rig.postgres.socket))
    url = rig.postgres.through(link, rig.postgres.new_database())
    server = rig.server(database_url=url, heartbeat_seconds=0.5).start()
    api = server.new_workspace()
    api.publish()
    api.write("allergies", "Allergic to penicillin")
    calls, report, mirror = _every_rpc(api), Report(), Mirror()

    def health():
        check = health_pb2_grpc.HealthStub(server.channel).Check
        answer = check(health_pb2.HealthCheckRequest(), timeout=10)
        return answer.ServingStatus.Name(answer.status)

    def serves():
        recalled = "Allergic to penicillin" in api.values("allergies")
        return recalled and api.write("preferences", "Prefers mornings")

    for fault, begin in (("refusing", link.cut), ("hanging", link.hang)):
        # With the caches warm, the server could be tempted to answer from them.
        serves()
        with ThreadPoolExecutor(len(calls) + 2) as pool:
            watching = mirror.follow(api, timeout=lasting + 60)
            next(watching)
            begin()
            began = time.monotonic()
            healed = threading.Event()
            watcher = pool.submit(_outcome, partial(_watch_until, healed, watching))
            unhealthy = pool.submit(
                report.eventually, lambda: health() == "NOT_SERVING", f"{fault}: health stayed well"
            )
            for deadline in deadlines:
                answers = pool.map(_outcome, (partial(call, deadline) for call in calls.values()))
                codes, seconds = zip(*answers, strict=True)
                for rpc, code in zip(calls, codes, strict=True):
                    report.require(code == "UNAVAILABLE", f"{fault}: {rpc}, {deadline} s: {code}")
                report.figures[f"{fault}, deadline {deadline:g} s"] = (
                    f"{codes.count('UNAVAILABLE')} of {len(calls)} RPCs UNAVAILABLE, "
                    f"the last after {max(seconds):.2f} s"
                )
            report.figures[f"{fault}, NOT_SERVING after"] = f"{unhealthy.result():.1f} s"
            # Callers keep ringing, which is what drives a pool's back-off up.
            rings = []
            while time.monotonic() < began + lasting:
                rings.append(_outcome(partial(calls["Recall"], 0.2)))
                time.sleep(0.05)
            _judge_recalls(report, fault, rings)
            link.heal()
            healed.set()
            lasted = time.monotonic() - began
            back = report.eventually(serves, f"{fault}: service did not return")
            well = back + report.eventually(lambda: health() == "SERVING", f"{fault}: still ill")
            report.within(well, 5, f"{fault}: returning")
            report.figures[f"{fault} for {lasted:.0f} s"] = (
                f"serving {back:.2f} s after its end, healthy after {well:.2f} s"
            )
            # A stream either sits a short outage out or ends openly.
            code, after = watcher.result()
            report.require(code in ("OK", "UNAVAILABLE"), f"{fault}: an open Watch met {code}")
            report.figures[f"{fault}, an open Watch"] = f"{code} after {after:.1f} s"
    report.violations += mirror.catch_up(api).differences(whole_history(api))
    return report


def _judge_recalls(report, fault, rings):
    codes = Counter(code for code, _ in rings)
    report.require("OK" not in codes, f"{fault}: Recall answered without Postgres")
    if late := codes.total() - codes["UNAVAILABLE"]:
        report.delays.append(f"{fault}: {late} Recalls missed a deadline of 0.2 s")
    seconds = spread([took for _, took in rings])
    report.figures[f"{fault}, Recalls with 0.2 s"] = f"{dict(codes)}, {seconds}"


def _every_rpc(api):
    """By name, each a function of the deadline."""

    def call(method, deadline):
        request = GetMessageClass(method.input_type)(**_REQUESTS.get(method.name, {}))
        path = f"/{method.containing_service.full_name}/{method.name}"
        # On the wire a unary call is a stream of one.
        stream = api.server.channel.unary_stream(path)
        metadata = [("authorization", f"Bearer {api.key}")]
        return list(stream(request.SerializeToString(), deadline, metadata))

    return {m.name: partial(call, m) for service in SERVICES for m in service.methods}


def _watch_until(healed, heartbeats):
    for _ in heartbeats:
        if healed.is_set():
            return heartbeats.close()
    raise AssertionError("Watch ended as if there were no more to tell")


def _outcome(call):
    began = time.monotonic()
    try:
        call()
    except grpc.RpcError as error:
        return error.code().name, time.monotonic() - began
    return "OK", time.monotonic() - began
