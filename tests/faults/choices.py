"""What Hypothesis may choose in a sequence."""

from datetime import timedelta

from hypothesis import strategies as st

from tests.faults.records import SUMMARY, TASK, Client, Policy, Who
from tests.faults.rig import phone

AGENTS = ("clinic", "shop")
CATEGORIES = ("allergies", "doctor", "address")
VALUES = ("Latex", "Vega", "Osei")
HOME, WORK = phone(1), phone(2)
PEOPLE = [
    Who(number=HOME),
    Who("ana", HOME),
    Who("ana"),
    Who("ana", WORK),
    Who(number=HOME, person="son"),
    Who(number=WORK),
]

# Few of each, and the first ones most often, so that operations collide.
agents = st.sampled_from([AGENTS[0]] * 4 + [AGENTS[1]])
people = st.sampled_from(PEOPLE[:2] * 4 + PEOPLE)
categories = st.sampled_from(CATEGORIES)
values = st.sampled_from(VALUES)
secrets = st.sampled_from(["open sesame", "swordfish"])
picks = st.integers(0, 7)
rarely = st.sampled_from([False, False, False, True])
policies = st.builds(
    Policy,
    remember=st.sampled_from([CATEGORIES, CATEGORIES, CATEGORIES[:2]]).map(frozenset),
    single=st.frozensets(categories, max_size=2),
    verified_only=st.frozensets(st.sampled_from(CATEGORIES[:2]), max_size=1),
    enabled=st.sampled_from([True] * 7 + [False]),
)
speeches = st.fixed_dictionaries(
    {
        "said": st.dictionaries(categories, st.tuples(st.none() | values, rarely), min_size=1),
        "notes": st.sets(st.sampled_from([SUMMARY, TASK])),
        "closes_task": rarely,
    }
)
_SKEWS = [timedelta(minutes=-10), timedelta(minutes=10), timedelta(days=-3), timedelta(days=2)]


def _datable(client):
    """No rule says how a wrong `at` with no `sent_at` bears on `started_at` or a Recall."""
    guessed = (
        client.skew and not client.sends_sent_at and (client.greets or client.sends_started_at)
    )
    return client._replace(dates_turns=False) if guessed else client


clients = st.builds(
    Client,
    window=st.sampled_from([None, 2, 1]),
    skew=st.sampled_from([timedelta()] * 5 + _SKEWS),
    sends_sent_at=st.booleans(),
    sends_started_at=st.sampled_from([True, True, True, False]),
    dates_turns=rarely,
    greets=st.booleans(),
).map(_datable)
deliveries = st.fixed_dictionaries(
    {"outage": rarely, "defer": st.sampled_from([False] * 7 + [True])}
)
