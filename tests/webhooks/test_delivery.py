"""Webhooks to a CRM."""

import hmac
from base64 import b64decode, b64encode
from datetime import UTC, datetime, timedelta
from itertools import groupby

import pytest
from standardwebhooks import Webhook

from regulars.v1 import memory_pb2
from regulars.v1 import webhook_pb2 as pb
from regulars_service.postgres.feed import NEW_TIMELINE
from tests.support import eventually, refused
from tests.webhooks.receiver import Receiver

SETTINGS = {"webhook_networks": "10.1.0.0/16, 127.0.0.1", "retry_seconds": 0.05}


@pytest.fixture(scope="module")
def server(start_module_server):
    return start_module_server(**SETTINGS)


@pytest.fixture(scope="module")
def replica(start_module_server, server):
    return start_module_server(database_url=server.database_url, owner_key=server.key, **SETTINGS)


@pytest.fixture
def crm(api):
    api.publish()
    with Receiver() as receiver:
        yield receiver
    for webhook in listed(api):
        api.webhooks.DeleteWebhook(pb.DeleteWebhookRequest(id=webhook.id))


def add(api, url, **fields):
    return api.webhooks.CreateWebhook(pb.CreateWebhookRequest(url=url, **fields))


def listed(api):
    return api.webhooks.ListWebhooks(pb.ListWebhooksRequest()).webhooks


def caught_up(api):
    eventually(lambda: not any(each.behind for each in listed(api)), 60)


def values(crm):
    return [event["data"].get("value") for event in crm.accepted]


def test_every_kind_of_change_arrives_signed_and_in_order(api, crm):
    first = api.write("allergies", "Latex")
    secret = add(api, crm.url).secret
    correcting = memory_pb2.CorrectRequest(agent="clinic", id=first.id, value="Nuts")
    second = api.memory.Correct(correcting).entry
    api.memory.Retract(memory_pb2.RetractRequest(agent="clinic", id=second.id))
    caught_up(api)
    receipt = api.reset()
    caught_up(api)

    assert crm.types == ["entry.added", "entry.updated", "entry.ended", "entries.erased"]
    assert crm.accepted[1]["data"]["correctedFrom"] == first.id
    erasure = crm.accepted[3]["data"]
    assert {*erasure["entryIds"], erasure["receiptId"]} == {first.id, second.id, receipt.id}
    for request in crm.requests:
        Webhook(secret).verify(request.body, request.headers)
        signed = "{webhook-id}.{webhook-timestamp}.".format(**request.headers).encode()
        digest = hmac.digest(b64decode(secret[6:]), signed + request.body, "sha256")
        assert request.headers["webhook-signature"] == f"v1,{b64encode(digest).decode()}"
    assert len({request.headers["webhook-id"] for request in crm.requests}) == 4


def test_it_can_start_from_now_and_follow_one_agent_of_its_own_workspace(api, server, crm):
    api.publish("sales")
    api.write("allergies", "Before")
    add(api, crm.url, agent="clinic", from_now=True)
    stranger = server.new_workspace()
    stranger.publish()
    stranger.write("allergies", "A stranger's")
    api.write("allergies", "Another agent's", agent="sales")
    api.write("allergies", "In a sandbox", sandbox=True)
    api.write("allergies", "After")
    caught_up(api)
    assert values(crm) == ["After"]


def test_a_failed_event_is_sent_again_under_its_id_before_any_other(api, crm):
    crm.statuses += [500, 302, 200, 404]
    crm.reply_headers["location"] = "/elsewhere"
    for value in ("Latex", "Nuts"):
        api.write("allergies", value)
    add(api, crm.url)
    caught_up(api)
    ids = [request.headers["webhook-id"] for request in crm.requests]
    assert values(crm) == ["Latex", "Nuts"] and ids == [ids[0]] * 3 + [ids[-1]] * 2
    assert {request.path for request in crm.requests} == {"/events"}


def test_it_waits_as_long_as_it_is_asked_to_and_says_why(api, crm):
    crm.statuses.append(429)
    crm.reply_headers["retry-after"] = 600
    add(api, crm.url)
    api.write("allergies", "Latex")
    (webhook,) = eventually(lambda: [each for each in listed(api) if each.HasField("retry_at")])
    assert (webhook.last_delivery.result, webhook.behind) == ("answered 429", 1)
    assert webhook.retry_at.ToDatetime(UTC) > datetime.now(UTC) + timedelta(minutes=9)


def test_what_is_erased_while_the_crm_is_down_is_never_sent(api, crm):
    crm.statuses += [503] * 1_000
    add(api, crm.url)
    entry = api.write("allergies", "Latex")
    eventually(lambda: crm.requests)
    api.reset()
    eventually(lambda: b"entries.erased" in crm.requests[-1].body)
    crm.statuses.clear()
    caught_up(api)
    assert [event["data"]["entryIds"] for event in crm.accepted] == [[entry.id]]


def test_two_replicas_keep_the_order_and_a_stopped_one_loses_nothing(api, server, replica, crm):
    add(api, crm.url)
    written = [f"Allergy {number}" for number in range(40)]
    with crm.hold:
        for place, value in enumerate(written):
            api.on((server, replica)[place % 2]).write("allergies", value)
        eventually(lambda: crm.requests)
        assert len(crm.requests) == 1
        assert (server.stop(), replica.stop()) == (0, 0)
    server.start()
    caught_up(api)
    assert [value for value, _ in groupby(values(crm))] == written


def test_a_copy_that_has_missed_something_is_told_to_start_again(api, server, crm):
    api.write("allergies", "Latex")
    add(api, crm.url)
    caught_up(api)
    server.sql(NEW_TIMELINE + " WHERE workspace_id = %s", [api.workspace_id])
    eventually(lambda: crm.types == ["entry.added", "copy.reset", "entry.added"])
    assert len({request.headers["webhook-id"] for request in crm.requests}) == 3


def test_the_command_adds_lists_and_removes_and_never_shows_a_urls_path(api, cli, crm):
    secret = cli("webhooks", "add", crm.url).stdout.strip()
    api.write("allergies", "Latex")
    caught_up(api)
    Webhook(secret).verify(crm.requests[0].body, crm.requests[0].headers)
    shown = cli("webhooks").stdout
    assert "entry.added: answered 200" in shown
    stored = str(api.server.sql("SELECT h::text FROM webhooks h")) + api.server.log()
    assert "/events" not in shown + stored and secret not in shown + stored
    cli("webhooks", "remove", listed(api)[0].id, "--yes")
    assert "no webhooks" in cli("webhooks").stdout


def test_a_workspace_has_a_limit(api, crm):
    for _ in range(20):
        add(api, crm.url)
    with refused("RESOURCE_EXHAUSTED", "20 webhooks"):
        add(api, crm.url)
    assert len(listed(api)) == 20


def test_by_default_a_url_cannot_reach_the_servers_own_machine(start_server):
    api = start_server().api()
    with Receiver() as crm:
        for url in (crm.url, crm.url.replace("127.0.0.1", "localhost")):
            with refused("INVALID_ARGUMENT", "private address"):
                add(api, url)
        assert not crm.requests
