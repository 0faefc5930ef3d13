import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from regulars.v1 import contact_pb2, workspace_pb2
from regulars.v1 import memory_pb2 as pb
from regulars_service.search.vectors.embedded import EmbeddedVectors
from tests.support import as_caller, refused
from tests.support.api import NUMBER
from tests.support.scripted_model import add, update

OTHER = "+34600999999"


@pytest.fixture
def clinic(model_api):
    model_api.publish()
    model_api.publish("pharmacy")
    return model_api


def left(api):
    return sorted(entry.value for entry in api.memory.Changes(pb.ChangesRequest()).history)


@pytest.mark.parametrize(
    ("request_fields", "erased"),
    [
        ({}, "line son id-here"),
        ({"all_agents": True, "agent": ""}, "line son id-here pharmacy"),
        ({"caller": {"number": NUMBER, "person": "Son"}}, "son"),
        ({"caller": {"id": "u1"}}, "id-here id-there"),
        ({"caller": {"id": "u1", "number": NUMBER}}, "line son id-here id-there"),
    ],
)
def test_reset_erases_exactly_what_it_names(clinic, request_fields, erased):
    clinic.write("notes", "line")
    clinic.write("notes", "pharmacy", agent="pharmacy")
    clinic.write("notes", "son", caller={"number": NUMBER, "person": "son"})
    clinic.write("notes", "id-here", caller={"id": "u1", "number": NUMBER})
    clinic.write("notes", "id-there", caller={"id": "u1", "number": OTHER})
    clinic.write("notes", "stranger", caller=OTHER)
    before = left(clinic)
    assert clinic.values(caller={"id": "u1"}) == ["id-there", "id-here"]
    receipt = clinic.reset(**request_fields)
    assert left(clinic) == [value for value in before if value not in erased.split()]
    assert receipt.entries == len(erased.split())
    assert not set(clinic.values(caller={"id": "u1"})) & set(erased.split())
    assert list(clinic.workspace.ListReceipts(workspace_pb2.ListReceiptsRequest()).receipts) == [
        receipt
    ]


@pytest.mark.parametrize(
    ("field", "bad"),
    [("confirm", {"confirm": False}), ("reason", {"reason": " "}), ("agent", {"agent": ""})],
)
def test_reset_needs_an_agent_a_reason_and_confirmation(clinic, field, bad):
    clinic.write("allergies", "Latex")
    with refused("INVALID_ARGUMENT", field=field):
        clinic.reset(**bad)
    assert left(clinic) == ["Latex"]


def test_a_limited_key_cannot_erase_for_every_agent(clinic):
    with refused("PERMISSION_DENIED"):
        clinic.new_key("owner", agents=["clinic"]).reset(all_agents=True)


def test_nothing_brings_the_data_back(clinic, model, model_replica):
    said = "I'm allergic to latex"
    before = datetime.now(UTC)
    clinic.write("allergies", "Nuts", request_id="r1")
    model.fail(400)
    assert clinic.remember(said, call_id="failed").outcome == pb.OUTCOME_FAILED
    gate = model.reply([add("allergies", "Latex", said)], gated=True)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(clinic.remember, said, call_id="waiting")
        gate.wait_for_request()
        clinic.on(model_replica).reset()
        gate.open()
        assert waiting.result().outcome == pb.OUTCOME_ERASED

    asked = len(model.requests)
    for late in [
        {"call_id": "waiting"},
        {"call_id": "waiting", "started_at": datetime.now(UTC)},
        {"call_id": "failed"},
        {"started_at": before},
        {"started_at": before, "caller": {"id": "u1", "number": NUMBER, "person": "son"}},
        {"started_at": before, "sandbox": True},
    ]:
        assert clinic.remember(said, **late).outcome == pb.OUTCOME_ERASED, late
    with refused("FAILED_PRECONDITION", reason="ERASED"):
        clinic.write("allergies", "Nuts", request_id="r1")
    assert (left(clinic), len(model.requests)) == ([], asked)

    model.reply([add("allergies", "Latex", said)])
    clinic.remember(said, started_at=datetime.now(UTC))
    assert clinic.values() == ["Latex"]
    elsewhere = clinic.remember(said, agent="pharmacy", started_at=before)
    assert elsewhere.outcome == pb.OUTCOME_REMEMBERED


def test_after_a_reset_the_person_is_nowhere(start_server, model, model_settings):
    server = start_server(log_level="debug", **model_settings)
    api = server.api()
    api.publish()
    digits, app_id = "611987432", "zuriñe-77"
    number = f"+34{digits}"
    caller = {"id": app_id, "number": number, "person": "Zuriñe"}
    said = "I'm Zuriñe Etxeberria, allergic to clindamycin, and I keep ferrets"
    model.reply(
        [add("allergies", "Allergic to clindamycin", said), add("ferrets", "Keeps ferrets", said)],
        summary="Etxeberria booked a visit",
        open_tasks=["Ring Etxeberria"],
    )
    assert len(api.remember(said, caller=caller, call_id=f"wa:{number}").operations) == 3
    model.reply([update(1, "allergies", "Clindamycin and lupins", "lupins too")])
    assert api.remember("Lupins too", caller=caller).operations
    model.fail(400)
    assert api.remember(said, caller=number, call_id=f"thread-{digits}").failure.cause
    api.write("notes", "Etxeberria keeps ferrets", caller=number, request_id=f"{number}:ferrets")
    api.write("notes", "Trying clindamycin", caller=number, sandbox=True)
    api.contacts.SetCredential(
        contact_pb2.SetCredentialRequest(agent="clinic", caller=caller, secret="ferrets")
    )
    api.memory.Verify(pb.VerifyRequest(agent="clinic", caller=caller, call_id=number, secret="x"))
    api.contacts.ListContacts(contact_pb2.ListContactsRequest(query=number))
    with refused("INVALID_ARGUMENT"):
        api.recall("clindamycin", caller=digits)
    assert api.values("clindamycin", caller=caller)
    stranger = api.write("notes", "Prefers mornings", caller=OTHER)

    reason = f"Zuriñe Etxeberria asked, from +34 {digits[:3]} {digits[3:]}"
    assert api.reset(caller=number, reason=reason).entries == 6

    tables = server.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'regulars'")
    places = {table: str(server.sql(f"SELECT * FROM {table}")) for (table,) in tables}
    stream = api.memory.Watch(pb.WatchRequest())
    places["feed"] = str([next(stream) for _ in range(3)])
    assert "heartbeat" in places["feed"]
    stream.cancel()
    places["replay"] = str(api.remember(said, caller=caller, call_id=f"wa:{number}"))
    places["recall"] = str(api.recall("clindamycin", caller=caller))
    with refused("NOT_FOUND"):
        api.contacts.GetContact(contact_pb2.GetContactRequest(caller=as_caller(number)))
    assert not server.sql("SELECT 1 FROM credentials")
    server.stop()
    places["log"] = server.log()
    for path in (server.data_dir / "qdrant").rglob("*"):
        if path.is_file():
            places[path] = path.read_bytes().strip(b"\0").decode("latin-1")
    for place, content in places.items():
        for trace in (digits, digits[3:], "zuri", "etxeberria", "clindamycin", "ferrets", "lupins"):
            assert trace not in content.lower(), (place, trace)
    ((kept,),) = server.sql("SELECT vector_id::text FROM entries WHERE id = %s", [stranger.id])
    assert asyncio.run(points_in(server.data_dir / "qdrant")) == [kept]


async def points_in(folder):
    store = EmbeddedVectors(folder)
    pages = [await store.page(space, None, 100) for space in await store.spaces()]
    await store.close()
    return [point for points, _ in pages for point in points]


@pytest.mark.parametrize(
    ("name", "reason", "logged"),
    [
        ("Li Wu", "Li Wu asked", "*** *** asked"),
        ("Wants to be called Li Wu", "li_wu asked to be erased", "***_*** asked to be erased"),
        ("An He", "an he asked", "*** *** asked"),
        ("he wu", "He Wu asked", "*** *** asked"),
        ("Rita Das", "Asked by Ms Das, ticket 12", "Asked by Ms ***, ticket 12"),
        ("我叫李伟", "李伟要求删除", "***要求删除"),
        ("김민수", "김민수가 요청함", "***가 요청함"),
        ("राम", "राम ने कहा", "*** ने कहा"),
    ],
)
def test_the_audit_log_masks_a_stored_name_however_short(clinic, name, reason, logged):
    clinic.write("name", name)
    clinic.reset(reason=reason)
    events = clinic.workspace.ListAuditEvents(workspace_pb2.ListAuditEventsRequest()).events
    assert events[0].note == logged
