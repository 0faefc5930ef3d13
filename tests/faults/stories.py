"""Short sequences, each of which turns on one rule. Random ones reach some of these rarely."""

from datetime import timedelta

from tests.faults.choices import CATEGORIES, HOME
from tests.faults.records import Client, Policy, Who

AGENT, LINE, ANA = "clinic", Who(number=HOME), Who("ana", HOME)
POLICY = Policy(frozenset(CATEGORIES), single=frozenset(["doctor"]))
_PLAIN = Client(
    window=None,
    skew=timedelta(),
    sends_sent_at=False,
    sends_started_at=True,
    dates_turns=False,
    greets=False,
)


def tell(machine, story):
    for name, *arguments in [("publish", POLICY), *story]:
        getattr(machine, name)(*arguments)
        machine.history_and_recall_agree()


def begin(who=LINE, **client):
    return "begin_call", AGENT, who, _PLAIN._replace(**client), False


def say(doctor, calls_ago=0, *, outage=False, defer=False):
    speech = {"said": {"doctor": (doctor, False)}, "notes": set(), "closes_task": False}
    return "go_on", calls_ago, [(speech, {"outage": outage, "defer": defer})]


def write(doctor, who=LINE, steps_ago=None):
    return "write_fact", AGENT, who, "doctor", doctor, False, steps_ago


def publish(**changes):
    return "change_policy", AGENT, POLICY._replace(**changes)


RESET = "reset", None, LINE
_BEHIND = timedelta(minutes=-10)

THREAD = [begin(window=2), say("Vega"), say("Osei"), say("Vega"), ("send_again", 0, False)]
LATE_CALL = [begin(), begin(), say("Vega"), say("Osei", calls_ago=1)]
OLD_WRITE = [write("Vega"), write("Osei", steps_ago=1), write("Osei", steps_ago=2)]
SLOW_CLOCK = [begin(), say("Vega"), begin(skew=_BEHIND, sends_sent_at=True), say("Osei")]
GREETED = [RESET, begin(skew=_BEHIND, greets=True), say("Vega")]
OUTAGE = [begin(), say("Vega", outage=True), begin(), say("Osei", defer=True), ("retry", 0, False)]
NOTE_UNDER_AN_ID = [begin(ANA), say("Vega"), write("Osei", Who("ana")), RESET]
UNPROTECTED = [write("Vega"), publish(verified_only=frozenset(["doctor"])), publish()]
