from concurrent.futures import ThreadPoolExecutor

import grpc

from regulars.v1 import contact_pb2, memory_pb2
from regulars.v1 import workspace_pb2 as pb
from tests.support import as_caller, refused
from tests.support.api import NUMBER
from tests.support.scripted_model import add, update


def state(api):
    return api.workspace.GetWorkspace(pb.GetWorkspaceRequest())


def set_quota(api, quota):
    api.server.api().workspace.SetQuota(pb.SetQuotaRequest(id=api.workspace_id, fact_quota=quota))


def suspend(api, **fields):
    request = pb.SuspendWorkspaceRequest(id=api.workspace_id, **fields)
    api.server.api().workspace.SuspendWorkspace(request)


def test_revoking_a_key_takes_effect_at_once_on_every_replica(api, replica):
    api.publish()
    api.write("allergies", "Latex")
    for caller in (NUMBER, "anonymous", "+34600999999"):
        runtime = api.new_key("runtime")
        copies = [runtime, runtime.on(replica)]
        for copy in copies * 2:
            copy.recall(caller=caller)
        api.workspace.RevokeKey(pb.RevokeKeyRequest(id=state(runtime).key.id))
        for copy in copies:
            with refused("UNAUTHENTICATED", reason="BAD_KEY"):
                copy.recall(caller=caller)


def test_a_limited_key_cannot_tell_a_hidden_agent_from_a_missing_one(api):
    api.publish()
    api.recall()
    limited = api.new_key("runtime", agents=["pharmacy"])
    messages = set()
    for agent in ("clinic", "pharmacy", "nowhere"):
        with refused("NOT_FOUND") as error:
            limited.recall(agent=agent)
        messages.add(error.message)
    assert len(messages) == 1


def test_no_key_is_stored_or_listed_in_clear(api, server):
    runtime = api.new_key("runtime")
    api.workspace.SetProviderKey(pb.SetProviderKeyRequest(provider="openai", secret="sk-plain"))
    shown = str(api.workspace.ListKeys(pb.ListKeysRequest())) + str(state(api))
    stored = str(server.sql("SELECT * FROM keys") + server.sql("SELECT * FROM provider_keys"))
    for secret in (api.key, runtime.key, server.key, "sk-plain"):
        assert secret not in shown + stored + server.log()
    assert state(api).workspace.providers == ["openai"]
    api.workspace.SetProviderKey(pb.SetProviderKeyRequest(provider="openai", remove=True))
    assert state(api).workspace.providers == []


def test_a_key_cannot_make_one_with_more_scopes(api):
    writer = api.new_key("owner", scopes=["write"])
    assert state(writer.new_key("owner")).key.scopes == [pb.SCOPE_WRITE]
    with refused("PERMISSION_DENIED"):
        writer.new_key("owner", scopes=["read"])


def test_the_server_key_is_replaced_by_its_setting_and_not_revoked(start_server):
    first = start_server(owner_key="the-first-owner-key")
    first.api().publish()
    with refused("FAILED_PRECONDITION", reason="SERVER_KEY"):
        first.api().workspace.RevokeKey(pb.RevokeKeyRequest(id=state(first.api()).key.id))
    first.api().recall()
    second = start_server(database_url=first.database_url, owner_key="the-second-owner-key")
    with refused("UNAUTHENTICATED"):
        first.api().recall()
    assert second.api().on(first).values() == []


def test_a_suspended_workspace_reads_and_erases_but_does_not_write(api):
    api.publish()
    api.write("allergies", "Latex")
    suspend(api)
    for write in (lambda: api.write("notes", "x"), lambda: api.remember("Hello"), api.publish):
        with refused("PERMISSION_DENIED", reason="SUSPENDED"):
            write()
    assert api.values() == ["Latex"]
    assert api.reset().entries == 1
    suspend(api, resume=True)
    assert api.write("notes", "x").id


def test_the_quota_is_exact_under_concurrent_writes(api, replica):
    api.publish()
    set_quota(api, 10)
    apis = [api, api.on(replica)]

    def write(n):
        try:
            return bool(apis[n % 2].write("notes", "A note", caller={"id": f"u{n}"}).id)
        except grpc.RpcError as error:
            assert error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
            return False

    with ThreadPoolExecutor(16) as pool:
        assert sum(pool.map(write, range(40))) == 10
    assert state(api).workspace.facts == 10
    assert len(api.memory.Changes(memory_pb2.ChangesRequest()).history) == 10


def test_at_the_quota_updates_reads_and_erasure_go_on(model_api, model):
    api = model_api
    api.publish()
    api.write("usual doctor", "Dr. Vega")
    set_quota(api, 1)
    model.reply([add("allergies", "Latex"), update(1, "usual doctor", "Dr. Osei")])
    result = api.remember("Latex hurts, and I see Dr. Osei now")
    assert [r.reason for r in result.refusals] == [memory_pb2.REFUSAL_REASON_QUOTA]
    assert api.values() == ["Dr. Osei"]
    assert api.write("usual doctor", "Dr. Lind", replace=True).corrected_from
    assert api.write("notes", "Just trying", sandbox=True).id
    assert api.reset().entries == 4
    assert state(api).workspace.facts == 0
    assert api.write("allergies", "Latex").id


def test_a_caller_holds_at_most_5000_facts(api, server):
    api.publish()
    first = api.write("notes", "The first")
    server.sql(
        """INSERT INTO entries (workspace_id, id, vector_id, contact_id, agent, number, kind,
            category, category_key, value, source, confidence, since, created_at, stated_at,
            renewed_at, seq)
        SELECT workspace_id, gen_random_uuid(), gen_random_uuid(), contact_id, agent, number, kind,
            category, category_key, 'Note ' || n, source, 1, since, since, since, since, -n
        FROM entries, generate_series(1, 4999) n WHERE id = %s""",
        [first.id],
    )
    with refused("RESOURCE_EXHAUSTED", reason="QUOTA") as error:
        api.write("notes", "One more")
    assert "5,000" in error.message
    assert api.write("notes", "Somebody else's", caller="+34600999999").id
    assert api.reset().entries == 5000


def test_a_failed_call_is_listed_without_content_until_it_is_remembered(model_api, model):
    model_api.publish()

    def failures():
        return model_api.workspace.ListFailedRemembers(pb.ListFailedRemembersRequest()).failures

    for _ in range(2):
        model.fail(400)
        model_api.remember("I'm allergic to latex", call_id="c1")
    (failure,) = failures()
    assert (failure.call_id, failure.attempts) == ("c1", 2)
    assert failure.cause == memory_pb2.FAILURE_CAUSE_MODEL_REJECTED
    model_api.remember("I'm allergic to latex", call_id="c1")
    assert not failures()


def test_the_audit_log_has_what_owners_read_and_changed_and_no_personal_data(api):
    api.publish()
    entry = api.write("allergies", "Latex")
    api.contacts.ListContacts(contact_pb2.ListContactsRequest(query="Latex"))
    api.contacts.GetContact(contact_pb2.GetContactRequest(caller=as_caller(NUMBER)))
    api.memory.Changes(memory_pb2.ChangesRequest(caller=as_caller(NUMBER)))
    api.recall()
    receipt = api.reset(reason="Asked by phone")

    events, token = [], ""
    while True:
        request = pb.ListAuditEventsRequest(page_size=3, page_token=token)
        page = api.workspace.ListAuditEvents(request)
        events += page.events
        if not (token := page.next_page_token):
            break
    assert [event.action for event in events[::-1]] == [
        *["SetPolicy", "PublishPolicy", "Write", "ListContacts", "GetContact", "Changes", "Reset"]
    ]
    assert (events[0].subject, events[0].note) == (receipt.id, "Asked by phone")
    assert events[4].subject == entry.id
    assert {event.key_id for event in events} == {state(api).key.id}
    assert "Latex" not in str(events)
    assert NUMBER[3:] not in str(events)
