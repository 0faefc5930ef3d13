"""The status and details that a refusal has on either transport."""

from google.rpc.error_details_pb2 import ErrorInfo
from grpc import StatusCode

from regulars_service.domain.errors import Reason, Refused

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
    Reason.REQUEST_TOO_LARGE: StatusCode.RESOURCE_EXHAUSTED,
    Reason.CURSOR_EXPIRED: StatusCode.OUT_OF_RANGE,
    Reason.DATABASE_DOWN: StatusCode.UNAVAILABLE,
    Reason.SHUTTING_DOWN: StatusCode.UNAVAILABLE,
    Reason.INTERNAL: StatusCode.INTERNAL,
}


def error_info(refused: Refused, request_id: str) -> ErrorInfo:
    metadata = {"request_id": request_id} | ({"field": refused.field} if refused.field else {})
    return ErrorInfo(reason=refused.reason.name, domain="regulars", metadata=metadata)


def error_headers(refused: Refused, request_id: str) -> dict[str, str]:
    """Returns the refusal's details as headers, for a client that can't unpack an ErrorInfo."""
    headers = {"regulars-reason": refused.reason.name, "x-request-id": request_id}
    return headers | ({"regulars-field": refused.field} if refused.field else {})
