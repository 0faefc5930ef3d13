"""What every RPC passes through: admission, the key, its rule, and errors."""

import asyncio
import secrets
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any, TypeVar

import structlog
from cachetools import LRUCache
from google.protobuf.message import Message
from grpc import StatusCode

from regulars_service.api import metrics
from regulars_service.api.admission import Admission, Place, overloaded
from regulars_service.api.decoding import decode
from regulars_service.api.errors import CODES, Context, abort
from regulars_service.api.pacing import ECHO, Echo
from regulars_service.domain.errors import DatabaseDown, Outdated, Reason, Refused
from regulars_service.domain.workspace import Actor, Key, Workspace
from regulars_service.postgres.database import Waiting, waiting
from regulars_service.rules.access import authorize
from regulars_service.settings import Settings
from regulars_service.usecases.keys import Keys

log = structlog.get_logger()

_ALARMING = (Reason.DATABASE_DOWN, Reason.DISK_FULL)
T = TypeVar("T")
Unary = Callable[[Any, Actor], Awaitable[Message]]
# The third argument checks that the key still stands.
Stream = Callable[[Any, Actor, Callable[[], Awaitable[Actor]]], AsyncGenerator[Message, None]]


@dataclass(frozen=True, slots=True)
class _Request:
    rpc: str
    type: type[Message]
    body: bytes
    secret: str
    place: Place


class Gate:
    def __init__(self, keys: Keys, settings: Settings, echo: Echo) -> None:
        self._keys = keys
        self._admission = Admission(settings, echo)
        self.largest_burst = self._admission.largest_allowance
        self._recent_keys: LRUCache[str, tuple[Key, Workspace]] = LRUCache(4096)
        self._workspace_ids: LRUCache[str, str] = LRUCache(4096)
        self._working: set[asyncio.Task[Message | Refused]] = set()

    def unary(
        self, rpc: str, request_type: type[Message], handler: Unary
    ) -> Callable[[bytes, Context], Awaitable[Message]]:
        answered = metrics.RPC_SECONDS.labels(rpc, "OK")

        async def serve(body: bytes, context: Context) -> Message:
            if body == ECHO:
                await context.abort(StatusCode.INVALID_ARGUMENT)
            loop = asyncio.get_running_loop()
            began, request_id = loop.time(), secrets.token_hex(8)
            remaining = context.time_remaining()
            answer: Message | Refused | _Request = self._enter(rpc, request_type, body, context)
            if isinstance(answer, _Request):
                # In a task of its own, the work finishes even if the client hangs up.
                request, wait = answer, Waiting()
                work = loop.create_task(self._work(request, handler, wait, request_id, remaining))
                self._working.add(work)
                work.add_done_callback(self._working.discard)
                answer = await _answer_in_time(work, wait, remaining)
            if isinstance(answer, Refused):
                code = CODES[answer.reason].name
                metrics.RPC_SECONDS.labels(rpc, code).observe(loop.time() - began)
                await abort(context, answer, request_id)
            answered.observe(loop.time() - began)
            return answer

        return serve

    def stream(
        self, rpc: str, request_type: type[Message], handler: Stream
    ) -> Callable[[bytes, Context], Awaitable[None]]:
        async def serve(body: bytes, context: Context) -> None:
            if body == ECHO:
                await context.abort(StatusCode.INVALID_ARGUMENT)
            request_id = secrets.token_hex(8)
            entered = self._enter(rpc, request_type, body, context)
            if isinstance(entered, Refused):
                await abort(context, entered, request_id)
            structlog.contextvars.bind_contextvars(request_id=request_id, rpc=rpc)
            request, wait, pacer = entered, Waiting(), self._admission.pacer(entered.place)

            async def admitted() -> Actor:
                return (await self._admit(request))[1]

            async def opening() -> tuple[Message, Actor] | Exception:
                waiting.set(wait)
                try:
                    return await self._admit(request)
                except Exception as error:
                    return error

            try:
                opened = asyncio.create_task(opening())
                allowed = await _answer_in_time(opened, wait, context.time_remaining())
                if isinstance(allowed, Exception):
                    raise allowed
                async with aclosing(handler(*allowed, admitted)) as messages:
                    async for message in messages:
                        await pacer.turn(request_id, None)
                        await context.write(message)
                        pacer.end_turn(request_id)
            except Exception as error:
                if not context.done():
                    await abort(context, _as_refusal(error), request_id)
            finally:
                pacer.end_turn(request_id)
                self._admission.leave(request.place)

        return serve

    async def drain(self, seconds: float) -> None:
        """Waits for the work whose clients have left, which a server's stop doesn't."""
        if self._working:
            await asyncio.wait(self._working, timeout=seconds)

    def _enter(
        self, rpc: str, request_type: type[Message], body: bytes, context: Context
    ) -> _Request | Refused:
        secret = _secret(context)
        place = self._admission.enter(rpc, len(body), self._workspace_ids.get(secret, secret))
        if isinstance(place, Refused):
            return place
        return _Request(rpc, request_type, body, secret, place)

    async def _work(
        self,
        request: _Request,
        handler: Unary,
        wait: Waiting,
        request_id: str,
        remaining: float | None,
    ) -> Message | Refused:
        pacer = self._admission.pacer(request.place)
        waiting.set(wait)
        structlog.contextvars.bind_contextvars(request_id=request_id, rpc=request.rpc)
        # A Remember is kept even if its client leaves. The others must start in time to finish.
        patience = None if remaining is None or request.rpc == "Remember" else remaining / 2
        try:
            if not await pacer.turn(request_id, patience):
                return overloaded()
            # Recall confirms a cached key in the read that it makes anyway. Any refusal might
            # come of the cache, so it is decided again without.
            if request.rpc == "Recall" and (known := self._recent_keys.get(request.secret)):
                try:
                    return await handler(*_authorized(request, *known, cached=True))
                except DatabaseDown:
                    raise
                except (Outdated, Refused):
                    self._recent_keys.pop(request.secret, None)
            return await handler(*await self._admit(request))
        except Exception as error:
            return _as_refusal(error)
        finally:
            pacer.end_turn(request_id)
            self._admission.leave(request.place)

    async def _admit(self, request: _Request) -> tuple[Message, Actor]:
        if not request.secret:
            raise Refused(Reason.BAD_KEY, "send the metadata `authorization: Bearer KEY`")
        for_recall = request.rpc == "Recall"
        known = await self._keys.authenticate(request.secret, for_recall=for_recall)
        self._workspace_ids[request.secret] = known[1].id
        self._admission.assign(request.place, known[1].id)
        if for_recall:
            self._recent_keys[request.secret] = known
        return _authorized(request, *known, cached=False)


def _authorized(
    request: _Request, key: Key, workspace: Workspace, *, cached: bool
) -> tuple[Message, Actor]:
    message = decode(request.type, request.body)
    sandbox = key.id if getattr(message, "sandbox", False) else ""
    actor = Actor(key, workspace, request.rpc, sandbox, cached)
    authorize(actor)
    return message, actor


async def _answer_in_time(
    work: asyncio.Task[T], wait: Waiting, remaining: float | None
) -> T | Refused:
    """If Postgres hangs, says so just before the client's deadline rather than nothing."""
    if remaining is None:
        return await asyncio.shield(work)
    loop = asyncio.get_running_loop()
    answer: asyncio.Future[T | Refused] = loop.create_future()

    def settle(_: object) -> None:
        if not answer.done() and not work.cancelled():
            answer.set_result(work.result())

    def give_up() -> None:
        if not answer.done() and wait.since and loop.time() - wait.since > remaining / 2:
            answer.set_result(DatabaseDown())

    work.add_done_callback(settle)
    timer = loop.call_later(remaining - min(remaining / 4, 0.25), give_up)
    try:
        return await answer
    finally:
        timer.cancel()


def _secret(context: Context) -> str:
    for name, value in context.invocation_metadata() or ():
        if name == "authorization" and isinstance(value, str):
            scheme, _, secret = value.strip().partition(" ")
            return secret.strip() if scheme.lower() == "bearer" else ""
    return ""


def _as_refusal(error: Exception) -> Refused:
    if isinstance(error, Refused):
        report = log.warning if error.reason in _ALARMING else log.info
        report("refused", reason=error.reason.value, field=error.field)
        return error
    # gRPC would send the exception's text, which may hold a caller's.
    log.exception("internal_error")
    return Refused(Reason.INTERNAL, "the server failed; its log has this request's id")
