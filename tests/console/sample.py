"""A small invented clinic, with something on every page."""

from datetime import UTC, datetime, timedelta

from regulars.v1 import policy_pb2
from tests.support.scripted_model import Reply, add, update

ANA = "+12025550142"
CATEGORIES = [
    {"name": "first_name", "single": True, "required": True},
    {
        "name": "allergies",
        "pinned": True,
        "description": "Medicines, foods and materials that they react to.",
        "examples": ["Penicillin gives me a rash"],
    },
    {"name": "usual doctor", "single": True},
    {"name": "preferences", "expires_after": {"seconds": 365 * 86_400}},
]


def fill(api, model):
    limits = {"forget": ["payments"], "tools": ["book_slot"], "languages": ["en"]}
    api.publish(remember=CATEGORIES, shared_with=["reminders"], **limits)
    api.publish("reminders", remember=["preferences"])
    api.publish("pharmacy", remember=["first_name", "repeat prescriptions"])
    draft = {"remember": [*CATEGORIES[:3], {"name": "access needs"}], "forget": ["payments"]}
    api.policy.SetPolicy(
        policy_pb2.SetPolicyRequest(agent="clinic", layer="LAYER_TEAM", policy=draft)
    )
    for drug in ("inhaler", "insulin", "statin", "thyroxine"):
        task = f"Order the {drug}"
        api.write("", task, caller="+12025550177", agent="pharmacy", kind="KIND_TASK")
    api.write("first_name", "Tomás", caller="+12025550177", agent="pharmacy")
    api.write("preferences", "Prefers a text to a call", caller={"id": "patient-2041"})

    said = "Hi, it's Ana. I'm allergic to penicillin, it brings me out in hives. I see Dr. Vega."
    operations = [
        add("first_name", "Ana", "it's Ana"),
        add(
            "allergies",
            "Allergic to penicillin",
            "I'm allergic to penicillin, it brings me out in hives",
        ),
        add("usual doctor", "Dr. Vega", "I see Dr. Vega"),
    ]
    model.reply(operations, summary="Registered and booked a check-up.")
    api.remember(said, caller=ANA, call_id=f"whatsapp:{ANA}", started_at=_days_ago(96))

    def second_call(request):
        doctor = next(n for n, held in enumerate(request.data["held"], 1) if "Vega" in str(held))
        operations = [
            update(doctor, "usual doctor", "Dr. Osei", "I've switched to Dr. Osei"),
            add("preferences", "Prefers morning appointments", "mornings are best, before work"),
        ]
        summary = "Moved her blood test to Tuesday at 8:30 with Dr. Osei."
        return Reply.of(operations, summary, ["Call back with the test results"])

    model.default = second_call
    said = "I've switched to Dr. Osei, and mornings are best, before work."
    api.remember(said, caller=ANA, started_at=_days_ago(4))
    api.write("allergies", "Reacts to latex gloves", caller=ANA)

    _yesterday(api, model)
    model.fail(429)
    api.remember("Hello, I need an appointment.", caller="+12025550163")
    api.reset(caller="+12025550199")
    model.reset()


def _yesterday(api, model):
    """Someone else on Ana's line, a new caller, and a request to be forgotten."""
    morning = _days_ago(1).replace(hour=9, minute=12)
    operations = [
        add("first_name", "Mark", "This is Mark"),
        add("allergies", "Allergic to shellfish", "I'm allergic to shellfish"),
    ]
    model.reply(operations, "Booked a flu jab.", ["Send the consent form"], speaker="Mark")
    said = "This is Mark, Ana's husband. I'm allergic to shellfish."
    api.remember(said, caller=ANA, started_at=morning)

    operations = [
        add("first_name", "Priya", "I'm Priya"),
        add("usual doctor", "Dr. Vega", "I see Dr. Vega"),
        add("hobbies", "Keeps bees", "I keep bees"),
    ]
    model.reply(operations, "Asked about a bee sting.", speaker="Priya")
    said = "I'm Priya, and I see Dr. Vega. I keep bees, and one stung me."
    api.remember(said, caller="+12025550118", started_at=morning + timedelta(minutes=323))

    model.raw('{"operations": [], "asked_to_be_forgotten": true}')
    api.remember("Please delete my data.", caller="+12025550131", started_at=_days_ago(2))


def _days_ago(days):
    return datetime.now(UTC) - timedelta(days=days)
