"""Turns records into requests for Remember.

Records in our own format are parsed here, and a platform's are converted by the server.
"""

import json
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from google.protobuf.json_format import ParseDict, ParseError

from regulars import Client
from regulars.cli.importing.json_records import LARGEST_REQUEST, Place, Record
from regulars.cli.importing.sending import ServerWait
from regulars.v1.connection_pb2 import ConvertCallsRequest
from regulars.v1.memory_pb2 import RememberRequest

_RECORDS_A_BATCH = 200
_BYTES_A_BATCH = 2**20
_LARGEST_RECORD = LARGEST_REQUEST - 1024
_TOO_LARGE = "it is over 8 MiB."
_SECONDS_A_DAY = 86_400
_SPEAKERS = {"caller": "SPEAKER_CALLER", "agent": "SPEAKER_AGENT"}
_TIMES = ("started_at", "startedAt", "at")
_EXPECTED = {
    **dict.fromkeys(_TIMES, "a time with its zone, such as 2025-03-27T09:30:00Z"),
    "speaker": '"caller" or "agent"',
    "caller": 'like {"number": "+34600123456"} or {"id": "ana"}',
}


def calls_in(
    records: Iterable[Record], client: Client, waiting: ServerWait, agent: Callable[[], str]
) -> Iterator[tuple[Place, RememberRequest | str]]:
    """Yields each record's place with its call, or with what is wrong with it."""
    batch: list[tuple[Place, str]] = []
    size = 0

    def converted() -> Iterator[tuple[Place, RememberRequest | str]]:
        request = ConvertCallsRequest(agent=agent(), records=[text for _, text in batch])
        waiting.renew()
        response = waiting.ask(lambda: client.connections.ConvertCalls(request))
        for (place, _), each in zip(batch, response.calls, strict=True):
            yield place, f"{each.problem}." if each.problem else _dated(each.call)
        batch.clear()

    for place, fields, problem in records:
        if problem:
            yield place, problem
        elif fields.keys() & {"turns", "caller"}:
            yield place, _own(fields, agent)
        else:
            # Half of an emoji stays escaped, or it could not be sent.
            data = json.dumps(fields, ensure_ascii=False).encode(errors="backslashreplace")
            if len(data) > _LARGEST_RECORD:
                yield place, _TOO_LARGE
                continue
            if batch and (len(batch) == _RECORDS_A_BATCH or size + len(data) > _BYTES_A_BATCH):
                yield from converted()
                size = 0
            batch.append((place, data.decode()))
            size += len(data)
    if batch:
        yield from converted()


def _own(fields: dict[str, Any], agent: Callable[[], str]) -> RememberRequest | str:
    turns = fields.get("turns")
    if not isinstance(turns, list):
        return "it has no list of turns."
    for each in (fields, *turns):
        if isinstance(each, dict):
            _respell(each)
    try:
        call = ParseDict(fields, RememberRequest())
    except ParseError as error:
        return _without_speech(str(error))
    call.agent = call.agent or agent()
    return _TOO_LARGE if call.ByteSize() > _LARGEST_RECORD else _dated(call)


def _respell(fields: dict[str, Any]) -> None:
    """Rewrites speakers, and times as a database prints them, in the protos' own spelling."""
    if isinstance(speaker := fields.get("speaker"), str):
        fields["speaker"] = _SPEAKERS.get(speaker.strip().lower(), speaker)
    for name in fields.keys() & _TIMES:
        with suppress(TypeError, ValueError):
            fields[name] = datetime.fromisoformat(fields[name]).isoformat()


def _without_speech(error: str) -> str:
    """Rewords the parser's error, since its own message may quote what a caller said."""
    path = re.findall(r"Failed to parse (\w+) field", error)
    if path and path[-1] in _EXPECTED:
        return f"{'.'.join(path)} must be {_EXPECTED[path[-1]]}."
    if path[-1:] != ["text"] and (unknown := re.search(r'no field named "(\w{2,40})"', error)):
        return f"there is no field called {'.'.join([*path, unknown[1]])}."
    return f"{'.'.join(path) or 'a field'} has a value of the wrong kind."


def _dated(call: RememberRequest) -> RememberRequest | str:
    """Returns the call with a start time, or the reason why it has no usable one.

    The server would take a call with no time, or one in the future, as said today.
    """
    if not call.HasField("started_at"):
        first = next((turn.at for turn in call.turns if turn.HasField("at")), None)
        if first is None:
            return "it has no started_at, so it would count as said today."
        call.started_at.CopyFrom(first)
    if call.started_at.seconds > time.time() + _SECONDS_A_DAY:
        return "it starts in the future, so it would count as said today."
    return call
