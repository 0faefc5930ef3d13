import grpc
import pytest
from google.rpc import error_details_pb2
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)
from grpc_status import rpc_status
from hypothesis import given
from hypothesis import strategies as st

from regulars.v1 import errors_pb2, memory_pb2
from regulars_service.api.decoding import decode
from regulars_service.api.errors import CODES
from regulars_service.domain.errors import BadInput
from tests.support import eventually, refused


def test_health_and_reflection_need_no_key(server):
    health = health_pb2_grpc.HealthStub(server.channel)
    for service in ("", "regulars.v1.MemoryService"):
        answer = health.Check(health_pb2.HealthCheckRequest(service=service))
        assert answer.status == answer.SERVING
    reflected = ProtoReflectionDescriptorDatabase(server.channel)
    assert "regulars.v1.MemoryService" in reflected.get_services()
    assert reflected.FindFileContainingSymbol("google.rpc.ErrorInfo").name


def test_an_error_has_a_reason_and_a_request_id_that_is_in_the_log(api, server):
    with pytest.raises(grpc.RpcError) as error:
        api.recall(agent="")
    info = error_details_pb2.ErrorInfo()
    assert rpc_status.from_call(error.value).details[0].Unpack(info)
    assert (info.reason, info.metadata["field"]) == ("BAD_INPUT", "agent")
    eventually(lambda: info.metadata["request_id"] in server.log())


def test_the_protos_list_every_reason():
    listed = set(errors_pb2.ErrorReason.keys()) - {"ERROR_REASON_UNSPECIFIED"}
    assert listed == {f"ERROR_REASON_{reason.name}" for reason in CODES}


def test_bytes_that_are_no_request_are_bad_input(api, server):
    recall = server.channel.unary_unary("/regulars.v1.MemoryService/Recall")
    with refused("INVALID_ARGUMENT", field="request"):
        recall(b"\x0a\x02\xff\xfe", metadata=[("authorization", f"Bearer {api.key}")])


def test_millions_of_empty_items_are_refused_by_name(api, server):
    remember = server.channel.unary_unary("/regulars.v1.MemoryService/Remember")
    body = memory_pb2.RememberRequest(turns=[{}]).SerializeToString() * 2_000_000
    with refused("INVALID_ARGUMENT", field="turns", reason="TOO_LARGE"):
        remember(body, metadata=[("authorization", f"Bearer {api.key}")])


@given(st.binary(max_size=40))
def test_a_large_body_parses_as_protobuf_would_or_is_bad_input(tail):
    body = memory_pb2.RememberRequest(turns=[{"text": "a" * 100_000}]).SerializeToString() + tail
    try:
        decoded = decode(memory_pb2.RememberRequest, body)
    except BadInput:
        return
    assert decoded == memory_pb2.RememberRequest.FromString(body)
