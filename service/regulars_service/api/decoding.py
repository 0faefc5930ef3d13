"""Parses a request, unless that would take far more memory than its bytes do."""

from contextlib import suppress
from typing import Any

from google.protobuf.message import DecodeError, Message

from regulars_service.domain import limits
from regulars_service.domain.errors import BadInput, Reason

_VARINT, _LENGTH_PREFIXED = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}


def decode(request_type: type[Message], body: bytes) -> Message:
    with suppress(DecodeError, LookupError):
        # An empty list item is two bytes on the wire and hundreds once parsed.
        if len(body) > 2 * limits.FIELDS_A_REQUEST:
            _count_fields(body, 0, len(body), request_type.DESCRIPTOR, limits.FIELDS_A_REQUEST, "")
        return request_type.FromString(body)
    raise BadInput("request", f"is not a valid {request_type.__name__}")


def _count_fields(body: bytes, at: int, end: int, shape: Any, left: int, within: str) -> int:
    """Counts the fields from `at` to `end`, and returns how many more are allowed after them."""
    while at < end:
        tag, at = _varint(body, at)
        field, wire_type = shape.fields_by_number.get(tag >> 3), tag & 7
        name = within or (field.name if field else "request")
        left -= 1
        if wire_type == _VARINT:
            _, at = _varint(body, at)
        elif wire_type == _LENGTH_PREFIXED:
            size, at = _varint(body, at)
            if field and field.message_type:
                left = _count_fields(body, at, at + size, field.message_type, left, name)
            elif field and field.enum_type:
                # A packed list, of one item a byte.
                left -= size
            at += size
        else:
            at += _FIXED_SIZES[wire_type]
        if left < 0:
            raise BadInput(name, "has far more items than its limit", Reason.TOO_LARGE)
    return left


def _varint(body: bytes, at: int) -> tuple[int, int]:
    value = 0
    for place in range(10):
        value |= (body[at + place] & 0x7F) << 7 * place
        if body[at + place] < 0x80:
            return value, at + place + 1
    raise DecodeError
