"""Two replicas serve the workload while everything around them is broken in turn."""

import signal
import threading
import time
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from random import Random

import grpc

from tests.faults.journal import Stored
from tests.faults.mirror import Mirror, counted_facts, queued_calls, whole_history
from tests.faults.report import Report
from tests.faults.rig import start_together
from tests.faults.standby import Pair
from tests.faults.vectors import CORRUPTIONS, SharedVectors, wipe_folder
from tests.faults.workload import POLICY, Workload
from tests.support import Proxy, eventually
from tests.support.scripted_model import Reply, ScriptedModel

COMMON = ("kill_replica", "crash_postgres", "cut_postgres", "hang_model", "fail_model")
SLOWER = ("kill_both", "restart_postgres", "hang_postgres")
OF_SHARED_VECTORS = ("cut_vectors", "hang_vectors", "wipe_vectors")
OF_EMBEDDED_VECTORS = ("wipe_embedded", "corrupt_embedded")
# These two need a primary and a standby, in place of the rig's one Postgres.
OF_A_PAIR = ("fail_over", "fill_disk")
BESIDE_A_PAIR = ("kill_replica", "kill_both", "hang_model", "fail_model")

_CLIENTS = 8
_LONGEST_SECONDS = 1800


def run(rig, *, seed, operations, faults, lasting=(0.5, 4)):
    """Goes on until every fault has struck and the operations are done."""
    cluster = _Cluster(rig, seed, lasting, set(faults))
    workload, api = cluster.workload, cluster.workload.apis[0]
    struck, live, finished = Counter(), Mirror(), threading.Event()
    began = time.monotonic()

    def strike():
        """The calm between faults is counted in operations, so a slow machine does as many."""
        calm = min(operations // len(faults), 600)
        while True:
            for fault in cluster.random.sample(faults, len(faults)):
                due = workload.done.total() + calm
                eventually(lambda due=due: finished.is_set() or workload.done.total() >= due, 300)
                enough = len(struck) == len(faults) and workload.done.total() >= operations
                if enough or finished.is_set() or time.monotonic() > began + _LONGEST_SECONDS:
                    return
                getattr(cluster, fault)()
                struck[fault] += 1

    def follow():
        while not finished.wait(0.05):
            with suppress(grpc.RpcError):
                for _ in live.follow(cluster.random.choice(workload.apis)):
                    if finished.is_set():
                        break

    with ThreadPoolExecutor(3) as pool:
        jobs = [pool.submit(strike), pool.submit(follow)]
        jobs.append(pool.submit(workload.run, _CLIENTS, finished.is_set))
        try:
            wait(jobs, return_when=FIRST_COMPLETED)
        finally:
            finished.set()
    for job in jobs:
        job.result()
    seconds = time.monotonic() - began

    # A Reset whose client gave up may still be under way, and a stop waits for it.
    for server in cluster.servers[1:]:
        server.stop()
    eventually(lambda: not queued_calls(api), timeout=120)
    workload.journal.queue_is_empty(time.monotonic())
    history = eventually(lambda: whole_history(api))
    rows = [Stored(e.caller.number, e.category, e.value, e.superseded) for e in history]
    violations, checked = workload.journal.check(rows, counted_facts(api))
    report = Report(violations=violations + workload.unexpected)
    report.require(workload.done.total() >= operations, "time ran out before the operations did")
    report.violations += [f"live copy: {d}" for d in live.catch_up(api).differences(history)]
    report.violations += [f"fresh copy: {d}" for d in Mirror().catch_up(api).differences(history)]
    cluster.check_index(report)
    for server in cluster.servers:
        for event in ("internal_error", "background_job_failed"):
            lines = [line for line in server.log().splitlines() if event in line]
            report.require(not lines, f"{len(lines)} times in the log: {lines[:1]}")
    report.figures = {
        "operations": f"{workload.done.total()} in {seconds:.0f} s: {dict(workload.done)}",
        "faults": f"{struck.total()}: {dict(struck)}",
        "what clients met": dict(workload.errors),
        "writes and endings that waited in the queue": len(workload.journal.queued),
        **checked,
        "entries at the end": len(history),
        "events in the live copy": live.events,
    }
    return report


class _Cluster:
    """Each fault returns once it has been undone."""

    def __init__(self, rig, seed, lasting, faults):
        self.rig, self.random, self.lasting = rig, Random(seed), lasting
        shared = not faults.isdisjoint(OF_SHARED_VECTORS)
        self.vectors = SharedVectors(rig) if shared else None
        model = rig.enter_context(ScriptedModel())
        settings = {"model": "openai:scripted", "model_url": model.url, "model_key": "scripted"}
        settings |= {"remember_seconds": 2, "heartbeat_seconds": 0.5, "retry_seconds": 0.2}
        settings |= self.vectors.settings if shared else {}
        if faults.isdisjoint(OF_A_PAIR):
            # One replica can lose Postgres, in the middle of a commit too, while the other goes on.
            self.link = rig.enter_context(Proxy(rig.postgres.socket))
            url = rig.postgres.new_database()
            urls = [url, rig.postgres.through(self.link, url)]
        else:
            self.pair = rig.enter_context(Pair.running())
            urls = [self.pair.url] * 2
        self.servers = start_together(*(rig.server(database_url=u, **settings) for u in urls))
        api = self.servers[0].new_workspace()
        api.publish(**POLICY)
        self.workload = Workload([api.on(server) for server in self.servers], seed)
        model.default = self.workload.calls.answer

    def kill_replica(self, meanwhile=lambda server: None):
        server = self.random.choice(self.servers)
        server.kill()
        meanwhile(server)
        server.start()

    def kill_both(self):
        for server in self.servers:
            server.kill()
        start_together(*self.servers)

    def crash_postgres(self):
        self.rig.restart_postgres(signal.SIGKILL)

    def restart_postgres(self):
        self.rig.restart_postgres(signal.SIGINT)

    def cut_postgres(self):
        self._for_a_while(self.link.cut, self.link.heal)

    def hang_postgres(self):
        self._for_a_while(self.link.hang, self.link.heal)

    def hang_model(self):
        awake = self.workload.calls.model_awake
        self._for_a_while(awake.clear, awake.set, at_least=2.2)

    def fail_model(self):
        status, wait = self.random.choice([(503, "0"), (429, "3"), (401, "0")])
        fail = partial(setattr, self.workload.calls, "model_error")
        error = Reply("Down", status=status, headers={"Retry-After": wait})
        self._for_a_while(partial(fail, error), partial(fail, None))

    def fail_over(self):
        self.pair.fail_over()

    def fill_disk(self):
        self._for_a_while(self.pair.disk.fill, self.pair.disk.empty)
        self.pair.recover()

    def cut_vectors(self):
        self._for_a_while(self.vectors.link.cut, self.vectors.link.heal)

    def hang_vectors(self):
        self._for_a_while(self.vectors.link.hang, self.vectors.link.heal)

    def wipe_vectors(self):
        self.vectors.store.wipe()

    def wipe_embedded(self):
        self.kill_replica(wipe_folder)

    def corrupt_embedded(self):
        self.kill_replica(self.random.choice(list(CORRUPTIONS.values())))

    def check_index(self, report):
        """Every caller is recalled by meaning again, and no point outlives its fact."""
        api, server = self.workload.apis[0], self.servers[0]
        callers = {written.caller for written in self.workload.journal.written}

        def whole():
            return not any(api.recall("my doctor", caller=each).degraded for each in callers)

        def clean():
            current = server.sql("select vector_id::text from entries where ended_at is null")
            return self.vectors.store.point_ids() <= {vector_id for (vector_id,) in current}

        report.eventually(whole, "Recall stayed degraded")
        if self.vectors:
            report.eventually(clean, "Qdrant kept the points of ended or erased facts")

    def _for_a_while(self, begin, end, at_least=0):
        begin()
        time.sleep(max(at_least, self.random.uniform(*self.lasting)))
        end()
