"""The logic that sync and async calls share."""

from __future__ import annotations

import inspect
import logging
import time
import traceback
import uuid
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any, Generic, TypedDict, TypeVar

from regulars import _delivery, _shutdown
from regulars._errors import RegularsError
from regulars._handover import Handover
from regulars._log import log_call
from regulars._outbox import Outbox
from regulars._prefetch import Prefetcher
from regulars._recollection import Recollection
from regulars._runtime import CONNECT_SECONDS, Join, Runtime
from regulars._saved import SavedCall
from regulars._sender import Sender
from regulars._text import category_key, fold, sendable
from regulars._transcript import Transcript, as_query
from regulars.v1 import memory_pb2 as pb
from regulars.v1.entry_pb2 import Caller, Operation

AnyRuntime = TypeVar("AnyRuntime", bound=Runtime)

_CHARACTERS_A_NAME = 200
_SMALLEST_BLOCK, _USUAL_BLOCK = 100, 12_000
_RECALL_SECONDS = 0.2
_RETRY_SECONDS = 2.0
_VERIFY_SECONDS = 3.0


class CallOptions(TypedDict, total=False):
    """The options of a call, which docs/sdk.md describes.

    With no `id` and no usable `number` the caller is nobody.
    """

    number: str | None
    id: str | None
    person: str | None
    call_id: str | None
    started_at: datetime | None
    time_zone: str | None
    language: str | None
    tools: Iterable[str]
    max_characters: int
    sandbox: bool
    deadline: float
    retry_for: float
    on_memory: Callable[[list[Operation], Any], object] | None


@dataclass(frozen=True)
class Resources(Generic[AnyRuntime]):
    """What a call needs from its client."""

    runtime: AnyRuntime
    memory: Callable[[], Any]
    connected: Join
    sender: Sender
    outbox: Outbox | None


class Conversation(Generic[AnyRuntime]):
    def __init__(self, resources: Resources[AnyRuntime], agent: str, options: CallOptions) -> None:
        # A mistyped `number` would otherwise make every caller nobody, without a word.
        if unknown := options.keys() - CallOptions.__optional_keys__:
            raise TypeError(f"call() has no option {min(unknown)!r}")
        if isinstance(options.get("tools"), str):
            raise TypeError("tools is a list of names, not one name")
        self._max_characters = options.get("max_characters") or _USUAL_BLOCK
        if self._max_characters < _SMALLEST_BLOCK:
            raise ValueError(f"max_characters is at least {_SMALLEST_BLOCK}")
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
        # Why the latest verify or hang-up failed.
        self.error: RegularsError | None = None

        self._resources = resources
        self._options = options
        self._recall_zone = options.get("time_zone") or ""
        from_the_past = bool(options.get("started_at")) and not options.get("call_id")
        self._transcript = Transcript(from_the_past=from_the_past)
        self._saved: SavedCall | None = None
        if resources.outbox and not options.get("sandbox"):
            self._saved = SavedCall(resources.outbox, self._envelope, self._transcript.dated_turns)
        remember = partial(self._send, "Remember")
        self._handover = Handover(
            resources.runtime, resources.sender, self._saved, remember, self._log
        )
        self._prefetcher = Prefetcher(resources.runtime, partial(self._ask, interim=True))
        self._last_good = pb.RecallResponse()
        # The name that the server keeps for the rest of the call. Only a final turn can set it.
        self._kept_speaker = ""
        # Counts the changes of person and of verification, which outdate a request in flight.
        self._changes = 0
        self._told_categories: set[str] = set()
        self._told_values: set[str] = set()
        self._logged: set[str] = set()
        self._announced = False

    @property
    def pending(self) -> bool:
        """Whether hang-up left the call in the server's queue, or it is waiting in the outbox."""
        return self._handover.pending

    def heard(self, text: str, at: datetime | None = None) -> None:
        """Adds the caller's words. Only these can teach a fact."""
        if self._transcript.add(pb.SPEAKER_CALLER, text, at):
            self._protect()
        if self._last_good.speaker != self._kept_speaker:
            self._resources.runtime.spawn(self._settle_speaker())

    def said(self, text: str, at: datetime | None = None) -> None:
        """Adds what the agent said aloud: never a prompt or the memory block."""
        if self._transcript.add(pb.SPEAKER_AGENT, text, at):
            self._protect()
        # If the caller interrupted, the prefetch was made without the words that they answer.
        self._prefetcher.clear()

    def identify(self, name: str) -> None:
        """Says who is on a shared line. The whole call is then theirs, whatever name they gave."""
        # The server would refuse a longer name, and the call with it.
        name = sendable(name)[:_CHARACTERS_A_NAME]
        if name != self.caller.person:
            self.caller.person = name
            self._kept_speaker = ""
            self._prefetcher.clear()
            self._start_afresh()
            self._protect()

    def prefetch(self, text: str) -> None:
        """Starts recalling for an interim transcript of the whole turn, and returns at once."""
        self._prefetcher.want(as_query(text))

    def remembers(self, text: str) -> bool:
        """Whether this call has recalled a fact in that category, or containing that text."""
        part = fold(text)
        return bool(part) and (
            category_key(text) in self._told_categories
            or any(part in value for value in tuple(self._told_values))
        )

    def remember_request(self) -> pb.RememberRequest:
        """Returns the request that hang-up sends, for an app that queues the calls that failed."""
        request = self._envelope()
        request.turns.extend(self._transcript.turns)
        return request

    def _envelope(self) -> pb.RememberRequest:
        request = pb.RememberRequest(
            **self._address(),
            time_zone=self._options.get("time_zone") or "",
            language=self._options.get("language") or "",
            tools=sorted(filter(str.strip, self.tools)),
        )
        request.started_at.FromDatetime(self.started_at)
        return request

    def _protect(self) -> None:
        if self._saved and self._transcript.caller_spoke:
            _shutdown.protect(self._saved)

    def _address(self) -> dict[str, Any]:
        sandbox = self._options.get("sandbox", False)
        return {
            "agent": self.agent,
            "caller": self.caller,
            "call_id": self.call_id,
            "sandbox": sandbox,
        }

    async def _send(self, method: str, request: object, timeout: float) -> Any:
        resources = self._resources
        return await resources.runtime.send(getattr(resources.memory(), method), request, timeout)

    async def _connected(self) -> None:
        await self._resources.connected(CONNECT_SECONDS)

    def _start_afresh(self, speaker: str = "") -> None:
        """Forgets what was known about the person who was taken to be calling."""
        self._changes += 1
        self.verified = False
        self.locked_until = None
        self._last_good = pb.RecallResponse(speaker=speaker)
        self._told_categories.clear()
        self._told_values.clear()

    async def _ask(
        self, query: str, timeout: float, *, interim: bool = False, answered: bool = False
    ) -> pb.RecallResponse | RegularsError:
        request = pb.RecallRequest(
            **self._address(),
            query=query,
            context=self._transcript.context(query, answered=answered),
            max_characters=self._max_characters,
            time_zone=self._recall_zone,
            interim=interim,
        )
        give_up = time.monotonic() + timeout
        answer: pb.RecallResponse | RegularsError = await self._send("Recall", request, timeout)
        if isinstance(answer, RegularsError) and answer.field == "time_zone" and request.time_zone:
            self._log_error("recalling without time_zone", answer)
            self._recall_zone = ""
            left = give_up - time.monotonic()
            return await self._ask(query, left, interim=interim, answered=answered)
        return answer

    def _note_speaker(self, answer: pb.RecallResponse, *, kept: bool) -> None:
        if answer.speaker != self._last_good.speaker:
            self._start_afresh(answer.speaker)
        if kept:
            self._kept_speaker = answer.speaker
        self.verified = answer.verified

    async def _settle_speaker(self) -> None:
        """Tells the server what has been said, so that both take the caller for the same person."""
        changes = self._changes
        answer = await self._ask(as_query(self._transcript.open_speech()), _VERIFY_SECONDS)
        if isinstance(answer, pb.RecallResponse) and changes == self._changes:
            self._note_speaker(answer, kept=True)

    async def _recall(
        self, text: str | None, *, interim: bool = False, answered: bool = False
    ) -> Recollection:
        query = as_query(self._transcript.open_speech() if text is None else text)
        deadline = self._options.get("deadline", _RECALL_SECONDS)
        await self._connected()
        give_up, changes = time.monotonic() + deadline, self._changes
        answer: pb.RecallResponse | RegularsError
        prefetched = await self._prefetcher.take(query, deadline)
        if prefetched and (interim or prefetched.speaker == self._kept_speaker):
            answer = prefetched
        else:
            left = give_up - time.monotonic()
            answer = await self._ask(query, left, interim=interim, answered=answered)
        if changes != self._changes:
            return await self._recall(text, interim=interim, answered=answered)
        if isinstance(answer, RegularsError) and prefetched:
            # The prefetched answer knows that someone else is speaking. The last good one does not.
            answer, interim = prefetched, True
        if isinstance(answer, RegularsError):
            self._log_error("the turn goes on without memory", answer)
            return Recollection(self._last_good, answer, self._max_characters)
        self._note_speaker(answer, kept=not interim)
        self._last_good = answer
        found = Recollection(answer)
        self._told_categories.update(category_key(fact.category) for fact in found.facts)
        self._told_values.update(fold(fact.value) for fact in found.facts)
        return found

    async def _verify(self, secret: str, signed_in: bool) -> bool:
        person = self.caller.person
        if self._transcript.caller_spoke and not (person or signed_in):
            # The secret is checked against whoever the caller has said they are.
            await self._settle_speaker()
        speaker = self._last_good.speaker
        proof: dict[str, Any] = {"signed_in": True} if signed_in else {"secret": sendable(secret)}
        # Not retried, since a wrong secret sent twice would count twice toward the lock-out.
        request = pb.VerifyRequest(**self._address(), **proof)
        answer = await self._send("Verify", request, _VERIFY_SECONDS)
        self._prefetcher.clear()
        self.error = answer if isinstance(answer, RegularsError) else None
        if self.error:
            self._log_error("the caller could not be verified", self.error)
            return False
        if (person, speaker) != (self.caller.person, self._last_good.speaker):
            return False
        locked = answer.HasField("locked_until")
        self.locked_until = answer.locked_until.ToDatetime(UTC) if locked else None
        if not answer.verified:
            return False
        self._changes += 1
        if signed_in and speaker:
            # A sign-in vouches for the line's first person, who may not be the one speaking.
            await self._settle_speaker()
        else:
            self.verified = True
        return self.verified

    async def _remember(self, retry_for: float | None = None) -> pb.RememberResponse | None:
        self._prefetcher.clear()
        if not self._transcript.caller_spoke:
            return None
        if retry_for is None:
            retry_for = self._options.get("retry_for", _RETRY_SECONDS)
        total = pb.RememberResponse()
        answer = await self._handover.run(self.remember_request(), total, retry_for)
        self.error = _delivery.error_of(answer)
        await self._announce(list(total.operations))
        return None if isinstance(answer, RegularsError) else total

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

    def _log_error(self, result: str, error: RegularsError) -> None:
        """Logs each kind of error once a call: as a warning if temporary, else as an error."""
        if (kind := f"{result}: {error.code}") not in self._logged:
            self._logged.add(kind)
            is_temporary = error.code in _delivery.TEMPORARY_CODES
            self._log(logging.WARNING if is_temporary else logging.ERROR, f"{result}: {error}")

    def _log(self, level: int, message: str) -> None:
        log_call(self.agent, self.call_id, level, message)
