import csv
import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
import yaml

from regulars.v1.memory_pb2 import ChangesRequest
from tests.support.api import NUMBER
from tests.support.scripted_model import add

ANA = {"id": "ana"}


def memory(memory_id, text, user_id="ana", **fields):
    dates = {"created_at": "2024-07-20T01:30:36.275141-07:00", "updated_at": None}
    return {"id": memory_id, "memory": text, "user_id": user_id, "metadata": None} | dates | fields


@pytest.fixture
def export(save):
    return lambda *memories: save(json.dumps({"results": memories}, indent=2), "mem0.json")


def reasons(report):
    return {
        each["cause"].rpartition("(id ")[2].removesuffix(")"): each["reason"]
        for each in report["records_left_out"]
    }


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def history(api):
    return list(api.memory.Changes(ChangesRequest(page_size=1000)).history)


def test_memories_keep_their_caller_and_dates_and_load_once(cli, clinic, export):
    node = {"id": "3", "memory": "Allergic to nuts", "userId": "bo", "createdAt": "2024-01-05"}
    file = export(
        memory("1", "Is allergic to penicillin", updated_at="2025-02-01T10:00:00Z"),
        memory("2", "Prefers morning appointments", NUMBER, expiration_date="2099-03-01"),
        node,
    )
    assert cli.json("import", file, "--dry-run")["unfinished"] == 3
    assert history(clinic) == []
    report = cli.json("import", file)
    assert report["kept"] == {"facts": 3, "summaries": 0, "tasks": 0} and not report["left_out"]
    [allergy], [mornings] = clinic.recall(caller=ANA).facts, clinic.recall().facts
    assert allergy.entry.category == "allergies" and allergy.entry.call_id == "mem0:1"
    assert allergy.entry.since.ToDatetime(UTC) == datetime(2025, 2, 1, 10, tzinfo=UTC)
    assert mornings.entry.holds_until.ToDatetime().year == 2099
    assert cli.json("import", file) == report | {"read_earlier": 3}
    assert len(history(clinic)) == 3


def test_a_memory_that_mem0_has_rewritten_keeps_its_new_date(cli, clinic, export):
    cli("import", export(memory("1", "Is allergic to latex")))
    cli("import", export(memory("1", "Is allergic to nuts", updated_at="2025-02-01T10:00:00Z")))
    assert sorted(entry.since.ToDatetime().year for entry in history(clinic)) == [2024, 2025]


def test_what_is_left_out_is_reported_and_can_be_loaded_by_hand(cli, api, export, tmp_path):
    api.publish(forget=["payments"])
    api.write("allergies", "Nuts", caller={"id": "gone"})
    api.reset(caller={"id": "gone"})
    file = export(
        memory("cat", "Has a cat called Michi", "007x"),
        memory("formula", "=HYPERLINK(1)", NUMBER),
        memory("card", "Card number is 4111 1111 1111 1111"),
        memory("long", f"{'Likes long walks. ' * 16}The PIN is 4821", role="assistant"),
        memory("bill", "Prefers to pay late", categories=["Payments"]),
        memory("old", "Allergic to dust", expiration_date="2024-12-31"),
        memory("erased", "Allergic to nuts", "gone"),
        memory("nobody", "Allergic to cats", None, agent_id="bot"),
    )
    table = tmp_path / "left.csv"
    report = cli.json("import", file, "--left-out", table)
    assert history(api) == []
    found = reasons(report)
    assert found.pop("card") in ("secret", "forget", "no category")
    assert found == {
        "cat": "no category",
        "formula": "no category",
        "long": "agent's words",
        "bill": "forget",
        "old": "expired",
        "erased": "erased",
        "nobody": "no caller",
    }
    assert table.stat().st_mode & 0o777 == 0o600
    assert {row["mem0_id"]: row["value"] for row in rows(table) if row["value"]} == {
        "cat": "Has a cat called Michi",
        "formula": "'=HYPERLINK(1)",
    }
    assert "gone" not in table.read_text() and f"'{NUMBER}" in table.read_text()

    table.write_text(table.read_text().replace(",,Has", ",pets,Has").replace(",,'=", ",pets,'="))
    cli(*report["notes"][-1].partition("run: regulars ")[2].split())
    assert api.values() == ["=HYPERLINK(1)"]
    [cat] = api.recall(caller={"id": "007x"}).facts
    assert cat.entry.since.ToDatetime(UTC) == datetime(2024, 7, 20, 8, 30, 36, tzinfo=UTC)


def test_a_memory_that_is_kept_in_part_or_replaced_is_reported(cli_for, model_api, model, export):
    model_api.publish(remember=["allergies", {"name": "doctor", "single": True}])
    said = {
        "half": ("Allergic to latex and penicillin", add("allergies", "Allergic to latex")),
        "first": ("User's doctor is Dr. Vega", add("doctor", "Dr. Vega")),
        "second": ("Sees Dr. Ruiz", add("doctor", "Dr. Ruiz")),
        "same": ("Allergic to latex", add("allergies", "Allergic to latex")),
    }
    for _, proposal in said.values():
        model.reply([proposal])
    file = export(
        *(
            memory(name, text, created_at=f"2024-0{month}-01T10:00:00Z")
            for month, (name, (text, _)) in enumerate(said.items(), 1)
        )
    )
    report = cli_for(model_api).json("import", file)
    assert reasons(report) == {"half": "kept in part", "first": "replaced"}


def test_a_second_name_for_one_user_is_reported(cli, clinic, export):
    clinic.publish(remember=["name", "allergies"])
    second = memory("2", "Name is Pilar and is allergic to nuts", created_at="2025-01-01")
    report = cli.json("import", export(memory("1", "Name is Ana"), second))
    assert reasons(report) == {"2": "other person"}


def test_a_user_id_of_digits_is_an_id_if_the_server_or_the_owner_says_so(cli, clinic, export):
    clinic.write("preferences", "Tea", caller={"id": "100234"})
    file = export(memory("1", "Allergic to nuts", 100234), memory("2", "Allergic to egg", "100235"))
    assert "--users-are" in cli("import", file, code=2).stderr
    assert len(clinic.values(caller={"id": "100234"})) == 2
    cli("import", file, "--users-are", "ids")
    assert clinic.values(caller={"id": "100235"}) == ["Allergic to egg"]


def test_every_shape_of_export_is_known_and_bad_records_are_named(cli, clinic, save):
    one = memory("1", "Allergic to nuts")
    page = {"count": 1, "next": None, "previous": None, "results": [one], "relations": [{"a": 1}]}
    for form in (json.dumps([one]).encode("utf-16"), json.dumps([page]), json.dumps(one)):
        assert cli.json("import", save(form, "mem0.txt"))["read"] == 1
    text = f"{{oops\n{json.dumps(one)}\n{json.dumps(memory('2', 'Tea', created_at=None))}\n"
    printed = cli("import", save(text, "mem0.jsonl"), code=2).stderr
    assert "line 1: unreadable" in printed and "line 3: unreadable: it has no created_at" in printed


def test_the_reader_finds_most_unread_memories_and_no_miss_is_silent(cli, api, export):
    """Run with -s, this prints the figures of docs/moving-in.md."""
    trades = yaml.safe_load((Path(__file__).parent / "mem0" / "unread.yaml").read_text())
    labelled, reported = {}, {}
    for agent, trade in trades.items():
        api.publish(agent, **trade["policy"])
        cases = {f"{agent}-{n}": case for n, case in enumerate(trade["memories"])}
        labelled |= {name: case.pop("belongs") for name, case in cases.items()}
        file = export(*(memory(name, "", name, **case) for name, case in cases.items()))
        reported |= reasons(cli.json("import", file, "--agent", agent))

    entries = history(api)
    right = [
        (e.caller.id, e.category)
        for e in entries
        if labelled[e.caller.id].get(e.category, "\0").lower() in e.value.lower()
    ]
    wanted = {(name, category) for name, labels in labelled.items() for category in labels}
    missed = {name for name, _ in wanted - set(right)}
    found, junk, silent = len(set(right)), len(entries) - len(right), len(missed - reported.keys())
    needless = sum(bool(labelled[name]) for name in reported.keys() - missed)
    print(f"found {found} of {len(wanted)}, junk {junk} of {len(entries)}, {silent=}, {needless=}")
    assert found >= 0.8 * len(wanted) and junk <= 0.15 * len(entries) and silent <= 1
