"""Translates the Connect protocol's requests for the gate, and its answers back."""

import asyncio
import json
import struct
from contextlib import aclosing, suppress
from dataclasses import dataclass
from functools import partial

from google.protobuf.message import Message
from starlette.requests import Request as HttpRequest
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from regulars_service.api.errors import error_headers
from regulars_service.api.gate import Gate, Request, new_request_id
from regulars_service.api.http.bodies import Bodies, decompressed
from regulars_service.api.http.codecs import CODECS, Codec
from regulars_service.api.http.errors import as_error, error_response
from regulars_service.api.routes import Route
from regulars_service.domain.errors import BadInput, Refused
from regulars_service.rules.credentials import bearer

# In a stream, each message follows a byte of flags and its length.
_ENVELOPE = struct.Struct(">BI")
_COMPRESSED, _END_OF_STREAM = 1, 2


@dataclass(frozen=True)
class Rpc:
    """The ASGI application of one route."""

    gate: Gate
    bodies: Bodies
    route: Route

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        http = HttpRequest(scope, receive)
        media_type = http.headers.get("content-type", "").partition(";")[0].strip().lower()
        prefix = "application/connect+" if self.route.streams else "application/"
        codec = CODECS.get(media_type.removeprefix(prefix))
        if not (codec and media_type.startswith(prefix)):
            message = f"send the header `content-type: {prefix}json`"
            refusal = {"code": "invalid_argument", "message": message}
            await JSONResponse(refusal, 415, {"accept-post": f"{prefix}json"})(scope, receive, send)
        elif self.route.streams:
            await self._stream(http, codec, media_type, send)
        else:
            await (await self._unary(http, codec, media_type))(scope, receive, send)

    async def _unary(self, http: HttpRequest, codec: Codec, media_type: str) -> Response:
        try:
            request = await self._request(http, codec)
        except Refused as refused:
            return error_response(refused, new_request_id())
        answer: Message | Refused = await self.gate.answer(request, self.route.handler)
        if isinstance(answer, Refused):
            return error_response(answer, request.id)
        return Response(await codec.serialize(answer), media_type=media_type)

    async def _stream(self, http: HttpRequest, codec: Codec, media_type: str, send: Send) -> None:
        async def write(flags: int, data: bytes) -> None:
            body = _ENVELOPE.pack(flags, len(data)) + data
            await send({"type": "http.response.body", "body": body, "more_body": not flags})

        async def write_all(request: Request) -> None:
            messages = self.gate.stream(request, self.route.handler)
            async with aclosing(messages):
                async for message in messages:
                    await write(0, await codec.serialize(message))

        end, request_id = {}, new_request_id()
        headers = [(b"content-type", media_type.encode()), (b"x-accel-buffering", b"no")]
        start = {"type": "http.response.start", "status": 200, "headers": headers}
        try:
            try:
                request = await self._request(http, codec)
            finally:
                await send(start)
            request_id = request.id
            writing = asyncio.create_task(write_all(request))
            leaving = asyncio.create_task(http.receive())  # type: ignore[arg-type,var-annotated]
            try:
                await asyncio.wait([writing, leaving], return_when=asyncio.FIRST_COMPLETED)
            finally:
                leaving.cancel()
                writing.cancel()
            with suppress(asyncio.CancelledError, OSError):
                await writing
        except Refused as refused:
            metadata = {name: [value] for name, value in error_headers(refused, request_id).items()}
            end = {"error": as_error(refused, request_id), "metadata": metadata}
        with suppress(OSError):
            await write(_END_OF_STREAM, json.dumps(end).encode())

    async def _request(self, http: HttpRequest, codec: Codec) -> Request:
        body, encoding = await self.bodies.read(http), http.headers.get("content-encoding", "")
        if self.route.streams:
            body, encoding = _opened(body, http.headers.get("connect-content-encoding", ""))
        body = decompressed(body, encoding)
        parse = partial(codec.parse, self.route.request_type, body)
        secret = bearer(http.headers.get("authorization", ""))
        return Request(self.route.rpc, secret, len(body), parse, _seconds_left(http))


def _opened(envelope: bytes, encoding: str) -> tuple[bytes, str]:
    body = envelope[_ENVELOPE.size :]
    if len(envelope) < _ENVELOPE.size or _ENVELOPE.unpack_from(envelope)[1] != len(body):
        raise BadInput("request", "must be one message, after a zero byte and its length in four")
    return body, encoding if envelope[0] & _COMPRESSED else ""


def _seconds_left(http: HttpRequest) -> float | None:
    if (given := http.headers.get("connect-timeout-ms")) is None:
        return None
    if not (given.isascii() and given.isdigit() and len(given) <= 10):
        raise BadInput("connect-timeout-ms", "must be a whole number of up to ten digits")
    return int(given) / 1_000
