"""Times `regulars import` of a small and a large CSV, and the indexing that follows it."""

import argparse
import csv
import json
import tempfile
import time
from pathlib import Path
from random import Random

import psutil

from tests.bench.rig import Runtime, serving, spread, timed, wait_for_vectors, warm_up
from tests.faults.rig import word
from tests.support.api import AGENT
from tests.support.cli import Cli

CATEGORIES = [{"name": "usual doctor", "single": True}, "allergies", "preferences", "notes"]
TIMES = ["mornings", "evenings", "weekends", "a text first", "a ground-floor room"]
SAMPLED_CALLERS = 50
SECONDS_BETWEEN_RECALLS = 0.1


def write_table(path, callers):
    """Hardly any two values are the same, so that no cache flatters the figures."""
    random = Random(len(callers))
    with path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "usual doctor", "allergies", "preferences", "notes"])
        for caller in callers:
            doctor, drug, town, helper = (word(random.randrange(10**6)) for _ in range(4))
            table.writerow(
                [
                    caller,
                    f"Dr. {doctor.title()}",
                    f"Allergic to {drug}",
                    f"Prefers {random.choice(TIMES)} at the {town.title()} branch",
                    f"Usually comes with {helper.title()}, who drives",
                ]
            )


def wait_until_idle(server):
    """Recall can be right before every vector is stored, so only this shows the whole cost."""
    process = psutil.Process(server.pid)
    while process.cpu_percent(0.5) > 15:
        pass


def measure(server, folder, size):
    api, path = server.new_workspace(), Path(folder, f"{size}.csv")
    api.publish(remember=CATEGORIES)
    runtime, callers = Runtime(api), [f"patient-{place}" for place in range(size)]
    warm_up(api, runtime, AGENT)
    write_table(path, callers)
    cli, live = Cli(address=api.address, key=api.key, data_dir=folder), []
    began = time.perf_counter()
    with cli.start("import", path, "--id-column", "id", "--json", stderr=None) as running:
        while running.poll() is None:
            live.append(runtime.recall(AGENT, "warm-up-0", f"any allergies? {len(live)}")[1])
            time.sleep(SECONDS_BETWEEN_RECALLS)
        imported, added = time.perf_counter() - began, json.loads(running.stdout.read())["added"]
    assert added == size * len(CATEGORIES), added
    # The last callers are the furthest from having vectors.
    for caller in callers[-SAMPLED_CALLERS:]:
        wait_for_vectors(api, AGENT, caller, "any allergies?")
    recalled = time.perf_counter() - began
    wait_until_idle(server)
    idle, recalls = time.perf_counter() - began, spread(live)
    print(
        f"{added:,} entries: {imported * 1000 / added:.2f} ms an entry, {imported:.1f} s in all. "
        f"No Recall degraded after {recalled:.1f} s, and the server idle after {idle:.1f} s. "
        f"Live Recall: median {recalls['p50']:.1f} ms, p99 {recalls['p99']:.1f} ms."
    )


def measure_write(server):
    api = server.new_workspace()
    api.publish(remember=CATEGORIES)
    times = [
        timed(api.write, "notes", word(n), caller={"id": f"c{n // 4}"}, request_id=str(n))[1]
        for n in range(200)
    ]
    print(f"One Write: median {spread(times)['p50']:.2f} ms.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("callers", type=int, nargs="*", default=[100, 2_500])
    sizes = parser.parse_args().callers
    with serving() as server, tempfile.TemporaryDirectory() as folder:
        for size in sizes:
            measure(server, folder, size)
        measure_write(server)


if __name__ == "__main__":
    main()
