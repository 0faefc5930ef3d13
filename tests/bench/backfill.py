"""Times `regulars backfill`, and live calls before and during it, for docs/moving-in.md."""

import argparse
import json
import tempfile
import time
from datetime import UTC, datetime, timedelta
from itertools import count, cycle, islice
from pathlib import Path

import psutil

from regulars.cli.output import json_line
from regulars.v1.memory_pb2 import OUTCOME_REMEMBERED
from tests.bench.rig import Runtime, serving, spread, timed, warm_up
from tests.bench.threads import CATEGORIES, written_calls
from tests.faults.mirror import queued_calls
from tests.support import eventually
from tests.support.api import AGENT, turns
from tests.support.cli import Cli
from tests.support.scripted_model import Reply, ScriptedModel, add

CALLS_A_CALLER = 4
LIVE_CALLS = 10
RECALLS_A_CALL = 10
SECONDS_BETWEEN_RECALLS = 0.1


def write_export(path, calls, size):
    """Newest first, as platforms give them."""
    now = datetime.now(UTC)
    with path.open("w") as file:
        for place, lines in enumerate(islice(cycle(calls), size)):
            record = {
                "call_id": f"past {place}",
                "caller": {"id": f"past {place // CALLS_A_CALLER}"},
                "started_at": (now - timedelta(hours=place + 1)).isoformat(),
                "turns": turns(*lines),
            }
            print(json_line(record), file=file)


def live_calls(api, calls):
    """The times of each call's Recalls and of its Remember. The same few calls go round."""
    runtime = Runtime(api)
    warm_up(api, runtime, AGENT)
    for place in count():
        recalls = []
        for turn in range(RECALLS_A_CALL):
            time.sleep(SECONDS_BETWEEN_RECALLS)
            query = f"any allergies? I asked {place} times, or {turn}"
            recalls.append(runtime.recall(AGENT, f"warm-up-{turn}", query)[1])
        lines = calls[place % LIVE_CALLS]
        response, took = timed(api.remember, *lines, caller={"id": f"live {place}"})
        assert response.outcome == OUTCOME_REMEMBERED, response.failure
        yield recalls, took


def compare(before, during):
    for name, times in (
        ("Recall", lambda calls: [took for recalls, _ in calls for took in recalls]),
        ("Remember", lambda calls: [took for _, took in calls]),
    ):
        idle, busy = spread(times(before)), spread(times(during))
        for label, key in (("median", "p50"), ("p99", "p99")):
            ratio = busy[key] / idle[key]
            print(f"| {name}, {label} | {idle[key]:,.1f} ms | {busy[key]:,.1f} ms | {ratio:.2f}x |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calls", type=int, nargs="?", default=10_000)
    parser.add_argument("--scripted", action="store_true", help="use a model that answers at once")
    options, calls = parser.parse_args(), list(written_calls())
    size, model = options.calls, ScriptedModel()
    model.default = lambda asked: Reply.of([add("preferences", asked.caller_turns[-1])], "Rang.")
    settings = {"model": "openai:scripted", "model_url": model.url, "model_key": "scripted"}
    with (
        model,
        serving(**settings if options.scripted else {}) as server,
        tempfile.TemporaryDirectory() as folder,
    ):
        api, export = server.api(), Path(folder, "calls.jsonl")
        api.publish(remember=CATEGORIES, forget=["payments"])
        write_export(export, calls, size)
        live = live_calls(api, calls)
        before = list(islice(live, LIVE_CALLS, 4 * LIVE_CALLS))

        cli = Cli(address=api.address, key=api.key, data_dir=folder)
        began, during, peak = time.perf_counter(), [], 0
        with cli.start("backfill", export, "--json", stderr=None) as running:
            process = psutil.Process(running.pid)
            eventually(lambda: queued_calls(api), 600)
            while running.poll() is None:
                peak = max(peak, process.memory_info().rss)
                during.append(next(live))
            took, report = time.perf_counter() - began, json.loads(running.stdout.read())
        assert report["read"] == size, report
        again, took_again = timed(cli.json, "backfill", export)
        assert again["read_earlier"] == size, again

    print(f"{size:,} calls took {took:,.0f} s, or {size / took:.1f} a second.")
    print(f"They left {report['kept']['facts']:,} facts. The command held {peak / 1e6:.0f} MB.")
    print(f"Running it again took {took_again / 1000:,.0f} s.\n")
    print("| Live requests | Before | During | Ratio |\n| --- | --- | --- | --- |")
    # The backfill ended during the last one.
    compare(before, during[:-1])


if __name__ == "__main__":
    main()
