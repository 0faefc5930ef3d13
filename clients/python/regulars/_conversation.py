"""What a call does, sync or async."""

from __future__ import annotations

import inspect
import logging
import time
import traceback
import uuid
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from typing import Any, Generic, TypedDict, TypeVar
from zoneinfo import ZoneInfo

from regulars import _delivery
from regulars._errors import RegularsError
from regulars._prefetch import Prefetcher
from regulars._recollection import Recollection
from regulars._runtime import CONNECT_SECONDS, Join, Runtime
from regulars._text import category_key, fold, open_speech, sendable
from regulars.v1 import memory_pb2 as pb
from regulars.v1.entry_pb2 import Caller, Operation

log = logging.getLogger("regulars")

AnyRuntime = TypeVar("AnyRuntime", bound=Runtime)

_CHARACTERS_A_QUERY = 4_000
_RECALL_SECONDS = 0.2
_RETRY_SECONDS = 30.0
_VERIFY_SECONDS = 3.0
# Hints to the extractor. A bad one is not worth a lost call.
_HINTS = ("time_zone", "language")


class CallOptions(TypedDict, total=False):
    """docs/sdk.md describes them. With no `id` and no usable `number` the caller is nobody."""

    number: str | None
    id: str | None
    person: str | None
    call_id: str | None
    started_at: datetime | None
    time_zone: str | None
    language: str | None
    tools: Iterable[str]
    sandbox: bool
    deadline: float
    retry_for: float
    on_memory: Callable[[list[Operation], Any], object] | None


@dataclass(frozen=True)
class Line(Generic[AnyRuntime]):
    """What a call needs from its client."""

    runtime: AnyRuntime
    memory: Callable[[], Any]
    connected: Join


class Conversation(Generic[AnyRuntime]):
    def __init__(self, line: Line[AnyRuntime], agent: str, options: CallOptions) -> None:
        # A mistyped `number` would otherwise make every caller nobody, without a word.
        if unknown := options.keys() - CallOptions.__optional_keys__:
            raise TypeError(f"call() has no option {min(unknown)!r}")
        if isinstance(options.get("tools"), str):
            raise TypeError("tools is a list of names, not one name")
        self.agent = agent
        self.caller = Caller(
            id=options.get("id") or "",
            number=options.get("number") or "",
            person=options.get("person") or "",
        )
        self.call_id = options.get("call_id") or uuid.uuid4().hex
        self.started_at = (options.get("started_at") or datetime.now(UTC)).astimezone(UTC)
        self.tools = set(options.get("tools", ()))
        self.verified = False
        self.locked_until: datetime | None = None
        # Why the latest verify or hang-up got no answer.
        self.error: RegularsError | None = None

        self._line = line
        self._options = options
        self._zone = _zone(options.get("time_zone"))
        self._turns: list[pb.Turn] = []
        self._prefetcher = Prefetcher(line.runtime, self._ask)
        self._last_good = pb.RecallResponse()
        self._told_categories: set[str] = set()
        self._told_values: set[str] = set()
        self._logged: set[str] = set()
        self._announced = False

    def heard(self, text: str) -> None:
        """Adds the caller's words. Only these can teach a fact."""
        self._add(pb.SPEAKER_CALLER, text)

    def said(self, text: str) -> None:
        """Adds what the agent said aloud: never a prompt or the memory block."""
        self._add(pb.SPEAKER_AGENT, text)

    def prefetch(self, text: str) -> None:
        """Starts recalling for an interim transcript of the whole turn, and returns at once."""
        self._prefetcher.want(_query(text))

    def remembers(self, text: str) -> bool:
        """Whether memory has told this call a fact in that category, or containing that text."""
        part = fold(text)
        return bool(part) and (
            category_key(text) in self._told_categories
            or any(part in value for value in tuple(self._told_values))
        )

    def remember_request(self) -> pb.RememberRequest:
        """What hang-up sends, for an app that queues the calls that failed."""
        request = pb.RememberRequest(
            **self._address(),
            turns=self._turns,
            time_zone=self._options.get("time_zone") or "",
            language=self._options.get("language") or "",
            tools=sorted(filter(str.strip, self.tools)),
        )
        request.started_at.FromDatetime(self.started_at)
        return request

    def _add(self, speaker: pb.Speaker.ValueType, text: str) -> None:
        if text := sendable(text):
            self._turns.append(pb.Turn(speaker=speaker, text=text))

    def _address(self) -> dict[str, Any]:
        sandbox = self._options.get("sandbox", False)
        return {
            "agent": self.agent,
            "caller": self.caller,
            "call_id": self.call_id,
            "sandbox": sandbox,
        }

    async def _send(self, method: str, request: object, timeout: float) -> Any:
        line = self._line
        return await line.runtime.send(getattr(line.memory(), method), request, timeout)

    async def _connected(self) -> None:
        await self._line.connected(CONNECT_SECONDS)

    async def _ask(self, query: str, timeout: float) -> pb.RecallResponse | RegularsError:
        request = pb.RecallRequest(**self._address(), query=query)
        answer: pb.RecallResponse | RegularsError = await self._send("Recall", request, timeout)
        return answer

    async def _recall(self, text: str | None) -> Recollection:
        if text is None:
            text = open_speech([_callers_words(turn) for turn in self._turns[-20:]])
        query, deadline = _query(text), self._options.get("deadline", _RECALL_SECONDS)
        await self._connected()
        give_up = time.monotonic() + deadline
        answer = await self._prefetcher.take(query, deadline) or await self._ask(
            query, give_up - time.monotonic()
        )
        if isinstance(answer, RegularsError):
            self._log_error("the turn goes on without memory", answer)
            return Recollection(self._last_good, answer, self._zone)
        self._last_good = answer
        self.verified |= answer.verified
        found = Recollection(answer, None, self._zone)
        self._told_categories.update(category_key(fact.category) for fact in found.facts)
        self._told_values.update(fold(fact.value) for fact in found.facts)
        return found

    async def _verify(self, secret: str, signed_in: bool) -> bool:
        proof: dict[str, Any] = {"signed_in": True} if signed_in else {"secret": sendable(secret)}
        # Not retried, since a wrong secret sent twice would count twice toward the lock-out.
        request = pb.VerifyRequest(**self._address(), **proof)
        answer = await self._send("Verify", request, _VERIFY_SECONDS)
        self._prefetcher.clear()
        self.error = answer if isinstance(answer, RegularsError) else None
        if self.error:
            self._log_error("the caller could not be verified", self.error)
            return False
        locked = answer.HasField("locked_until")
        self.locked_until = answer.locked_until.ToDatetime(UTC) if locked else None
        self.verified |= answer.verified
        return bool(answer.verified)

    async def _remember(self, retry_for: float | None = None) -> pb.RememberResponse | None:
        self._prefetcher.clear()
        if not any(map(_callers_words, self._turns)):
            return None
        if retry_for is None:
            retry_for = self._options.get("retry_for", _RETRY_SECONDS)
        total = pb.RememberResponse()
        for part in _delivery.parts(self.remember_request()):
            answer = await _delivery.deliver(self._line.runtime, self._attempt, part, retry_for)
            self.error = answer if isinstance(answer, RegularsError) else None
            if isinstance(answer, RegularsError):
                self._log(logging.ERROR, f"the call was not remembered: {answer}")
                break
            total = _delivery.combined(total, answer)
            if answer.outcome != pb.OUTCOME_REMEMBERED:
                self._log_outcome(answer)
                break
        await self._announce(list(total.operations))
        return None if self.error else total

    async def _attempt(self, request: pb.RememberRequest, timeout: float) -> _delivery.Answer:
        answer: _delivery.Answer = await self._send("Remember", request, timeout)
        for hint in _HINTS:
            if getattr(answer, "field", "") == hint and getattr(request, hint):
                self._log(logging.ERROR, f"remembering without {hint}: {answer}")
                setattr(request, hint, "")
                return await self._attempt(request, timeout)
        return answer

    async def _announce(self, operations: list[Operation]) -> None:
        on_memory = self._options.get("on_memory")
        if not (on_memory and operations) or self._announced:
            return
        self._announced = True
        try:
            if inspect.isawaitable(result := on_memory(operations, self)):
                await result
        except Exception as error:
            # Its message is left out, since it may quote a fact.
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{place.filename}:{place.lineno}"
            self._log(logging.ERROR, f"on_memory raised {type(error).__name__} at {where}")

    def _log_outcome(self, answer: pb.RememberResponse) -> None:
        if answer.outcome == pb.OUTCOME_FAILED:
            cause = pb.FailureCause.Name(answer.failure.cause)
            self._log(logging.ERROR, f"the call was not remembered: {cause}")
        elif answer.outcome == pb.OUTCOME_NO_POLICY:
            self._log(logging.ERROR, "the call was not remembered: the agent has no live policy")

    def _log_error(self, result: str, error: RegularsError) -> None:
        """Once a call for each kind. What will not pass by itself is an error."""
        if (kind := f"{result}: {error.code}") not in self._logged:
            self._logged.add(kind)
            passing = error.code in _delivery.PASSING_CODES
            self._log(logging.WARNING if passing else logging.ERROR, f"{result}: {error}")

    def _log(self, level: int, message: str) -> None:
        # Only the id's end, since a chat thread's id is often its phone number.
        log.log(level, "agent %r, call ...%s: %s", self.agent, self.call_id[-4:], message)


def _callers_words(turn: pb.Turn) -> str | None:
    return turn.text if turn.speaker == pb.SPEAKER_CALLER else None


def _query(text: str) -> str:
    """The end of a long speech is what the agent has to answer."""
    return sendable(text[-_CHARACTERS_A_QUERY:])


def _zone(name: str | None) -> tzinfo:
    try:
        return ZoneInfo(name) if name else UTC
    except (KeyError, ValueError, OSError):
        # The server is the judge of the name: this machine may just lack the zone files.
        return UTC
