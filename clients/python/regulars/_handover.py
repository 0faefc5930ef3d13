"""Leaves a finished call with the server, or else in the outbox, in its caller's order."""

import logging
import time
from functools import partial

from grpc import StatusCode

from regulars import _delivery
from regulars._errors import RegularsError
from regulars._runtime import Runtime
from regulars._saved import SavedCall
from regulars._sender import Sender
from regulars.v1 import memory_pb2 as pb
from regulars.v1.entry_pb2 import Caller

_OUTBOX_CHECK_SECONDS = 0.05


class Handover:
    def __init__(
        self,
        runtime: Runtime,
        sender: Sender,
        saved: SavedCall | None,
        send: _delivery.Send,
        log: _delivery.Log,
    ) -> None:
        self._runtime = runtime
        self._sender = sender
        self._saved = saved
        self._send = send
        self._log = log
        self._queued = False

    @property
    def pending(self) -> bool:
        return self._queued or bool(self._saved and self._saved.waiting)

    async def run(
        self, request: pb.RememberRequest, total: pb.RememberResponse, retry_for: float
    ) -> _delivery.Answer:
        """Gives the call to the server, or else to the outbox. Adds each response to `total`."""
        order, give_up = time.time_ns(), time.monotonic() + retry_for
        if await self._behind_earlier_call(request.caller, give_up):
            error = RegularsError(StatusCode.UNAVAILABLE, "an earlier call is still in the outbox")
            if await self._keep(error, order, 0):
                return error
        for sent, part in enumerate(_delivery.parts(request)):
            # The rest of a queued call would only wait behind its start.
            part.defer = self._queued
            left = give_up - time.monotonic()
            answer = await _delivery.deliver(self._runtime, self._send, part, self._log, left)
            if isinstance(answer, pb.RememberResponse):
                total.CopyFrom(_delivery.combined(total, answer))
            elif _delivery.is_temporary(answer) and await self._keep(answer, order, sent):
                return answer
            if failure := _delivery.error_of(answer):
                _delivery.log_loss(self._log, failure)
                break
            if _delivery.queued(answer) and not self._queued:
                self._queued = True
                self._log(logging.WARNING, "the server has queued the call, and will read it later")
        if self._saved:
            self._saved.discard()
        return answer

    async def _behind_earlier_call(self, caller: Caller, give_up: float) -> bool:
        """Waits until `give_up` for this caller's calls to leave the outbox. True if any remain."""
        if not (self._saved and self._saved.outbox.exists()):
            return False
        behind = partial(self._saved.outbox.has_call_from, caller)
        if not await self._runtime.on_disk(behind):
            return False
        self._sender.hurry()
        while time.monotonic() < give_up:
            await self._runtime.sleep(_OUTBOX_CHECK_SECONDS)
            if not await self._runtime.on_disk(behind):
                return False
        return True

    async def _keep(self, error: RegularsError, order: int, parts_sent: int) -> bool:
        """Leaves what the server has not taken in the outbox, if it can."""
        if not self._saved:
            return False
        try:
            await self._runtime.on_disk(partial(self._saved.release, order, parts_sent))
        except OSError as failure:
            self._log(logging.ERROR, f"the outbox could not take the call: {failure}")
            return False
        self._sender.expect(self._saved.outbox)
        self._log(logging.WARNING, f"the call is in the outbox, and will be sent later: {error}")
        return True
