"""Refusals as gRPC statuses."""

import asyncio
from typing import Any, NoReturn

import grpc
from google.rpc import error_details_pb2, status_pb2
from grpc import StatusCode
from grpc_status import rpc_status

from regulars_service.domain.errors import Reason, Refused

Context = grpc.aio.ServicerContext[Any, Any]

CODES = {
    Reason.BAD_INPUT: StatusCode.INVALID_ARGUMENT,
    Reason.TOO_LARGE: StatusCode.INVALID_ARGUMENT,
    Reason.AMBIGUOUS_NUMBER: StatusCode.INVALID_ARGUMENT,
    Reason.CALL_OF_ANOTHER_CALLER: StatusCode.INVALID_ARGUMENT,
    Reason.BAD_KEY: StatusCode.UNAUTHENTICATED,
    Reason.NOT_ALLOWED: StatusCode.PERMISSION_DENIED,
    Reason.SUSPENDED: StatusCode.PERMISSION_DENIED,
    Reason.NOT_FOUND: StatusCode.NOT_FOUND,
    Reason.LEGAL_HOLD: StatusCode.FAILED_PRECONDITION,
    Reason.NO_DRAFT: StatusCode.FAILED_PRECONDITION,
    Reason.ERASED: StatusCode.FAILED_PRECONDITION,
    Reason.SERVER_KEY: StatusCode.FAILED_PRECONDITION,
    Reason.STALE_REVISION: StatusCode.ABORTED,
    Reason.SUPERSEDED: StatusCode.ABORTED,
    Reason.QUOTA: StatusCode.RESOURCE_EXHAUSTED,
    Reason.OVERLOADED: StatusCode.RESOURCE_EXHAUSTED,
    Reason.DISK_FULL: StatusCode.RESOURCE_EXHAUSTED,
    Reason.CURSOR_EXPIRED: StatusCode.OUT_OF_RANGE,
    Reason.DATABASE_DOWN: StatusCode.UNAVAILABLE,
    Reason.SHUTTING_DOWN: StatusCode.UNAVAILABLE,
    Reason.INTERNAL: StatusCode.INTERNAL,
}


async def abort(context: Context, refused: Refused, request_id: str) -> NoReturn:
    code, reason = CODES[refused.reason], refused.reason.name
    info = error_details_pb2.ErrorInfo(
        reason=reason, domain="regulars", metadata={"request_id": request_id}
    )
    trailers = [("regulars-reason", reason), ("x-request-id", request_id)]
    if refused.field:
        info.metadata["field"] = refused.field
        trailers.append(("regulars-field", refused.field))
    status = status_pb2.Status(code=code.value[0], message=str(refused))
    status.details.add().Pack(info)
    rich = rpc_status.to_status(status)
    try:
        await context.abort(code, rich.details, (*rich.trailing_metadata, *trailers))
    except grpc.aio.InternalError:
        # The client has left. gRPC would log a traceback, which is dear under overload.
        raise asyncio.CancelledError from None
