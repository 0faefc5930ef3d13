import os
import time
from contextlib import contextmanager
from types import SimpleNamespace

import grpc
import pytest
from google.rpc import error_details_pb2
from grpc_status import rpc_status


def eventually(condition, timeout=20):
    """Returns the first true value of `condition()`. Failed asserts and RPCs count as not yet."""
    deadline = time.monotonic() + timeout
    while True:
        late = time.monotonic() > deadline
        try:
            if value := condition():
                return value
        except (AssertionError, grpc.RpcError):
            if late:
                raise
        assert not late, f"still false after {timeout} s"
        time.sleep(0.03)


@contextmanager
def refused(code, field=None, reason=None):
    """Expects an RPC to fail, and yields what then has its `.message`, `.reason` and `.metadata`.

    `code` is a grpc.StatusCode or its name, `field` is looked for in the message, and `reason` is
    an ErrorReason's name, with or without its prefix.
    """
    refusal = SimpleNamespace()
    with pytest.raises(grpc.RpcError) as raised:
        yield refusal
    error = refusal.error = raised.value
    refusal.message = error.details()
    assert error.code() == (grpc.StatusCode[code] if isinstance(code, str) else code), error
    info = error_details_pb2.ErrorInfo()
    if status := rpc_status.from_call(error):
        for detail in status.details:
            if detail.Is(info.DESCRIPTOR):
                detail.Unpack(info)
    refusal.reason = info.reason.removeprefix("ERROR_REASON_")
    refusal.metadata = dict(info.metadata)
    if field:
        assert field in refusal.message
    if reason:
        assert refusal.reason == reason.removeprefix("ERROR_REASON_")


def missing_tool(name):
    """Skips a test that needs a program which is not installed. CI installs them all, so fails."""
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed")
    pytest.skip(f"needs {name}, which is not installed", allow_module_level=True)
