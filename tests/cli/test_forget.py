import os
import pty

import pytest

ANA = "+34600123456"


@pytest.fixture
def two_agents(clinic):
    clinic.publish("shop")
    clinic.write("allergies", "Penicillin")
    clinic.write("preferences", "Oat milk", agent="shop")
    return clinic


def test_forget_erases_for_every_agent_and_prints_the_count_and_receipt(cli, two_agents):
    printed = cli("forget", "+34 600 12 34 56", "--yes").stdout
    (receipt,) = cli.json("workspace", "receipts")["receipts"]
    assert "Erased 2 facts" in printed
    assert receipt["id"] in printed
    assert "remains" not in printed
    assert two_agents.values() == two_agents.values(agent="shop") == []


def test_agent_narrows_an_erasure(cli, two_agents):
    assert cli.json("forget", ANA, "--agent", "shop", "--yes")["still_held"] == []
    assert two_agents.values() == ["Penicillin"]
    assert two_agents.values(agent="shop") == []


@pytest.mark.parametrize("option", ["--agent", "--person"])
def test_an_empty_option_never_widens_an_erasure(cli, two_agents, option):
    cli("forget", ANA, option, "", "--yes", code=2)
    assert two_agents.values() == ["Penicillin"]


def test_without_a_terminal_it_needs_yes(cli, two_agents):
    assert "--yes" in cli("forget", ANA, input="y\n", code=2).stderr
    assert two_agents.values() == ["Penicillin"]


@pytest.mark.parametrize(("answer", "code", "left"), [(b"\n", 1, ["Penicillin"]), (b"y\n", 0, [])])
def test_on_a_terminal_it_asks_once(cli, two_agents, answer, code, left):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    with cli.start("forget", ANA, stdin=terminal) as process:
        _, asked = process.communicate()
    os.close(keyboard)
    os.close(terminal)
    assert "Would erase 2 facts" in asked
    assert asked.count(f"Erase {ANA} for every agent") == 1
    assert (process.returncode, two_agents.values()) == (code, left)


@pytest.mark.parametrize("app_id", ["34600123456", "+34600123456", "client:ana", "000123456"])
def test_an_app_id_that_looks_like_a_number_is_the_one_erased(cli, clinic, app_id):
    clinic.write("allergies", "Latex", caller={"id": app_id})
    assert cli.json("forget", app_id, "--yes")["receipt"]["facts"] == 1


def test_neither_is_erased_when_a_number_and_an_id_are_spelt_alike(cli, clinic):
    clinic.write("allergies", "Penicillin")
    clinic.write("allergies", "Latex", caller={"id": "34600123456"})
    cli("forget", "34600123456", "--yes", code=2)
    assert len(cli.json("changes")["history"]) == 2


@pytest.mark.parametrize("text", ["34600999999", "someone", "anonymous"])
def test_an_unknown_name_that_could_be_either_is_no_success(cli, clinic, text):
    assert "nothing was erased" in cli("forget", text, "--yes", code=3).stderr
    assert cli.json("workspace", "receipts") == {"receipts": []}


def test_an_unknown_number_gets_a_receipt_that_says_nothing_was_held(cli, clinic):
    assert "nothing was held" in cli("forget", ANA, "--yes").stdout


def test_it_names_linked_profiles_that_it_did_not_erase(cli, clinic):
    clinic.write("allergies", "Penicillin")
    clinic.write("allergies", "Latex", caller={"id": "patient-7"})
    cli("contacts", "merge", ANA, "patient-7")
    printed = cli("forget", ANA, "--yes").stdout
    assert "only merged with them. To erase it too: regulars forget id:patient-7" in printed
    assert clinic.values(caller={"id": "patient-7"}) == ["Latex"]


def test_a_hold_stops_it_until_released(cli, two_agents):
    hold = cli.json("holds", "place", ANA, "--reason", "Case 12")["hold"]
    assert "Case 12" in cli("holds").stdout
    assert "Case 12" in cli("forget", ANA, "--dry-run").stdout.splitlines()[0]
    refused = cli("forget", ANA, code=1).stderr
    assert "Case 12" in refused and "regulars holds" in refused
    cli("holds", "release", hold["id"], "--yes")
    assert cli.json("forget", ANA, "--yes")["receipt"]["facts"] == 2


def test_a_dry_run_says_what_goes_and_stays_and_the_erasure_agrees(cli, clinic):
    clinic.write("allergies", "Penicillin", caller={"id": "patient-7", "number": ANA})
    clinic.write("allergies", "Latex", caller={"id": "patient-7", "number": "+34611222333"})
    clinic.publish(model="openai:small")
    assert clinic.remember("I'm allergic to nuts.").failure.will_retry
    goes, why = "1 fact (1 entry in all) and 1 queued call", "it is also known from other numbers"

    preview = cli("forget", ANA, "--dry-run", "--yes").stdout
    assert f"Would erase {goes}" in preview and f"patient-7 would remain, since {why}" in preview
    assert cli.json("workspace", "receipts") == {"receipts": []}
    done = cli("forget", ANA, "--yes").stdout
    assert f"Erased {goes}" in done and f"patient-7 remains, since {why}" in done
    assert clinic.values(caller={"id": "patient-7"}) == ["Latex"]


def test_a_caller_whose_only_call_is_queued_is_erased(cli, api):
    api.publish(model="openai:small")
    api.remember("I'm allergic to nuts.", caller={"id": "patient-7"})
    assert cli.json("forget", "patient-7", "--yes")["queued_calls"] == 1
