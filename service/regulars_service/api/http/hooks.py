"""Answers hosted platforms' webhooks. Each becomes a Recall or a Remember, through the gate."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar

from starlette.requests import Request as HttpRequest
from starlette.responses import JSONResponse, Response

from regulars_service.api.gate import Gate, Request, as_refusal, new_request_id
from regulars_service.api.http.bodies import Bodies
from regulars_service.api.http.errors import error_response
from regulars_service.domain import limits
from regulars_service.domain.call import Submission
from regulars_service.domain.caller import Caller
from regulars_service.domain.connection import Attempt, Platform, PlatformConnection, Secrets
from regulars_service.domain.errors import DatabaseDown, NotFound, Reason, Refused
from regulars_service.domain.workspace import Actor
from regulars_service.platforms import ADAPTERS
from regulars_service.platforms.callers import caller_of, own_numbers_after
from regulars_service.platforms.events import Event, HookRequest, Inbound, Report, ToolCall
from regulars_service.usecases.connections import Connections
from regulars_service.usecases.recall.answer import Query, Recalls
from regulars_service.usecases.remember.answer import Remembers
from regulars_service.usecases.remember.parts import Outcome

T = TypeVar("T")
# A caller is waiting on the line, and the platforms themselves give up after 7.5 seconds.
_LOOKUP_SECONDS, _RECALL_SECONDS = 1.5, 1.5
# A name is given at the start of a call, or when the phone changes hands.
_FIRST_TURNS = 10
_LARGE_BYTES = 64 * 2**10
_NOTHING_KNOWN = "Nothing is known about this caller."
_OUT_OF_REACH = "The caller's notes can't be reached now. Ask them for anything that matters."
_NO_TRANSCRIPT = "nothing to keep, since the report has no transcript"
_OUTCOMES = {
    Outcome.QUEUED: (True, "queued"),
    Outcome.REMEMBERED: (True, "remembered"),
    Outcome.NOBODY: (True, "not kept, since the call has no number and no caller_token"),
    Outcome.ERASED: (True, "not kept, since the caller has been erased"),
    Outcome.NO_POLICY: (False, "not kept, since the agent has no published policy or is off"),
}


class _Sender(NamedTuple):
    connection: PlatformConnection
    secrets: Secrets


@dataclass(frozen=True)
class Hooks:
    gate: Gate
    bodies: Bodies
    connections: Connections
    recalls: Recalls
    remembers: Remembers

    async def receive(self, http: HttpRequest) -> Response:
        try:
            return JSONResponse(await self._answer(http))
        except Exception as error:
            return error_response(as_refusal(error), new_request_id())

    async def _answer(self, http: HttpRequest) -> object:
        if http.path_params["platform"] not in ADAPTERS:
            raise NotFound("connection")
        platform = Platform(http.path_params["platform"])
        adapter, assistant = ADAPTERS[platform], http.query_params.get("assistant", "")
        received = HookRequest(http.headers, await self.bodies.read(http))
        try:
            sender = await self._sender(platform, http.path_params["id"])
        except Refused as refused:
            if refused.reason is Reason.NOT_FOUND:
                raise
            # The call must still connect. An answer with no memory in it needs no signature.
            event = await self._event(platform, received, None)
            if isinstance(event, Report):
                raise
            text = _OUT_OF_REACH if isinstance(event, ToolCall) else ""
            return adapter.answer(event, text, assistant) if event else {}

        try:
            event = await self._event(platform, received, sender.secrets)
        except Refused as refused:
            self._note(sender, "request", False, str(refused))
            raise
        if event is None:
            return {}
        own_numbers = own_numbers_after(event, sender.connection.own_numbers)
        await self.connections.set_own_numbers(sender.connection, own_numbers)
        if isinstance(event, Report):
            return await self._report(sender, event, len(received.body))
        text = await self._memory(sender, event)
        return adapter.answer(event, text, assistant or sender.connection.assistant)

    async def _sender(self, platform: Platform, connection_id: str) -> _Sender:
        with self.gate.room("hook"):
            # Cancelling a query would wait for Postgres, which may be what hangs.
            lookup = asyncio.create_task(self.connections.find(platform, connection_id))
            lookup.add_done_callback(lambda done: done.cancelled() or done.exception())
            if not (await asyncio.wait([lookup], timeout=_LOOKUP_SECONDS))[0]:
                raise DatabaseDown
        connection = lookup.result()
        if (secrets := self.connections.secrets_of(connection)) is None:
            why = "the server's encryption key has changed; connect it again"
            self.connections.note(connection, Attempt(datetime.now(UTC), "request", False, why))
            raise Refused(Reason.DATABASE_DOWN, why)
        return _Sender(connection, secrets)

    async def _event(
        self, platform: Platform, received: HookRequest, secrets: Secrets | None
    ) -> Event | None:
        read = ADAPTERS[platform].event
        if len(received.body) < _LARGE_BYTES:
            return read(received, secrets)
        with self.gate.room("hook", len(received.body)):
            return await asyncio.to_thread(read, received, secrets)

    async def _memory(self, sender: _Sender, event: Inbound | ToolCall) -> str:
        is_tool = isinstance(event, ToolCall)
        try:
            caller = _caller(sender, event)
            query = _query(sender.connection.agent, caller, event)
            async with asyncio.timeout(_RECALL_SECONDS):
                found = await self._through_gate(
                    sender, "Recall", 0, lambda actor: self.recalls.recall(actor, query)
                )
        except (Refused, TimeoutError) as error:
            why = str(error) or "it took too long"
            self._note(sender, event.what, False, f"answered without memory: {why}")
            return _OUT_OF_REACH if is_tool else ""
        result = f"answered with {len(found.facts)} fact{'s' * (len(found.facts) != 1)}"
        if not any(caller):
            result = "answered without memory, since the call has no number and no caller_token"
        self._note(sender, event.what, True, result)
        return found.block or (_NOTHING_KNOWN if is_tool else "")

    async def _report(self, sender: _Sender, report: Report, size: int) -> object:
        """Passes an end-of-call report to Remember, and returns the answer for the platform.

        The report is acknowledged only once it is stored, or is known to need no storing.
        """
        if report.turns is None:
            # As when nobody picked up.
            self._note(sender, report.what, True, _NO_TRANSCRIPT)
            return {"result": _NO_TRANSCRIPT}
        try:
            agent, caller = sender.connection.agent, _caller(sender, report)
            submission = Submission(
                report.call_id,
                tuple(report.turns),
                report.started_at,
                # A platform's clock is right, however late its report comes.
                sent_at=datetime.now(UTC),
                defer=True,
                summary=report.summary[: limits.CHARACTERS_A_SUMMARY],
            )
            result = await self._through_gate(
                sender,
                "Remember",
                size,
                lambda actor: self.remembers.remember(actor, agent, caller, submission),
            )
            if result.failure and not result.will_retry:
                why = (
                    f"the call could not be read or queued ({result.failure.cause}); send it again"
                )
                raise Refused(Reason.DATABASE_DOWN, why)
        except Refused as refused:
            self._note(sender, report.what, False, str(refused))
            raise
        outcome = Outcome.QUEUED if result.will_retry else result.outcome
        ok, what_happened = _OUTCOMES[outcome]
        self._note(sender, report.what, ok, what_happened)
        return {"result": what_happened}

    async def _through_gate(
        self, sender: _Sender, rpc: str, size: int, work: Callable[[Actor], Awaitable[T]]
    ) -> T:
        async def parse() -> None:
            """Parses nothing, since `work` already has its arguments."""

        request = Request(rpc, sender.secrets.key, size, parse, None)
        answer = await self.gate.answer(request, lambda _, actor: work(actor))
        if isinstance(answer, Refused):
            raise answer
        return answer

    def _note(self, sender: _Sender, what: str, ok: bool, result: str) -> None:
        self.connections.note(sender.connection, Attempt(datetime.now(UTC), what, ok, result))


def _caller(sender: _Sender, event: Event) -> Caller:
    return caller_of(event, sender.secrets.signing, sender.connection.own_numbers)


def _query(agent: str, caller: Caller, event: Inbound | ToolCall) -> Query:
    if isinstance(event, Inbound):
        return Query(agent, caller, call_id=event.call_id)
    turns = [*event.turns[:_FIRST_TURNS], *event.turns[_FIRST_TURNS:][-limits.TURNS_A_CONTEXT :]]
    text = event.query[: limits.CHARACTERS_A_QUERY]
    return Query(agent, caller, text, turns, call_id=event.call_id, is_spoken=False)
