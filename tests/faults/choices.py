"""What Hypothesis may choose in a sequence, and how the scripted model acts a choice out."""

from hypothesis import strategies as st

from tests.faults.oracle import FACT, SUMMARY, TASK, Policy, Who
from tests.faults.rig import phone, word
from tests.support.scripted_model import Reply, add, invalidate, update

AGENTS = ("clinic", "shop")
CATEGORIES = ("allergies", "doctor", "address")
VALUES = ("Latex", "Vega", "Osei")
_ENDED = "That has ended"
# Said in every call, so that the guards find each quote.
EVIDENCE = (*VALUES, _ENDED)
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


def proposals_of(oracle, call, serials, said, notes, closes_task):
    # The model can name only what it is shown, and names it by its words.
    heard = oracle.audible(call.agent, call.who, call.verified)
    oldest_first = sorted(heard, key=lambda row: row.since)
    proposals = []
    for category, (value, beside) in said.items():
        target = next((row for row in oldest_first if row.category == category), None)
        if value and (beside or not target or target.value == value):
            proposals.append((FACT, category, value, None))
        elif target:
            proposals.append((FACT, category, value, target))
    if closes_task and (task := next((r for r in oldest_first if r.kind == TASK), None)):
        proposals.append((TASK, "", None, task))
    return proposals + [(kind, "", word(next(serials)), None) for kind in sorted(notes)]


def reply_with(proposals, held):
    operations, notes = [], {}
    for kind, category, value, target in proposals:
        if target:
            wanted = {"category": category, "value": target.value}
            wanted = wanted if kind == FACT else {"open_task": target.value}
            place = next(each["n"] for each in held if wanted.items() <= each.items())
            ending = invalidate(place, _ENDED, category)
            operations.append(update(place, category, value) if value else ending)
        elif kind == FACT:
            operations.append(add(category, value))
        else:
            notes[kind] = value
    return Reply.of(operations, notes.get(SUMMARY, ""), [notes[TASK]] if TASK in notes else [])
