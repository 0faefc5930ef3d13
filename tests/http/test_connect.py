"""The API as JSON over HTTP. The access matrix covers keys and roles."""

import gzip
import json
import signal
import socket
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import grpc
import pytest
from google.protobuf.json_format import Parse
from google.rpc.error_details_pb2 import ErrorInfo
from jsonschema import validate
from openapi_spec_validator import validate as validate_description

from regulars.v1 import memory_pb2, workspace_pb2
from regulars_service.api.routes import SERVICES
from tests.support import eventually
from tests.support.api import NUMBER
from tests.support.http import messages_in

WHOSE = {"agent": "clinic", "caller": {"number": NUMBER}}
ALLERGY = "Allergic to penicillin"


@pytest.fixture
def post(api):
    api.publish()

    def post(rpc, body, **headers):
        sent = {"authorization": f"Bearer {api.key}", "content-type": "application/json"}
        sent |= {name.replace("_", "-"): value for name, value in headers.items()}
        content = json.dumps(body) if isinstance(body, dict) else body
        path = f"/regulars.v1.MemoryService/{rpc}"
        return api.server.http.client.post(path, content=content, headers=sent)

    return post


def test_a_call_is_remembered_and_recalled_as_it_is_over_grpc(api, post):
    turns = [{"speaker": "SPEAKER_CALLER", "text": "I'm allergic to penicillin."}]
    first = post("Remember", WHOSE | {"call_id": "c1", "turns": turns}).json()
    again = post("Remember", WHOSE | {"callId": "c1", "turns": turns}).json()
    assert first["outcome"] == "OUTCOME_REMEMBERED" and again["replayed"]
    recalled = post("Recall", WHOSE).content
    assert Parse(recalled, memory_pb2.RecallResponse()) == api.recall()
    assert "penicillin" in json.loads(recalled)["block"]


def test_binary_and_compressed_requests_are_read_too(api, post):
    api.write("allergies", ALLERGY)
    binary = memory_pb2.RecallRequest(**WHOSE).SerializeToString()
    answer = post("Recall", binary, content_type="application/proto")
    assert memory_pb2.RecallResponse.FromString(answer.content) == api.recall()
    zipped = gzip.compress(json.dumps(WHOSE).encode())
    assert ALLERGY in post("Recall", zipped, content_encoding="gzip").text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_from_a_file_that_windows_saved_is_read(api, post, encoding):
    api.write("allergies", ALLERGY)
    assert ALLERGY in post("Recall", json.dumps(WHOSE).encode(encoding)).text


def test_a_refusal_has_grpcs_code_message_and_reason(api, post):
    answer = post("Recall", WHOSE | {"limit": 101})
    with pytest.raises(grpc.RpcError) as over_grpc:
        api.recall(limit=101)
    error = answer.json()
    assert (answer.status_code, error["code"]) == (400, "invalid_argument")
    assert error["message"] == over_grpc.value.details()
    info = ErrorInfo.FromString(b64decode(error["details"][0]["value"] + "=="))
    assert (info.reason, info.metadata["field"]) == ("BAD_INPUT", "limit")
    assert info.metadata["request_id"] == answer.headers["x-request-id"]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b'{"agent": "clinic", penicillin', "request: is not JSON at line 1"),
        (b'"penicillin"', "request: must be a JSON object"),
        (b'{"agent": "\xff"}', "request: is not JSON in UTF-8"),
        (b'{"agent": "clinic", "agent": "penicillin"}', "request: is not JSON in UTF-8, with each"),
        (b"[" * 100_000, "request: is not JSON"),
        (WHOSE | {"call_di": "c"}, "call_di: is not a field"),
        (WHOSE | {"I take penicillin": 1}, "request: has a field that"),
        ({"caller": {"number": 34600123456}}, "caller.number: has a value of the wrong type"),
        ({"caller": "penicillin"}, "caller"),
        ({"turns": [{"speaker": "penicillin"}]}, "turns.speaker: has a value of the wrong type"),
        ({"startedAt": "penicillin"}, "startedAt: has a value of the wrong type"),
        ({"agent": "\ud800"}, "agent: has a value of the wrong type"),
        (WHOSE | {"turns": [{}] * 60_000}, "turns: has far more items than its limit"),
        (WHOSE | {"turns": [{}] * 1_500_000}, "request: has far more items than its limit"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_body_is_refused_with_its_field_and_without_its_value(post, body, message):
    answer = post("Remember", body)
    assert answer.status_code == 400
    assert answer.json()["message"].startswith(message)
    assert "penicillin" not in answer.text and "600123456" not in answer.text


def test_a_misspelt_dry_run_erases_nothing(api, post):
    api.write("allergies", ALLERGY)
    assert post("Reset", WHOSE | {"reason": "asked", "confirm": True, "dryrun": True}).is_error
    assert api.values() == [ALLERGY]


def test_a_request_past_the_size_limit_is_refused_however_it_is_sent(post):
    large = b" " * (8 * 2**20 + 1)
    for answer in (
        post("Recall", large),
        post("Recall", iter([large])),
        post("Recall", gzip.compress(large), content_encoding="gzip"),
    ):
        assert (answer.status_code, answer.json()["code"]) == (429, "resource_exhausted")


def test_a_wrong_path_method_or_content_type_says_what_to_send(api, post):
    assert "application/json" in post("Recall", WHOSE, content_type="text/plain").text
    assert "application/connect+json" in post("Watch", WHOSE).text
    assert post("Recal", WHOSE).status_code == 404
    assert api.server.http.client.get("/regulars.v1.MemoryService/Recall").status_code == 405
    assert post("Recall", WHOSE, connect_timeout_ms="soon").status_code == 400


def test_watch_streams_changes_and_ends_when_its_key_is_revoked(api):
    api.publish()
    reader = api.new_key("owner")
    events = api.server.http.answers("MemoryService.Watch", reader.key, memory_pb2.WatchRequest())
    with closing(events):
        assert next(events).HasField("heartbeat")
        api.write("allergies", ALLERGY)
        assert next(events).operation.entry.value == ALLERGY
        own = reader.workspace.GetWorkspace(workspace_pb2.GetWorkspaceRequest()).key
        api.workspace.RevokeKey(workspace_pb2.RevokeKeyRequest(id=own.id))
        with pytest.raises(grpc.RpcError) as ended:
            next(events)
    assert ended.value.code() == grpc.StatusCode.UNAUTHENTICATED


def test_a_stream_request_without_its_envelope_is_refused(post):
    answer = post("Watch", b"{}", content_type="application/connect+json")
    with pytest.raises(grpc.RpcError, match="must be one message"):
        list(messages_in(answer))


def test_the_description_is_valid_has_every_rpc_and_fits_what_is_sent(api, post):
    described = api.server.http.client.get("/openapi.json").json()
    validate_description(described)
    rpcs = {f"/{service.full_name}/{m.name}" for service in SERVICES for m in service.methods}
    assert set(described["paths"]) == rpcs
    for schema in described["components"]["schemas"].values():
        schema["additionalProperties"] = False
    api.write("allergies", ALLERGY)
    for name, data in (
        ("RecallResponse", post("Recall", WHOSE | {"query": "antibiotics"}).json()),
        ("ChangesResponse", post("Changes", WHOSE).json()),
        ("Error", post("Recall", {}).json()),
    ):
        validate(data, described | {"$ref": f"#/components/schemas/{name}"})


def test_both_transports_share_one_allowance_and_a_client_that_leaves_frees_its_place(start_server):
    api = start_server(max_watchers=1).api()
    api.publish()

    def watch():
        return api.server.http.answers("MemoryService.Watch", api.key, memory_pb2.WatchRequest())

    with closing(watch()) as first:
        next(first)
        with pytest.raises(grpc.RpcError, match="too much in flight"):
            next(api.memory.Watch(memory_pb2.WatchRequest()))
    second = eventually(lambda: next(events := watch()) and events)

    # A stop ends the stream with a reason, and does not wait for an idle connection.
    assert api.server.http.client.get("/health").json() == {"status": "SERVING"}
    with ThreadPoolExecutor() as pool:
        stopped = pool.submit(api.server.stop, signal.SIGTERM)
        with pytest.raises(grpc.RpcError, match="is stopping"):
            list(second)
    assert stopped.result() == 0


def test_a_second_server_does_without_the_default_port_but_not_a_chosen_one(start_server, server):
    taken = server.env["REGULARS_HTTP_LISTEN"]
    assert "REGULARS_HTTP_LISTEN" in start_server(start=False, http_listen=taken).refusal()
    assert "needs REGULARS_TLS" in start_server(start=False, http_listen="0.0.0.0:0").refusal()
    with socket.socket() as holder:
        try:
            holder.bind(("127.0.0.1", 8050))
        except OSError:
            pytest.skip("something else has the default port")
        holder.listen()
        assert "http_off" in start_server(http_listen=None).log()
