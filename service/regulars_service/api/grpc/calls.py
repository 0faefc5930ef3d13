"""Translates gRPC calls for the gate, and its refusals into statuses."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from typing import Any, NoReturn

import grpc
from google.protobuf.message import Message
from google.rpc import status_pb2
from grpc_status import rpc_status

from regulars_service.api.decoding import decode
from regulars_service.api.errors import CODES, error_headers, error_info
from regulars_service.api.gate import Gate, Request
from regulars_service.api.routes import Route
from regulars_service.domain.errors import Refused
from regulars_service.rules.credentials import bearer

Context = grpc.aio.ServicerContext[Any, Any]


def unary(gate: Gate, route: Route) -> Callable[[bytes, Context], Awaitable[Message]]:
    async def serve(body: bytes, context: Context) -> Message:
        request = _request(route, body, context)
        answer: Message | Refused = await gate.answer(request, route.handler)
        if isinstance(answer, Refused):
            await _abort(context, answer, request.id)
        return answer

    return serve


def stream(gate: Gate, route: Route) -> Callable[[bytes, Context], Awaitable[None]]:
    async def serve(body: bytes, context: Context) -> None:
        request = _request(route, body, context)
        try:
            async with aclosing(gate.stream(request, route.handler)) as messages:
                async for message in messages:
                    await context.write(message)
        except Refused as refused:
            await _abort(context, refused, request.id)
        except Exception:
            # Writing to a client that has left fails, and is no fault.
            if not context.done():
                raise

    return serve


def _request(route: Route, body: bytes, context: Context) -> Request:
    async def parse() -> Message:
        return decode(route.request_type, body)

    metadata = context.invocation_metadata() or ()
    header = next((str(value) for name, value in metadata if name == "authorization"), "")
    return Request(route.rpc, bearer(header), len(body), parse, context.time_remaining())


async def _abort(context: Context, refused: Refused, request_id: str) -> NoReturn:
    code = CODES[refused.reason]
    status = status_pb2.Status(code=code.value[0], message=str(refused))
    status.details.add().Pack(error_info(refused, request_id))
    rich = rpc_status.to_status(status)
    trailers = (*rich.trailing_metadata, *error_headers(refused, request_id).items())
    try:
        await context.abort(code, rich.details, trailers)
    except grpc.aio.InternalError:
        # The client has left. gRPC would log a traceback, which is costly under overload.
        raise asyncio.CancelledError from None
