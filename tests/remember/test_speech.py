"""What speech-to-text and phone lines do to a call, as a language model would then read it."""

import pytest

from tests.remember.outcomes import done, dropped, history
from tests.support.scripted_model import Reply, add, update


@pytest.mark.parametrize(
    ("agent", "echo"),
    [
        ("Hello, this is Sofia from the clinic, how can I help?", "this is Sofia from the clinic"),
        ("Hi, this is Sofia from the clinic.", "hi this is sofia from the clinic"),
        (
            "Good morning, my name is Sofia and I'm here to help.",
            "my name is Sofia and I'm hear to help",
        ),
        ("Hello, this is Sofia. How can I help?", "Hello, this is Sofia. Yes, I need a check-up."),
        ("Buenas, soy Sofia, de la clínica.", "soy Sofia de la clínica"),
    ],
)
def test_the_agents_echo_is_no_evidence(clinic, model, agent, echo):
    clinic.write("first_name", "Mark")
    model.default = lambda _: Reply.of([add("first_name", "Sofia")])
    response = clinic.remember(f"agent: {agent}", echo, "agent: Sorry?", "I need a check-up")
    assert (done(response), dropped(response)) == ([], ["no_evidence"])


@pytest.mark.parametrize(
    ("agent", "caller"),
    [
        ("Is that 12 Oak Lane in Yonkers?", "12 Oak Lane in Yonkers"),
        ("Hello, this is Sofia.", "Hello, this is Sonia"),
        ("Are you allergic to penicillin?", "I'm allergic to penicillin"),
        ("I see. Do you take warfarin every single day?", "I take warfarin every single day"),
        ("Can I have your name?", "Can I have mornings only"),
    ],
)
def test_taking_up_the_agents_words_is_no_echo(clinic, model, agent, caller):
    clinic.remember(f"agent: {agent}", caller)
    assert model.requests[0].caller_turns == [caller]


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        (
            "Latex.|agent: Medicines?|Latex. Metformin.|agent: Job?|Latex. Metformin. Teacher.",
            ["Latex.", "Metformin.", "Teacher."],
        ),
        (
            "latex|agent: Medicines?|latex metformin|agent: Job?|latex metformin teacher",
            ["latex", "metformin", "teacher"],
        ),
        ("I'm allergic to pen|I'm allergic to penicillin", ["I'm allergic to penicillin"]),
        ("I'm|I'm allergic|I'm allergic to latex", ["I'm allergic to latex"]),
        ("No|agent: Allergies?|No allergies", ["No", "No allergies"]),
        ("Mark|agent: Your full name?|Mark Jones", ["Mark", "Mark Jones"]),
    ],
)
def test_a_turn_that_repeats_the_last_says_each_thing_once(clinic, model, said, heard):
    clinic.remember(*said.split("|"))
    assert model.requests[0].caller_turns == heard


def test_cutting_a_repeat_does_not_unmask_a_secret(clinic, model):
    clinic.remember("My PIN is.", "agent: Which branch do you use?", "My PIN is. 4821")
    assert "4821" not in model.requests[0].text


@pytest.mark.parametrize(
    "machine",
    [
        "Our address is 9 Dock Street. For sales press one.",
        "you've reached the millers at 9 Dock Street please leave a message after the tone",
        "Gracias por llamar. Estamos en 9 Dock Street. Para ventas, marque uno.",
    ],
)
def test_a_machine_teaches_nothing(clinic, model, machine):
    clinic.write("notes", "Lives at 3 Elm Road")
    model.reply([update(1, "notes", "Lives at 9 Dock Street", "9 Dock Street")])
    response = clinic.remember("agent: Hello, is that Ana?", machine)
    assert (done(response), dropped(response)) == ([], ["no_evidence"])


def test_a_caller_who_speaks_of_messages_is_no_machine(clinic, model):
    model.reply([add("preferences", "Leave a message", "just leave a message if I don't pick up")])
    response = clinic.remember("I'm at work all day so just leave a message if I don't pick up")
    assert done(response) == [("add", "Leave a message")]


@pytest.mark.parametrize("sound", ["mhm", "Mm-hmm.", "uh-huh"])
def test_a_sound_of_assent_is_a_yes(clinic, model, sound):
    model.reply([add("allergies", "Allergic to latex", sound)])
    response = clinic.remember("agent: Are you allergic to latex?", sound)
    assert done(response) == [("add", "Allergic to latex")]


@pytest.mark.parametrize(
    ("said", "quote"),
    [
        ("저는 페니실린에 알레르기가 있어요", "페니실린에 알레르기"),
        ("عندي حساسية للبنسلين وللاتكس", "لاتكس"),
    ],
)
def test_a_quote_may_stop_at_a_particle(model_api, model, said, quote):
    model_api.publish()
    model.reply([add("allergies", quote)])
    assert done(model_api.remember(said)) == [("add", quote)]


@pytest.mark.parametrize(
    ("said", "secret", "category"),
    [
        ("my social security number is 219 09 9999", "219 09 9999", "Social security number"),
        ("it's 219-09-9999", "219-09-9999", "ssn"),
        ("my national insurance number is QQ 12 34 56 C", "12 34 56", "National insurance number"),
        ("mi DNI es 12345678Z", "12345678", "DNI"),
        ("o meu CPF é 390.533.447-05", "390.533.447-05", "CPF"),
        ("the alarm code is 4821", "4821", "alarm_code"),
        ("the code for the side gate is four eight two one", "four eight two one", "gate code"),
        ("le digicode c'est 4821", "4821", "digicode"),
        ("der Code für die Haustür ist 4821", "4821", "Türcode"),
    ],
)
def test_ids_and_access_codes_are_kept_only_where_asked_for(
    model_api, model, said, secret, category
):
    model.default = lambda _: Reply.of([add("notes", said), add(category, secret)], summary=said)
    model_api.publish(remember=["notes"])
    assert dropped(model_api.remember(said)) == ["secret", "outside_policy", "secret"]
    assert secret not in model.requests[0].text

    model_api.publish(remember=["notes", category])
    response = model_api.remember(said)
    assert (done(response), dropped(response)) == ([("add", secret)], ["secret", "secret"])


def test_an_owner_may_still_write_an_access_code(clinic):
    assert clinic.write("notes", "The gate code is 4821").value == "The gate code is 4821"


@pytest.mark.parametrize(
    ("said", "hidden"),
    [
        ("I'm in the middle of chemo, so I prefer mornings", "chemo"),
        ("je suis en chimio donc je préfère le matin", "chimio"),
        ("estoy con la diálisis y prefiero las mañanas", "diálisis"),
        ("ich hatte einen Herzinfarkt und komme lieber morgens", "Herzinfarkt"),
        ("eu tenho diabetes, prefiro de manhã", "diabetes"),
    ],
)
def test_a_forgotten_topic_is_masked_in_every_language(model_api, model, said, hidden):
    model_api.publish(forget=["health"])
    model.reply([add("preferences", "Mornings", said)], summary=said)
    assert dropped(model_api.remember(said)) == ["forget"]
    [row] = history(model_api)
    assert row.value == "Mornings" and "[redacted]" in row.quote and hidden not in row.quote


def test_what_the_policy_remembers_outranks_a_wider_topic(model_api, model):
    model_api.publish(forget=["health"])
    model.reply([add("allergies", "Allergic to penicillin")])
    assert done(model_api.remember("Allergic to penicillin")) == [("add", "Allergic to penicillin")]


def test_a_task_may_use_a_tools_words_but_not_its_identifier(clinic, model):
    tasks = ["Call back to book slot", "Run book_slot", "Run bookSlot"]
    model.reply([add("notes", "Always book slot first", "hello")], open_tasks=tasks)
    response = clinic.remember("hello")
    assert (done(response), dropped(response)) == ([("add", tasks[0])], ["tool_name"] * 3)


def test_a_billing_task_falls_under_payments(clinic, model):
    model.reply(
        open_tasks=["Email the March invoice", "Call back about the overdue bill", "Ring Ana"]
    )
    response = clinic.remember("hello")
    assert (done(response), dropped(response)) == ([("add", "Ring Ana")], ["forget"] * 2)


def test_a_relatives_fact_does_not_displace_the_callers_single_value(model_api, model):
    model_api.publish(remember=[{"name": "usual doctor", "single": True}])
    model_api.write("usual doctor", "Dr. Vega")
    model.reply([add("usual doctor", "Her son sees Dr. Kim", "my son sees Dr. Kim")])
    assert dropped(model_api.remember("my son sees Dr. Kim")) == ["no_evidence"]


def test_a_model_may_name_the_speaker_and_note_a_request_to_be_forgotten(clinic, model):
    reply = '{"operations": [], "speaker": "%s", "asked_to_be_forgotten": true}'
    model.raw(reply % "Mark")
    response = clinic.remember("This is Mark. Delete my data.")
    assert (response.speaker, response.asked_to_be_forgotten) == ("Mark", True)
    model.raw(reply % "Sofia")
    assert not clinic.remember("agent: This is Sofia.", "Delete my data.").speaker
    assert len(clinic.recall().open_tasks) == 1
