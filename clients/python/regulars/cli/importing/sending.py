"""Sending past calls through the queue, a few at a time, and collecting what became of each.

The client keeps no record of how far it got. The server answers a call that it has read with that
reading's result, so a second run does only what is missing and still reports on everything.
"""

import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple, TypeVar

import click

from regulars import Client
from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.importing.json_records import Place
from regulars.cli.importing.progress import progress
from regulars.cli.importing.spool import Spool
from regulars.cli.output import count, say, word
from regulars.cli.remembering import waits_for_a_reader
from regulars.v1 import memory_pb2 as memory
from regulars.v1.workspace_pb2 import FailedRemember, ListFailedRemembersRequest

T = TypeVar("T")

# Enough to keep the readers busy, and so few that none waits long in the queue.
WINDOW = 32
_SECONDS_BETWEEN_TRIES = 0.25
_SECONDS_BEFORE_A_NOTE = 15
_RESUME = "Run the same command again to go on. Nothing is read twice."

wait_option = click.option(
    "--wait",
    type=click.FloatRange(0),
    default=900,
    metavar="SECONDS",
    help="Stop if the server reads nothing for this long. [default: 900]",
)


class Why(StrEnum):
    """Why a record was left out."""

    NO_CALLER = "no caller"
    ERASED = "erased"
    UNREADABLE = "unreadable"
    NO_POLICY = "no live policy"
    FAILED = "failed"


class LeftOut(NamedTuple):
    why: str
    cause: str


class Sent(NamedTuple):
    place: Place
    call: memory.RememberRequest
    result: memory.RememberResponse | LeftOut
    # It had been read before this run.
    earlier: bool = False


_NOT_READ = {
    memory.OUTCOME_NOBODY: LeftOut(Why.NO_CALLER, "it has no id, and no number or a withheld one."),
    memory.OUTCOME_ERASED: LeftOut(Why.ERASED, "its caller has been erased since."),
    memory.OUTCOME_NO_POLICY: LeftOut(
        Why.NO_POLICY, "its agent has no published policy, or is switched off."
    ),
}


class ServerWait:
    """Waits for a server that is restarting or busy, for as long as --wait allows."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self.renew()

    def renew(self) -> None:
        self._since, self._told = time.monotonic(), False

    @property
    def is_strained(self) -> bool:
        return time.monotonic() - self._since > min(self._seconds, _SECONDS_BEFORE_A_NOTE)

    def pause(self, trouble: Failure) -> None:
        """Sleeps before the next try, or raises `trouble` once the time is up."""
        waited = time.monotonic() - self._since
        if waited > self._seconds:
            trouble.hint = _RESUME
            raise trouble
        if not self._told and (self.is_strained or trouble.exit_code == Exit.UNREACHABLE):
            self._told = True
            say(f"Waiting for the server: {trouble.message}", err=True)
        time.sleep(_SECONDS_BETWEEN_TRIES * (4 if self.is_strained else 1))

    def ask(self, request: Callable[[], T]) -> T:
        while True:
            with refusal_of(*Exit) as refused:
                return request()
            is_temporary = refused[0].reason in ("OVERLOADED", "QUOTA")
            if not is_temporary and refused[0].exit_code != Exit.UNREACHABLE:
                raise refused[0]
            self.pause(refused[0])


class Sender:
    def __init__(self, client: Client, waiting: ServerWait) -> None:
        self._client, self._waiting = client, waiting
        self._queued: OrderedDict[tuple[str, str], tuple[Place, memory.RememberRequest]]
        self._queued = OrderedDict()
        self._callers_held_up: set[tuple[str, bytes]] = set()

    def send(self, spool: Spool) -> Iterator[Sent]:
        self._waiting.renew()
        with progress(len(spool), dry_run=False) as advance:
            for sent in self._in_order(spool):
                yield sent
                self._waiting.renew()
                advance(1)

    def _in_order(self, spool: Spool) -> Iterator[Sent]:
        for place, call in spool:
            # Two parts of one thread, if each were sent again in turn, would look like new ones.
            while len(self._queued) >= WINDOW or (call.agent, call.call_id) in self._queued:
                yield from self._collect()
            if _caller(call) in self._callers_held_up:
                cause = "it was not sent, since an earlier call of this caller failed."
                yield Sent(place, call, LeftOut(Why.FAILED, cause))
            elif result := self._remember(call):
                yield Sent(place, call, result, getattr(result, "replayed", False))
            else:
                self._queued[call.agent, call.call_id] = place, call
        while self._queued:
            yield from self._collect(last=True)

    def _collect(self, last: bool = False) -> Iterator[Sent]:
        """Yields the calls that have left the queue, then pauses if any are still in it."""
        listed = self._unread()
        stuck = [listed[key] for key in self._queued if key in listed and listed[key].cause]
        # The next attempt at a call may be hours away, so the last ones are left to the server.
        leave = last and len(stuck) == len(self._queued) and self._waiting.is_strained
        for key, (place, call) in list(self._queued.items()):
            result: memory.RememberResponse | LeftOut | None
            if key not in listed:
                if not (result := self._remember(call)):
                    self._queued.move_to_end(key)
                    break
            elif leave or not listed[key].will_retry:
                result = self._failed(call, listed[key])
            else:
                continue
            del self._queued[key]
            yield Sent(place, call, result)
        if self._queued:
            why = f" The last attempt failed: {_cause(stuck[0])}" if stuck else ""
            waiting = count(len(self._queued), "call is", "calls are")
            self._waiting.pause(Failure(f"{waiting} still in the queue.{why}"))

    def _unread(self) -> dict[tuple[str, str], FailedRemember]:
        """Returns the calls that the server has not read, or nothing for a runtime key.

        This takes one small request, instead of sending each transcript again.
        """
        request = ListFailedRemembersRequest(page_size=4 * WINDOW)
        with refusal_of(Exit.DENIED):
            page = self._waiting.ask(lambda: self._client.workspace.ListFailedRemembers(request))
            return {(each.agent, each.call_id): each for each in page.failures}
        return {}

    def _remember(self, call: memory.RememberRequest) -> memory.RememberResponse | LeftOut | None:
        """Sends a call and returns its result, or None while it is in the queue."""

        def attempt() -> memory.RememberResponse:
            call.backfill = True
            call.sent_at.GetCurrentTime()
            response: memory.RememberResponse = self._client.memory.Remember(call)
            if waits_for_a_reader(response) and not response.failure.will_retry:
                raise Failure(response.failure.detail, reason="OVERLOADED")
            return response

        with refusal_of(Exit.BAD_INPUT, Exit.NOT_FOUND) as refused:
            response = self._waiting.ask(attempt)
        if refused:
            cause = f"{refused[0].message.rstrip('.')}. {refused[0].hint}".strip()
            return LeftOut(Why.UNREADABLE, cause)
        if response.outcome == memory.OUTCOME_QUEUED or response.failure.will_retry:
            return None
        if response.outcome == memory.OUTCOME_FAILED:
            return self._failed(call, response.failure)
        return _NOT_READ.get(response.outcome, response)

    def _failed(
        self, call: memory.RememberRequest, failure: memory.Failure | FailedRemember
    ) -> LeftOut:
        if failure.will_retry:
            return LeftOut(Why.FAILED, f"{_cause(failure)} The server will keep trying for a day.")
        # Read after its successors on the next run, it could bring back what they ended.
        if failure.cause != memory.FAILURE_CAUSE_MODEL_REFUSED:
            self._callers_held_up.add(_caller(call))
        return LeftOut(Why.FAILED, _cause(failure))


def _caller(call: memory.RememberRequest) -> tuple[str, bytes]:
    return call.agent, call.caller.SerializeToString()


def _cause(failure: memory.Failure | FailedRemember) -> str:
    name = word(memory.FailureCause.Name(failure.cause), "FAILURE_CAUSE")
    return f"{name}. {failure.detail}".strip()
