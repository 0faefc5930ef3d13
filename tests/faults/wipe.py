"""Whatever happens to Qdrant, Recall ends up giving what it gave before."""

import time
from functools import partial
from random import Random

from tests.faults.report import Report
from tests.faults.rig import phone, start_together
from tests.faults.talk import FACTS, QUESTIONS
from tests.faults.vectors import CORRUPTIONS, SharedVectors, wipe_folder
from tests.support import eventually


def run(rig, *, seed, callers, corruptions=CORRUPTIONS):
    random, report, vectors = Random(seed), Report(), SharedVectors(rig)
    url = rig.postgres.new_database()
    embedded, shared = start_together(
        rig.server(database_url=url), rig.server(database_url=url, **vectors.settings)
    )
    api = embedded.new_workspace()
    api.publish(languages=["en"])
    asked = []
    for caller in map(phone, range(callers)):
        for category, value in random.sample(FACTS, 15):
            api.write(category, value, caller=caller)
        asked += [(caller, question) for question in random.sample(QUESTIONS, 5)]

    def answers(server):
        """Asks each question until its answer is not degraded."""

        def whole(caller, question):
            found = api.on(server).recall(question, caller=caller)
            return not found.degraded and [fact.entry.id for fact in found.facts]

        return [eventually(partial(whole, *each), timeout=60) for each in asked]

    before = answers(embedded)

    def settles(server, after):
        began = time.monotonic()
        same = sum(now == then for now, then in zip(answers(server), before, strict=True))
        report.require(same == len(asked), f"{after}: {len(asked) - same} results changed")
        seconds = time.monotonic() - began
        report.figures[after] = f"{same} of {len(asked)} results the same, in {seconds:.1f} s"

    def restarted(server, damage, after):
        server.stop()
        damage()
        settles(server.start(), after)

    def refilled():
        return len(vectors.store.point_ids()) == callers * 15

    # With no log, the embedded store loses what it had not flushed.
    embedded.kill()
    settles(embedded.start(), "killed after writing")
    settles(shared, "another replica")
    restarted(shared, vectors.store.wipe, "server wiped")
    report.eventually(refilled, "the wiped server was not filled again")
    for name in corruptions:
        restarted(embedded, partial(CORRUPTIONS[name], embedded), f"embedded: {name}")
    restarted(embedded, partial(wipe_folder, embedded), "embedded: folder deleted")
    return report
