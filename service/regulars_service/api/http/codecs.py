"""Turns messages into JSON and back. Large ones are left to a thread, so Recall need not wait."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from google.protobuf import json_format
from google.protobuf.message import Message

from regulars_service.api.decoding import decode
from regulars_service.domain import limits
from regulars_service.domain.errors import BadInput, Reason

_LARGE_BYTES = 16 * 2**10
# No request within the limits has this many commas and opening brackets. Each could become an
# object in memory.
_MOST_MARKS = 1_000_000
_FAILED = re.compile(r"Failed to parse (\w+) field: ")
_UNKNOWN = re.compile(r'Message type "[\w.]+" has no field named "(\w{1,40}(?="))?')


class Codec(NamedTuple):
    parse: Callable[[type[Message], bytes], Awaitable[Message]]
    serialize: Callable[[Message], Awaitable[bytes]]


async def _parse_json(request_type: type[Message], body: bytes) -> Message:
    if len(body) < _LARGE_BYTES:
        return _from_json(request_type, body)
    return await asyncio.to_thread(_from_json, request_type, body)


async def _serialize_json(message: Message) -> bytes:
    if message.ByteSize() < _LARGE_BYTES:
        return _to_json(message)
    return await asyncio.to_thread(_to_json, message)


async def _parse_binary(request_type: type[Message], body: bytes) -> Message:
    return decode(request_type, body)


async def _serialize_binary(message: Message) -> bytes:
    return message.SerializeToString()


CODECS = {
    "json": Codec(_parse_json, _serialize_json),
    "proto": Codec(_parse_binary, _serialize_binary),
}


def _to_json(message: Message) -> bytes:
    return json.dumps(json_format.MessageToDict(message), ensure_ascii=False).encode()


def _from_json(request_type: type[Message], body: bytes) -> Message:
    if len(body) > _MOST_MARKS and sum(map(body.count, b",[{")) > _MOST_MARKS:
        raise _too_many("request")
    try:
        fields = json.loads(body or b"{}", object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise BadInput("request", f"is not JSON at {where}") from None
    except (ValueError, RecursionError):
        raise BadInput("request", "is not JSON in UTF-8, with each field once") from None
    if not isinstance(fields, dict):
        raise BadInput("request", "must be a JSON object")
    if len(body) > 2 * limits.FIELDS_A_REQUEST:
        _check_count(fields)
    try:
        return json_format.ParseDict(fields, request_type())
    except (json_format.ParseError, ValueError, TypeError) as error:
        raise _without_values(str(error)) from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(fields := dict(pairs)) < len(pairs):
        raise ValueError
    return fields


def _check_count(fields: dict[str, object]) -> None:
    left = limits.FIELDS_A_REQUEST
    for name, value in fields.items():
        pending = [value]
        while pending:
            if isinstance(value := pending.pop(), dict | list):
                if (left := left - len(value)) < 0:
                    raise _too_many(name if re.fullmatch(r"[a-zA-Z_]{1,40}", name) else "request")
                pending += value.values() if isinstance(value, dict) else value


def _too_many(field: str) -> BadInput:
    return BadInput(field, "has far more items than its limit", Reason.TOO_LARGE)


def _without_values(error: str) -> BadInput:
    """Turns protobuf's parse error into a BadInput that names the field but not its value.

    The library's message repeats the value, which may be a caller's data.
    """
    path = []
    while failed := _FAILED.match(error):
        path.append(failed[1])
        error = error[failed.end() :]
    if unknown := _UNKNOWN.match(error):
        name = unknown[1] if unknown[1] and unknown[1].isascii() else ""
        if name and not any(map(str.isdigit, name)):
            return BadInput(".".join([*path, name]), "is not a field of this request")
        return BadInput(".".join(path) or "request", "has a field that this request does not")
    return BadInput(".".join(path) or "request", "has a value of the wrong type or form")
