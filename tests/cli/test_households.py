import json

import pytest

LINE = "+34600123456"
MARK = {"number": LINE, "person": "Mark"}


@pytest.fixture(autouse=True)
def latex(api):
    """Mark's allergy, on Ana's line."""
    api.publish(remember=["allergies", "preferences", {"name": "first_name", "single": True}])
    api.write("first_name", "Ana")
    api.write("allergies", "Penicillin")
    api.write("first_name", "Mark", caller=MARK)
    return api.write("allergies", "Latex", caller=MARK)


def test_move_files_a_fact_under_another_person_or_category(cli, api, latex):
    moved = cli.json("move", latex.id, "--first-person")["entry"]
    assert "Latex" in api.values()
    assert "Latex" not in api.values(caller=MARK)
    printed = cli("move", moved["id"], "--person", "Leo", "--category", "preferences").stdout
    assert printed.startswith("Moved")
    assert "Leo" in printed.title()
    [fact] = api.recall(caller={"number": LINE, "person": "Leo"}).facts
    assert (fact.entry.category, fact.entry.value) == ("preferences", "Latex")
    assert fact.entry.since == latex.since


def test_move_says_what_became_of_a_fact_that_meets_a_newer_one(cli, api):
    api.publish(remember=[{"name": "doctor", "single": True}])
    old = cli.json("write", LINE, "doctor", "Dr. Vega", "--since", "2024-03-03")["entry"]
    api.write("doctor", "Dr. Osei", caller=MARK)
    assert "outdated" in cli("move", old["id"], "--person", "Mark").stdout
    assert "Dr. Vega" not in [*api.values(), *api.values(caller=MARK)]


def test_a_bad_move_changes_nothing(cli, api, latex):
    api.publish(forget=["payments"])
    for options in ((), ("--person", "Ana", "--first-person"), ("--person", " ")):
        assert "--person" in cli("move", latex.id, *options, code=2).stderr
    refusal = cli("move", latex.id, "--category", "payments", "--json", code=2).stderr
    assert "category" in json.loads(refusal)["error"]["message"]
    for unknown in ("nonsense", "00000000-0000-4000-8000-000000000000"):
        cli("move", unknown, "--first-person", code=3)
    cli.but(key=api.new_key("runtime").key)(
        "move", latex.id, "--first-person", "-a", "clinic", code=4
    )
    assert latex.id in [fact.entry.id for fact in api.recall(caller=MARK).facts]


def test_join_makes_one_person_whom_either_name_finds(cli, api):
    chip = {"number": LINE, "person": "Chip"}
    api.write("allergies", "Nuts", caller=chip)
    joined = cli.json("contacts", "join", LINE, "Chip", "--person", "Mark", "--yes")["contact"]
    assert joined["name"] == "Mark"
    assert {*api.values(caller=chip)} == {*api.values(caller=MARK)} == {"Mark", "Latex", "Nuts"}
    assert "Nuts" not in api.values()
    assert cli("contacts", "join", LINE, "Mark", "--yes").stdout.startswith("Joined")
    assert {"Penicillin", "Latex", "Nuts"} < {*api.values()}


def test_a_bad_or_unconfirmed_join_changes_nothing(cli):
    assert "--yes" in cli("contacts", "join", LINE, "Mark", code=2).stderr
    assert "empty" in cli("contacts", "join", LINE, " ", "--yes", code=2).stderr
    cli("contacts", "join", LINE, "Mark", "--person", "mark", "--yes", code=2)
    cli("contacts", "join", LINE, "Nobody", "--yes", code=3)
    cli("contacts", "join", LINE, "Mark", "--person", "Nobody", "--yes", code=3)
    cli("contacts", "join", "+34600999999", "Mark", "--yes", code=3)
    assert len(cli.json("show", LINE)["contacts"]) == 2


def test_recall_names_the_people_and_prints_the_servers_block(cli, api):
    assert "On this line: Ana, Mark" in cli("recall", LINE).stdout
    his = cli("recall", LINE, "Hi, this is Mark.").stdout
    assert "taken to be Mark" in his
    assert "Penicillin" not in his
    block = api.recall(caller=MARK).block
    assert "Latex" in block
    assert cli("recall", LINE, "--person", "Mark", "--block").stdout == f"{block}\n"
    assert cli.json("recall", LINE, "--person", "Mark", "--block")["block"] == block
    assert cli("recall", "+34600999999", "--block").stdout == ""


def test_chat_follows_who_is_speaking(cli):
    def chat(typed, *options):
        return cli("chat", "--as", LINE, *options, input=typed).stdout

    chat("Hi, this is Ana. I'm allergic to penicillin.")
    first = chat("Hi, this is Mark.\nagent: Hello, Mark.\nI'm allergic to latex.")
    assert "takes the caller to be Mark" in first
    assert "penicillin" not in first.split("> Hi")[1]

    greeting = chat("")
    assert "on this line: Ana, Mark" in greeting
    assert ("penicillin" in greeting, "latex" in greeting) == (True, False)
    typed = "Hi, this is Mark.\n" + "agent: Go on.\nWell.\n" * 4
    *_, last, _ = map(json.loads, chat(typed, "--json").splitlines())
    assert last["recall"]["speaker"] == "Mark"
    assert "latex" in last["recall"]["block"]
    assert "penicillin" not in last["recall"]["block"]


def test_export_then_import_keeps_people_ends_and_sharing(cli, cli_for, api, server, tmp_path):
    api.publish("shop")
    cli("policy", "-a", "clinic", "--team", "--expire", "allergies:90d", "--share-with", "shop")
    cli("policy", "-a", "clinic", "publish")
    api.remember("Hi, this is Leo. I'm allergic to peanuts.")
    cli("export", tmp_path / "memory.jsonl")
    empty = server.new_workspace()
    other = cli_for(empty)
    other("import", tmp_path / "memory.jsonl")

    assert other("export").stdout == (tmp_path / "memory.jsonl").read_text()
    assert empty.recall().people == api.recall().people == ["Ana", "Leo", "Mark"]
    leo = {"caller": {"number": LINE, "person": "Leo"}, "agent": "shop"}
    assert "until" in empty.recall(**leo).block
    assert empty.recall(**leo).block == api.recall(**leo).block
