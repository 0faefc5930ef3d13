"""Whatever happens to Qdrant, Recall ends up giving what it gave before."""

from functools import partial
from random import Random

from tests.faults.report import Report
from tests.faults.rig import phone, start_together
from tests.faults.talk import FACTS, QUESTIONS
from tests.faults.vectors import SharedVectors, corrupt_folder, wipe_folder


def run(rig, *, seed, callers, corruptions):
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
        found = [api.on(server).recall(question, caller=caller) for caller, question in asked]
        if any(each.degraded for each in found):
            return None
        return [[fact.entry.id for fact in each.facts] for each in found]

    report.eventually(partial(answers, embedded), "Recall was degraded from the start")
    before = answers(embedded)

    def settles(server, after):
        seconds = report.eventually(lambda: answers(server) == before, f"Recall changed: {after}")
        report.figures[after] = f"the same {len(asked)} results within {seconds:.1f} s"

    def restarted(server, damage, after):
        server.stop()
        damage()
        settles(server.start(), after)

    def refilled():
        return len(vectors.store.point_ids()) == callers * 15

    settles(shared, "another replica, with an empty server")
    vectors.store.wipe()
    restarted(shared, lambda: None, "server wiped")
    report.eventually(refilled, "the wiped server was not filled again")
    restarted(embedded, partial(wipe_folder, embedded), "embedded folder deleted")
    for attempt in range(1, corruptions + 1):
        damage = partial(corrupt_folder, embedded, random.random())
        restarted(embedded, damage, f"embedded files corrupted ({attempt})")
    return report
