"""Refusals as the Connect protocol writes them."""

from base64 import b64encode

from google.protobuf.json_format import MessageToDict
from grpc import StatusCode
from starlette.responses import JSONResponse

from regulars_service.api.errors import CODES, error_headers, error_info
from regulars_service.domain.errors import Refused

_STATUSES = {
    StatusCode.INVALID_ARGUMENT: 400,
    StatusCode.FAILED_PRECONDITION: 400,
    StatusCode.OUT_OF_RANGE: 400,
    StatusCode.UNAUTHENTICATED: 401,
    StatusCode.PERMISSION_DENIED: 403,
    StatusCode.NOT_FOUND: 404,
    StatusCode.ABORTED: 409,
    StatusCode.RESOURCE_EXHAUSTED: 429,
    StatusCode.INTERNAL: 500,
    StatusCode.UNAVAILABLE: 503,
}


def as_error(refused: Refused, request_id: str) -> dict[str, object]:
    info = error_info(refused, request_id)
    detail = {
        "type": info.DESCRIPTOR.full_name,
        "value": b64encode(info.SerializeToString()).decode().rstrip("="),
        "debug": MessageToDict(info),
    }
    code = CODES[refused.reason].name.lower()
    return {"code": code, "message": str(refused), "details": [detail]}


def error_response(refused: Refused, request_id: str) -> JSONResponse:
    status = _STATUSES[CODES[refused.reason]]
    return JSONResponse(as_error(refused, request_id), status, error_headers(refused, request_id))
