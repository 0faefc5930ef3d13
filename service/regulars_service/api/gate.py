"""The checks on every request, on either transport: load limits, its key and its access rule."""

import asyncio
import secrets
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

import structlog
from cachetools import LRUCache
from prometheus_client import Histogram

from regulars_service.api import metrics
from regulars_service.api.admission import Admission, Place
from regulars_service.api.errors import CODES
from regulars_service.domain.errors import DatabaseDown, Outdated, Reason, Refused
from regulars_service.domain.workspace import Actor, Key, Workspace
from regulars_service.postgres.database import Waiting, waiting
from regulars_service.rules.access import authorize
from regulars_service.settings import Settings
from regulars_service.usecases.keys import Keys

log = structlog.get_logger()

_ALARMING = (Reason.DATABASE_DOWN, Reason.DISK_FULL)
T = TypeVar("T")
Unary = Callable[[Any, Actor], Awaitable[T]]
# The third argument checks that the key is still valid.
Stream = Callable[[Any, Actor, Callable[[], Awaitable[Actor]]], AsyncGenerator[T, None]]


def new_request_id() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True, slots=True)
class Request:
    rpc: str
    secret: str
    size: int
    # Gives the handler's argument. It is called only once the key is known to be good.
    parse: Callable[[], Awaitable[object]]
    # Seconds until the client's deadline.
    remaining: float | None
    id: str = field(default_factory=new_request_id)


class Gate:
    def __init__(self, keys: Keys, settings: Settings) -> None:
        self._keys = keys
        self._admission = Admission(settings)
        self.largest_burst = self._admission.largest_allowance
        self._recent_keys: LRUCache[str, tuple[Key, Workspace]] = LRUCache(4096)
        self._workspace_ids: LRUCache[str, str] = LRUCache(4096)
        self._working: set[asyncio.Task[Any]] = set()

    async def answer(self, request: Request, handler: Unary[T]) -> T | Refused:
        loop = asyncio.get_running_loop()
        began = loop.time()
        answer: T | Refused
        if isinstance(place := self._enter(request), Refused):
            answer = place
        else:
            # In a task of its own, the work finishes even if the client hangs up.
            wait = Waiting()
            work = loop.create_task(self._work(request, place, handler, wait))
            self._working.add(work)
            work.add_done_callback(self._working.discard)
            answer = await _answer_in_time(work, wait, request.remaining)
        code = CODES[answer.reason].name if isinstance(answer, Refused) else "OK"
        _seconds(request.rpc, code).observe(loop.time() - began)
        return answer

    async def stream(self, request: Request, handler: Stream[T]) -> AsyncGenerator[T, None]:
        """Admits a streaming request and yields its handler's messages. Raises Refused."""
        if isinstance(place := self._enter(request), Refused):
            raise place
        structlog.contextvars.bind_contextvars(request_id=request.id, rpc=request.rpc)
        wait = Waiting()

        async def admitted() -> Actor:
            return (await self._admit(request, place))[1]

        async def opening() -> tuple[object, Actor] | Exception:
            waiting.set(wait)
            try:
                return await self._admit(request, place)
            except Exception as error:
                return error

        try:
            allowed = await _answer_in_time(asyncio.create_task(opening()), wait, request.remaining)
            if isinstance(allowed, Exception):
                raise allowed
            async with aclosing(handler(*allowed, admitted)) as messages:
                async for message in messages:
                    yield message
        except Exception as error:
            raise as_refusal(error) from None
        finally:
            self._admission.leave(place)

    @contextmanager
    def room(self, lane: str, size: int = 0) -> Iterator[None]:
        """Counts work that comes before any key is known. Raises Refused if there is too much."""
        if isinstance(place := self._admission.enter(lane, size, ""), Refused):
            raise place
        try:
            yield
        finally:
            self._admission.leave(place)

    async def drain(self, seconds: float) -> None:
        """Waits for requests whose clients have left, which stopping a server does not do."""
        if self._working:
            await asyncio.wait(self._working, timeout=seconds)

    def _enter(self, request: Request) -> Place | Refused:
        tenant = self._workspace_ids.get(request.secret, request.secret)
        return self._admission.enter(request.rpc, request.size, tenant, request.remaining)

    async def _work(
        self, request: Request, place: Place, handler: Unary[T], wait: Waiting
    ) -> T | Refused:
        waiting.set(wait)
        structlog.contextvars.bind_contextvars(request_id=request.id, rpc=request.rpc)
        try:
            async with self._admission.turn(place, request.remaining):
                return await self._handle(request, place, handler)
        except Exception as error:
            return as_refusal(error)
        finally:
            self._admission.leave(place)

    async def _handle(self, request: Request, place: Place, handler: Unary[T]) -> T:
        # Recall confirms a cached key in the read that it makes anyway. Any refusal might
        # be due to the cache, so the request is then tried again without it.
        if request.rpc == "Recall" and (known := self._recent_keys.get(request.secret)):
            try:
                return await handler(*await _authorized(request, *known, cached=True))
            except DatabaseDown:
                raise
            except (Outdated, Refused):
                self._recent_keys.pop(request.secret, None)
        return await handler(*await self._admit(request, place))

    async def _admit(self, request: Request, place: Place) -> tuple[object, Actor]:
        if not request.secret:
            raise Refused(Reason.BAD_KEY, "send the header `authorization: Bearer KEY`")
        for_recall = request.rpc == "Recall"
        known = await self._keys.authenticate(request.secret, for_recall=for_recall)
        self._workspace_ids[request.secret] = known[1].id
        self._admission.assign(place, known[1].id)
        if for_recall:
            self._recent_keys[request.secret] = known
        return await _authorized(request, *known, cached=False)


async def _authorized(
    request: Request, key: Key, workspace: Workspace, *, cached: bool
) -> tuple[object, Actor]:
    message = await request.parse()
    sandbox = key.id if getattr(message, "sandbox", False) else ""
    actor = Actor(key, workspace, request.rpc, sandbox, cached)
    authorize(actor)
    return message, actor


@cache
def _seconds(rpc: str, code: str) -> Histogram:
    return metrics.RPC_SECONDS.labels(rpc, code)


async def _answer_in_time(
    work: asyncio.Task[T], wait: Waiting, remaining: float | None
) -> T | Refused:
    """Returns the result of `work`, or DatabaseDown if Postgres hangs.

    DatabaseDown is returned just before the client's deadline, so that the client gets an answer.
    """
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


def as_refusal(error: Exception) -> Refused:
    if isinstance(error, Refused):
        # A line for each refusal would add to an overload. The metrics count them.
        if error.reason is not Reason.OVERLOADED:
            report = log.warning if error.reason in _ALARMING else log.info
            report("refused", reason=error.reason.value, field=error.field)
        return error
    # The client is not sent the exception's text, which may hold a caller's data.
    log.exception("internal_error")
    return Refused(Reason.INTERNAL, "the server failed; its log has this request's id")
