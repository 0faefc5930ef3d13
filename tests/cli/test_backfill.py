import json
import os
import re
import signal
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from regulars.cli.importing.sending import WINDOW
from regulars.v1.memory_pb2 import ChangesRequest
from tests.faults.mirror import queued_calls
from tests.support import eventually
from tests.support.api import NUMBER
from tests.support.scripted_model import Reply, add

PAGE = Path(__file__).parents[2] / "docs" / "moving-in.md"
START = datetime(2025, 3, 1, 9, 30, tzinfo=UTC)
LATEX = "I'm allergic to latex."


def call(call_id, text=LATEX, day=0, **fields):
    return {
        "call_id": call_id,
        "caller": {"number": NUMBER},
        "started_at": (START + timedelta(days=day)).isoformat(),
        "turns": [{"speaker": "caller", "text": text}],
    } | fields


def lines(*records):
    return "".join(f"{r if isinstance(r, str) else json.dumps(r)}\n" for r in records)


def many(number):
    return [call(f"c{n}", f"note {n}", n, caller={"id": f"u{n % 5}"}) for n in range(number)]


def history(api):
    return list(api.memory.Changes(ChangesRequest(page_size=1000)).history)


def causes(report):
    return {each["line"]: each["cause"] for each in report["records_left_out"]}


def keep_what_is_said(model):
    model.default = lambda request: Reply.of([add("preferences", request.caller_turns[0])])


@pytest.fixture
def scripted(model_api, model):
    model_api.publish()
    keep_what_is_said(model)
    return model_api


def test_a_newer_call_ends_an_older_fact_though_it_comes_first(cli, api, save):
    api.publish(remember=["allergies", "medications"])
    stopped = call("new", "They took me off the warfarin.", 30, caller={"number": "0034600123456"})
    file = save(lines(stopped, call("old", "I take warfarin."), call("latex")), "calls.jsonl")
    first = cli.json("backfill", file)
    assert (first["read"], first["kept"]["facts"], first["ended"]) == (3, 2, 1)
    [fact] = api.recall().facts
    assert "latex" in fact.entry.value and fact.entry.since.ToDatetime(UTC) == START

    before = history(api)
    assert cli.json("backfill", file) == first | {"read_earlier": 3}
    assert history(api) == before


def test_what_is_left_out_is_counted_and_is_no_error(cli_for, scripted, model, save):
    scripted.publish(forget=["payments"])
    scripted.write("allergies", "Nuts", caller={"id": "gone"})
    scripted.reset(caller={"id": "gone"})
    said = "I like tea. My card is 4111 1111 1111 1111. I have a cat."
    model.reply([add("preferences", "I like tea"), add("pets", "I have a cat")])
    calls = [call("a", said), call("b", caller={}), call("c", caller={"id": "gone"})]
    printed = cli_for(scripted)("backfill", save(lines(*calls, calls[0]), "calls.jsonl")).stdout
    assert printed.splitlines() == [
        "Read 1 call.",
        "Kept 1 fact.",
        "Dropped 1 detail: outside policy 1.",
        "Left out 2 calls: no caller 1, erased 1.",
        "Skipped 1 repeated record.",
    ]
    assert "4111" not in "".join(request.text for request in model.requests)


def test_bad_lines_are_named_and_the_others_are_read(cli_for, scripted, save):
    undated = call("undated")
    del undated["started_at"]
    turn = {"speaker": "SPEAKER_CALLER", "text": "by its turn", "at": "2025-03-01 09:30+00"}
    text = lines(
        '{"call_id": "cut", "turns": [',
        call("first", "first"),
        "private words",
        undated,
        call("future", day=36_500),
        call("zoneless", started_at="2025-03-01 09:30"),
        call("user", turns=[{"speaker": "private", "text": "x"}]),
        call("typo", transcript="private"),
        call(""),
        call("elsewhere", agent="nobody"),
        {"private": 1},
        call("latin", "caf@"),
        {"callId": "camel", "caller": {"number": NUMBER}, "turns": [turn]},
    )
    file = save(text.encode().replace(b"@", b"\xe9"), "calls.jsonl")
    cli = cli_for(scripted)
    found = causes(cli.json("backfill", file, code=2))
    expected = {
        1: "not valid JSON",
        3: "not valid JSON",
        4: "no started_at",
        5: "future",
        6: "started_at must be a time with its zone",
        7: 'turns.speaker must be "caller" or "agent"',
        8: "no field called transcript",
        9: "call_id",
        10: "agent",
        11: "not a call of Vapi",
        12: "not UTF-8",
    }
    assert found.keys() == expected.keys()
    assert [n for n, words in expected.items() if words not in found[n]] == []
    assert sorted(scripted.values()) == ["by its turn", "first"]
    printed = cli("backfill", file, code=2).stderr
    assert f"{file}, line 4: unreadable: it has no started_at" in printed
    assert "private" not in printed


VAPI = {
    "id": "v1",
    "orgId": "org",
    "customer": {"number": NUMBER},
    "startedAt": START.isoformat(),
    "artifact": {"messages": [{"role": "user", "message": "from Vapi"}]},
}
RETELL = {
    "call_id": "r1",
    "from_number": NUMBER,
    "start_timestamp": START.timestamp() * 1000,
    "transcript_object": [{"role": "user", "content": "from Retell"}],
}
ELEVENLABS = {
    "conversation_id": "e1",
    "metadata": {
        "start_time_unix_secs": START.timestamp(),
        "phone_call": {"external_number": NUMBER},
    },
    "transcript": [{"role": "user", "message": "from ElevenLabs"}],
}


def test_a_folder_of_each_platforms_exports(cli_for, scripted, save, tmp_path):
    save(json.dumps([VAPI]), "vapi.json")
    listed = {"call_id": "r2", "start_timestamp": 1}
    save(json.dumps({"has_more": True, "items": [RETELL, listed], "total": 2}), "retell.json")
    save(json.dumps(ELEVENLABS, indent=2), "e1.json")
    save(lines({"event": "call_ended", "call": RETELL}), "webhooks.jsonl")
    report = cli_for(scripted).json("backfill", tmp_path, code=2)
    assert sorted(scripted.values()) == ["from ElevenLabs", "from Retell", "from Vapi"]
    assert {entry.since.ToDatetime(UTC) for entry in history(scripted)} == {START}
    [problem] = report["records_left_out"]
    assert problem["item"] == 2 and "no transcript" in problem["cause"]
    assert report["repeats"] == 1


def test_files_as_people_save_them_read_the_same(cli_for, scripted, save):
    cli, calls = cli_for(scripted), [call("a", "café"), call("b", "thé", 1)]
    plain = "".join(f"{json.dumps(each, ensure_ascii=False)}\n" for each in calls)
    forms = [
        plain.encode(),
        (plain.replace("\n", "\r\n") + "\r\n\r\n").encode("utf-8-sig"),
        plain.encode("utf-16"),
        plain.replace("\n", "\r").encode(),
        "\n".join(json.dumps(each, indent=2) for each in calls),
        json.dumps([{"results": [each], "next": None} for each in calls], indent=4),
    ]
    for form in forms:
        assert cli.json("backfill", save(form, "calls.json"))["read"] == 2
    assert cli.json("backfill", "-", input=plain)["read_earlier"] == 2
    assert sorted(scripted.values()) == ["café", "thé"]


def test_a_damaged_list_loses_only_the_damaged_records(cli_for, scripted, save):
    text = json.dumps([call(name, name) for name in ("one", "two", "three", "four")], indent=2)
    file = save(text.replace('"two",', '"two"')[:-30], "calls.json")
    found = causes(cli_for(scripted).json("backfill", file, code=2))
    assert sorted(scripted.values()) == ["one", "three"]
    assert "to line 27" in found[15] and "cut short" in found[max(found)]


def test_a_list_larger_than_one_request_is_read_in_pieces(cli_for, scripted, save):
    calls = [VAPI | {"id": f"v{n}", "log": "x" * 2**20} for n in range(20)]
    huge = json.dumps(VAPI | {"log": "x" * 17 * 2**20})
    file = save(lines(huge, {"results": calls}), "calls.json")
    report = cli_for(scripted).json("backfill", file, code=2)
    assert report["read"] == 20 and list(causes(report)) == [1] and "8 MiB" in causes(report)[1]


def test_a_dashboards_csv_is_refused_with_what_to_do(cli, clinic, save):
    good, table = save(lines(call("a")), "a.jsonl"), save('Call ID,Transcript\n1,"[bot] Hi"\n')
    assert "from the platform's API" in cli("backfill", good, table, code=2).stderr
    assert history(clinic) == []


def test_an_agent_with_no_live_policy_is_a_failure(cli, api, save):
    api.publish(enabled=False)
    report = cli.json("backfill", save(lines(call("a")), "a.jsonl"), code=1)
    assert report["left_out"] == {"no live policy": 1}


def test_a_runtime_key_is_enough_for_our_own_lines(cli_for, scripted, save):
    cli = cli_for(scripted.new_key("runtime"))
    file = save(lines(*many(3)), "calls.jsonl")
    assert cli.json("backfill", file, "--agent", "clinic")["kept"]["facts"] == 3


def test_an_outage_stops_it_with_one_window_queued(cli_for, scripted, model, save):
    cli, file = cli_for(scripted), save(lines(*many(WINDOW + 8)), "calls.jsonl")
    model.fail(401, times=100)
    stopped = cli("backfill", file, "--wait", "1", code=1)
    assert "model rejected" in stopped.stderr and f"be read: {WINDOW + 8}" in stopped.stdout
    assert queued_calls(scripted) == WINDOW

    model.reset()
    keep_what_is_said(model)
    cli("workspace", "retry")
    assert cli.json("backfill", file)["kept"]["facts"] == len(history(scripted)) == WINDOW + 8


def test_a_call_that_a_model_refuses_is_sent_to_it_once(cli_for, scripted, model, save):
    model.default = lambda _: Reply(finish="content_filter")
    report = cli_for(scripted).json("backfill", save(lines(call("a")), "a.jsonl"), code=1)
    assert "model refused" in causes(report)[1] and len(model.requests) == 1


def test_with_no_queue_a_failed_call_holds_up_only_its_caller(cli_for, scripted, model, save):
    cli, file = cli_for(scripted), save(lines(*many(6)), "calls.jsonl")
    cli("workspace", "set", "--queue-calls", "off")
    model.fail(401)
    report = cli.json("backfill", file, code=1)
    assert report["read"] == 4 and "earlier call" in causes(report)[6]
    assert cli.json("backfill", file)["read"] == 6


def test_it_outlives_the_server_and_goes_on_after_ctrl_c(
    start_server, model_settings, model, cli_for, save
):
    server = start_server(**model_settings)
    api = server.api()
    api.publish()
    keep_what_is_said(model)
    cli, file = cli_for(api), save(lines(*many(WINDOW + 8)), "calls.jsonl")
    gate = model.reply([add("preferences", "note 0")], gated=True)
    with cli.start("backfill", file) as first:
        gate.wait_for_request()
        first.send_signal(signal.SIGINT)
        assert "again to go on" in first.communicate()[1] and first.returncode == 130
    with cli.start("backfill", file, "--json") as second:
        eventually(lambda: len(history(api)) > WINDOW - 4)
        server.stop()
        gate.open()
        assert "Waiting for the server" in second.stderr.readline()
        server.start()
        report = json.loads(second.communicate()[0])
    assert second.returncode == 0 and report["read"] == WINDOW + 8
    values = [entry.value for entry in history(api)]
    assert len(values) == len(set(values)) == report["kept"]["facts"] == WINDOW + 8


def test_the_pages_examples_run_in_order(cli, tmp_path):
    script = "\n".join(re.findall(r"```sh\n(.*?)```", PAGE.read_text(), re.DOTALL))
    env = cli.env | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    ran = subprocess.run(
        ["sh", "-ec", script], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    assert "Read 1 call." in ran.stdout and "Read 3 memories." in ran.stdout
    assert "Dr. Vega" in ran.stdout.rpartition("Wrote 1 row")[2]
