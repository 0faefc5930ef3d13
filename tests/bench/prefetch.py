"""The wait for memory at the end of a turn, with and without prefetch.

python -m tests.bench.prefetch [--turns N]
"""

import argparse
import asyncio
import itertools
import random
import statistics
import time
from contextlib import AsyncExitStack, closing, suppress

from regulars import AsyncClient
from tests.bench.rig import serving

NUMBER = "+34600123456"
INTERIM_SECONDS = (0.1, 0.3)
# From the last interim to the end of the turn: the silence that turn detection waits for.
SILENCE_SECONDS = 0.2
ROUND_TRIPS_MS = (0, 40)
MODES = ("no prefetch", "prefetch, same words", "prefetch, last word revised")
OPENINGS = ("could you tell me about", "i was calling about", "i have a question on", "any news on")
THINGS = (
    "tablets",
    "blood test",
    "knee",
    "invoice",
    "referral",
    "inhaler",
    "diet",
    "scan",
    "rash",
    "jab",
)
NOTES = (
    "Asked twice about the",
    "Is worried about the",
    "Wants a call about the",
    "Saw a nurse for the",
    "Has a letter on the",
)


async def distant(address, round_trip_ms, stack):
    """The address of a relay that holds each direction's bytes for half the round trip."""
    if not round_trip_ms:
        return address

    async def pump(reader, writer):
        with closing(writer), suppress(OSError, asyncio.CancelledError):
            while data := await reader.read(65536):
                asyncio.get_running_loop().call_later(round_trip_ms / 2000, writer.write, data)

    async def relay(near_reader, near):
        far_reader, far = await asyncio.open_connection(*address.rsplit(":", 1))
        with suppress(asyncio.CancelledError):
            await asyncio.gather(pump(near_reader, far), pump(far_reader, near))

    server = await asyncio.start_server(relay, "127.0.0.1", 0)
    stack.callback(server.close)
    return f"127.0.0.1:{server.sockets[0].getsockname()[1]}"


async def waits(call, mode, turns, seed):
    """Milliseconds spent in `recall` for each turn, and how many turns went without memory."""
    chance, measured, missed = random.Random(seed), [], 0
    await call.recall()
    for turn in range(turns):
        # No two turns have the same words, so that no cache in the server can help.
        words = (
            f"{chance.choice(OPENINGS)} visit {seed}{turn} and my {chance.choice(THINGS)}".split()
        )
        heard = [*words[:-1], "thing"] if mode == MODES[2] else words
        for end in (3, 6, len(heard)):
            await asyncio.sleep(chance.uniform(*INTERIM_SECONDS))
            if mode != MODES[0]:
                call.prefetch(" ".join(heard[:end]))
        await asyncio.sleep(SILENCE_SECONDS)
        start = time.perf_counter()
        memory = await call.recall(" ".join(words).capitalize() + "?")
        measured.append(1000 * (time.perf_counter() - start))
        missed += not memory.facts or not memory.available
    return measured, missed


async def measure(api, turns):
    cases = list(itertools.product(ROUND_TRIPS_MS, MODES))
    async with AsyncExitStack() as stack:
        calls = []
        for seed, (round_trip, mode) in enumerate(cases):
            address = await distant(api.address, round_trip, stack)
            client = await stack.enter_async_context(AsyncClient(address, api.key, outbox="off"))
            calls.append(waits(client.call("clinic", number=NUMBER), mode, turns, seed))
        results = await asyncio.gather(*calls)
    print("| Added round trip | Turn | p50 ms | p95 ms | Without memory |")
    print("| --- | --- | --- | --- | --- |")
    for (round_trip, mode), (measured, missed) in zip(cases, results, strict=True):
        p50, p95 = statistics.median(measured), statistics.quantiles(measured, n=20)[-1]
        print(f"| {round_trip} ms | {mode} | {p50:.2f} | {p95:.2f} | {missed} of {turns} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=100)
    turns = parser.parse_args().turns
    with serving() as server:
        api = server.new_workspace()
        api.publish()
        for note, thing in itertools.product(NOTES, THINGS):
            api.write("preferences", f"{note} {thing}", caller=NUMBER)
        asyncio.run(measure(api, turns))


if __name__ == "__main__":
    main()
