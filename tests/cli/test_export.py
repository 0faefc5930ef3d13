import json
import stat

import pytest

from regulars.cli import export, paging
from regulars.v1.memory_pb2 import CorrectRequest

ANA = "+34600123456"


@pytest.fixture
def empty(server):
    return server.new_workspace()


@pytest.fixture
def exported(cli, clinic, tmp_path):
    clinic.remember("I'm allergic to penicillin.")
    vega = clinic.write("usual doctor", "Dr. Vega")
    cli("correct", vega.id, "Dra. Muñoz")
    cli("retract", clinic.write("preferences", "Mornings", caller={"id": "patient-7"}).id)
    cli("write", ANA, "--summary", "Booked a check-up.", "--person", "leo")
    cli("policy", "--team", "--remember", "pets")
    cli("export", tmp_path / "memory.jsonl")
    return tmp_path / "memory.jsonl"


def records(text, kind):
    return [each for each in map(json.loads, text.splitlines()) if each["record"] == kind]


def test_a_round_trip_keeps_history_and_policies(cli, cli_for, empty, exported):
    other = cli_for(empty)
    assert other.json("import", exported, "--dry-run")["added"] == 5
    assert other.json("agents") == {"agents": []}
    assert other.json("import", exported)["added"] == 5
    assert records(other("export").stdout, "entry") == records(exported.read_text(), "entry")
    for layer in ("team", "production"):
        assert other.json("policy")[layer]["policy"] == cli.json("policy")[layer]["policy"]
    assert empty.values("who is my doctor?")[0] == "Dra. Muñoz"
    assert stat.S_IMODE(exported.stat().st_mode) == 0o600


def test_a_second_import_adds_nothing_and_undoes_nothing(cli, clinic, exported):
    clinic.publish(remember=["newer"])
    cli("forget", "patient-7", "--yes")
    again = cli.json("import", exported)
    assert (again["added"], again["existing"], again["erased"]) == (0, 4, 1)
    assert cli.json("policy", "get")["remember"][0]["name"] == "newer"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_windows_saved_again_gives_the_same(cli_for, empty, exported, encoding):
    saved = exported.read_text().replace("\n", "\r\n\r\n").encode(encoding)
    assert cli_for(empty).json("import", "-", input=saved)["added"] == 5


@pytest.mark.parametrize("damage", ['{"record": "entry", "valu', '{"since": "Dr. Vega"}', "[]"])
def test_a_damaged_export_names_its_line_and_changes_nothing(cli_for, empty, exported, damage):
    exported.write_text(exported.read_text() + damage)
    refusal = cli_for(empty)("import", exported, code=2).stderr
    assert "line 7" in refusal
    assert "Vega" not in refusal
    assert cli_for(empty).json("agents") == {"agents": []}


def test_an_entry_that_the_server_refuses_is_named_by_line(cli_for, empty, exported):
    exported.write_text(exported.read_text().replace("Mornings", "x" * 301))
    assert "line 5: value" in cli_for(empty)("import", exported, code=2).stderr


def test_a_failed_export_leaves_the_earlier_file_whole(cli, exported):
    before = exported.read_bytes()
    cli("export", exported, "--agent", "garage", code=3)
    assert exported.read_bytes() == before
    assert list(exported.parent.iterdir()) == [exported]


def test_a_fact_corrected_during_an_export_is_not_lost(cli, clinic, monkeypatch):
    oldest = clinic.write("usual doctor", "Dr. Vega")
    newest = clinic.write("allergies", "Latex")
    corrections = {oldest.id: "Dr. Osei", newest.id: "Nuts"}

    def small_pages(rpc, request, size=1):
        for page in paging.pages(rpc, request, size):
            yield page
            while corrections:
                entry_id, value = corrections.popitem()
                clinic.memory.Correct(CorrectRequest(agent="clinic", id=entry_id, value=value))

    monkeypatch.setattr(export, "pages", small_pages)
    entries = records(cli("export").stdout, "entry")
    assert [entry["value"] for entry in entries] == ["Dr. Vega", "Latex", "Nuts", "Dr. Osei"]
    assert [entry.get("superseded", False) for entry in entries] == [True, True, False, False]
