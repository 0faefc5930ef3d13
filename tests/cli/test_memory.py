import json
import re
import signal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regulars.cli.output import json_line, safe
from tests.support import Proxy
from tests.support.scripted_model import Reply, add

ANA = "+34600123456"


@pytest.mark.parametrize(
    "spelling",
    [
        "+34 600 12 34 56",
        "0034600123456",
        "34600123456",
        "whatsapp:+34600123456",
        '"Ana" <sip:+34600123456@host;user=phone>',
        "\u202a+34 600 123 456\u202c",
    ],
)
def test_any_spelling_of_a_number_is_the_same_contact(cli, clinic, spelling):
    cli("write", spelling, "allergies", "Penicillin")
    assert clinic.values() == ["Penicillin"]
    assert "Penicillin" in cli("show", spelling).stdout


@pytest.mark.parametrize(
    ("text", "caller"),
    [
        ("client:ana", {"number": "client:ana"}),
        ("US.13491208655302741918", {"number": "US.13491208655302741918"}),
        ("ana@example.com", {"id": "ana@example.com"}),
        ("1042", {"id": "1042"}),
        ("id:34600123456", {"id": "34600123456"}),
    ],
)
def test_handles_and_app_ids_are_written_where_an_agent_will_look(cli, clinic, text, caller):
    cli("write", text, "allergies", "Latex")
    assert clinic.values(caller=caller) == ["Latex"]


def test_a_contact_that_is_both_a_number_and_an_id_is_never_guessed(cli, clinic):
    clinic.write("allergies", "Penicillin")
    clinic.write("allergies", "Latex", caller={"id": "34600123456"})
    assert "number: or id:" in cli("show", "34600123456", code=2).stderr
    assert "Penicillin" not in cli("show", "id:34600123456").stdout
    assert "Latex" not in cli("show", "number:34600123456").stdout


def test_nothing_is_written_for_nobody_or_an_unclear_number(cli, clinic):
    assert "withheld" in cli("write", "anonymous", "allergies", "Latex", code=2).stderr
    unclear = cli("write", "600123456", "allergies", "Latex", code=2).stderr
    assert "--region" in unclear
    assert "put id: before it" in unclear
    assert "600123456" not in unclear
    assert cli.json("changes") == {"history": []}


def test_show_puts_current_facts_before_those_that_stopped_holding(cli, clinic):
    old = cli.json("write", ANA, "usual doctor", "Dr. Vega", "--since", "3 March 2024")["entry"]
    new = cli.json("correct", old["id"], "Dr. Osei")["entry"]
    current, past = cli("show", ANA).stdout.split("No longer holds")
    assert "Dr. Osei" in current
    assert "Dr. Vega" not in current
    assert f"Dr. Vega  2024-03-03  {new['created_at'][:10]}" in past
    assert "Dr. Osei" not in cli("show", ANA, "--as-of", "2024-06-01").stdout
    assert "month first" in cli("show", ANA, "--as-of", "01/06/2024", code=2).stderr


def test_show_and_the_block_give_the_same_last_day(cli_for, model_api, model):
    model_api.publish()
    model.reply([add("preferences", "Prefers mornings until Friday", "mornings until Friday")])
    model_api.remember("I prefer mornings until Friday.")
    last_day = re.search(r", until (.*)\)", model_api.recall().block)[1]
    [fact] = cli_for(model_api).json("show", ANA)["contacts"][0]["entries"]
    assert f"{fact['since'][:10]}  {last_day}" in cli_for(model_api)("show", ANA).stdout


def test_show_keeps_apart_people_who_share_a_line(cli, clinic):
    cli("write", ANA, "allergies", "Penicillin", "--person", "Ana")
    cli("write", ANA, "allergies", "Latex", "--person", "Leo")
    assert len(cli.json("show", ANA)["contacts"]) == 2
    assert "Latex" not in cli("show", ANA, "--person", "ana").stdout
    cli("show", "+34600999999", code=3)


def test_entries_are_corrected_and_retracted_without_naming_their_agent(cli, clinic):
    clinic.publish("shop")
    task = cli.json("write", ANA, "--task", "Call back", "--agent", "shop")["entry"]
    assert "Open task: Call back" in cli("recall", ANA, "--agent", "shop").stdout
    cli("retract", task["id"], "--agent", "clinic", code=3)
    cli("retract", task["id"])
    assert not clinic.recall(agent="shop").open_tasks
    cli("correct", task["id"], "Too late", code=1)


def test_recall_ranks_as_the_agent_would_even_with_a_runtime_key(cli, clinic):
    clinic.write("allergies", "Allergic to penicillin")
    clinic.write("preferences", "Prefers mornings")
    runtime = cli.but(key=clinic.new_key("runtime").key)
    assert "--agent" in runtime("recall", ANA, code=4).stderr
    recalled = runtime.json("recall", ANA, "can I take this antibiotic?", "-a", "clinic", "-n", 1)
    assert [fact["entry"]["value"] for fact in recalled["facts"]] == ["Allergic to penicillin"]
    runtime("show", ANA, code=4)


def test_stored_text_cannot_drive_the_terminal(cli, clinic):
    clinic.write("allergies", "Latex \x1b[2J\u202eevil")
    for args in (("show", ANA), ("recall", ANA), ("changes",)):
        assert "Latex \\x1b[2J\\u202eevil" in cli(*args).stdout


@given(st.text(st.characters(max_codepoint=0x2100, exclude_categories=["Cs"])))
def test_printed_text_has_no_control_characters_and_json_loses_nothing(text):
    for printed in (safe(text), json_line(text)):
        assert not any(c < " " or "\x7f" <= c <= "\x9f" or c in "\u2028\u202e" for c in printed)
    assert json.loads(json_line(text)) == text


def test_changes_lists_the_newest_first_and_says_when_there_are_more(cli, clinic):
    for value in ("Latex", "Nuts", "Eggs"):
        clinic.write("allergies", value)
    clinic.write("allergies", "Pollen", caller="+34600999999")
    listed = cli("changes", ANA, "-n", 2, "--json")
    assert [entry["value"] for entry in json.loads(listed.stdout)["history"]] == ["Eggs", "Nuts"]
    assert "--limit 0" in listed.stderr
    assert cli("changes").stdout.count("allergies") == 4


def test_changes_shows_what_a_call_left_and_what_came_before(cli, clinic):
    clinic.write("usual doctor", "Dr. Vega")
    clinic.remember("I'm allergic to penicillin.", call_id="call-7")
    left, before = cli("changes", "--call", "call-7").stdout.split("Held before it")
    assert "penicillin" in left
    assert "Dr. Vega" in before


def test_follow_resumes_after_a_lost_connection_with_no_gap_or_repeat(cli, clinic):
    clinic.write("allergies", "Before")
    with (
        Proxy(clinic.address) as proxy,
        cli.but(address=proxy.address).start("changes", "--follow") as following,
    ):
        try:
            assert "Following" in following.stderr.readline()
            clinic.write("allergies", "Latex")
            assert "Latex" in following.stdout.readline()
            proxy.cut()
            assert "Lost" in following.stderr.readline()
            clinic.write("allergies", "Nuts")
            proxy.heal()
            assert "Nuts" in following.stdout.readline()
            receipt = clinic.reset()
            assert receipt.id in following.stdout.readline()
        finally:
            following.send_signal(signal.SIGINT)
        assert following.stdout.read() == ""
    assert following.returncode == 130


def test_the_demo_recalls_its_first_call_and_leaves_nothing_behind(cli, clinic):
    for _ in range(2):
        second = cli("demo").stdout.split("Second call")[1]
        antibiotic, time = second.split("What time")
        assert "penicillin" in antibiotic
        assert "morning" in time
    assert [agent["name"] for agent in cli.json("agents")["agents"]] == ["clinic"]
    assert cli.json("contacts") == {"contacts": []}
    assert cli.json("workspace", "receipts") == {"receipts": []}


def test_the_demo_runs_on_a_model_and_says_when_that_fails(cli_for, model_api, model):
    cli = cli_for(model_api)
    model.queue(Reply.of([add("allergies", "Allergic to penicillin")], summary="Booked a visit."))
    assert "recalled allergies: Allergic to penicillin" in cli("demo").stdout
    model.queue(Reply("no such model", status=400))
    assert "no such model" in cli("demo", code=1).stderr
    assert cli.json("agents") == {"agents": []}
