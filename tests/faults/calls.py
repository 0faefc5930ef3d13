"""The workload's calls and threads, from clients whose clocks may be wrong."""

import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from regulars.v1 import memory_pb2
from tests.faults.journal import SINGLE, Refusal
from tests.support.api import AGENT
from tests.support.scripted_model import Reply, add, invalidate, update

_CLOCK_ERRORS = [timedelta(0)] * 3 + [timedelta(minutes=-10), timedelta(days=-2), timedelta(days=2)]


@dataclass
class _Thread:
    id: str
    # Whether each request has every message so far, or only the new one.
    whole: bool
    began: float = field(default_factory=time.monotonic)
    messages: list = field(default_factory=list)


class Calls:
    """Each caller's turn is one made-up word, for which the scripted model has a script."""

    def __init__(self, workload):
        self._workload = workload
        self.model_awake = threading.Event()
        self.model_awake.set()
        self.model_error = None
        self._scripts, self._threads = {}, {}
        self._typing = defaultdict(threading.Lock)

    def answer(self, asked):
        """The scripted model. It also tries to teach what it is shown as context again."""
        self.model_awake.wait(60)
        if error := self.model_error:
            return error
        earlier = [turn["caller"] for turn in asked.data.get("earlier_turns", ())]
        operations, summary = [add("likes", word) for word in earlier], ""
        for turn in filter(self._scripts.__contains__, asked.caller_turns):
            likes, doctor, summary, old = self._scripts[turn]
            place = next((held["n"] for held in asked.data["held"] if held["value"] == old), None)
            operations += [add("likes", likes[0]), *([add(SINGLE, doctor)] if doctor else [])]
            for value in likes[1:]:
                operations.append(update(place, "likes", value) if place else add("likes", value))
            if place and not likes[1:]:
                operations.append(invalidate(place, likes[0], "likes"))
        return Reply.of(operations, summary)

    def call(self, random, caller):
        work, error = self._workload, random.choice(_CLOCK_ERRORS)
        began, started_at = time.monotonic(), datetime.now(UTC) + error
        likes = [work.writing(caller, "likes") for _ in range(random.randint(1, 2))]
        doctor = work.writing(caller, SINGLE) if random.random() < 0.3 else None
        summary = work.writing(caller, "")
        everything = {w.value: w for w in (*likes, doctor, summary) if w}
        # A corrected time is later by however long its request took.
        for written in () if error else everything.values():
            written.predates = summary.sent
        held = [entry.value for entry in work.entries[caller][-6:] if entry.category == "likes"]
        old = random.choice(held) if held and random.random() < 0.4 else ""
        if old:
            work.ending(caller, value=old, heirs=True, but=likes[-1].value)
            for heir in likes[1:]:
                work.descend(heir, old)
        if doctor:
            work.ending(caller, category=SINGLE, but=doctor.value)
        said = [written.value for written in likes], doctor and doctor.value, summary.value, old
        self._scripts[likes[0].value] = said
        request = _request(caller, summary.value, everything, started_at=started_at)
        request.defer = random.random() < 0.1
        # As when a hang-up handler fires twice.
        twice = not error and random.random() < 0.4
        twice = twice and work.apis[0].memory.Remember.future(request, timeout=3)
        # Nothing can object to these two, whatever the response lists.
        if response := self._send(random, request, began, [likes[0], summary], error):
            for operation in response.operations:
                work.note(caller, operation.entry, everything)
            if not error:
                work.sent[caller].append(("Remember", request))
        if twice:
            twice.cancel()

    def message(self, random, caller):
        """Adds to the caller's thread, whose earlier facts may have been retracted since."""
        if not (typing := self._typing[caller]).acquire(blocking=False):
            return False
        try:
            work = self._workload
            written = work.writing(caller, "likes")
            thread = self._threads.setdefault(caller, _Thread(written.value, random.random() < 0.7))
            thread.messages.append(written.value)
            self._scripts[written.value] = [written.value], None, "", ""
            request = _request(caller, thread.id, thread.messages[0 if thread.whole else -1 :])
            if not (response := self._send(random, request, thread.began, [written])):
                del self._threads[caller]
            for operation in response.operations if response else ():
                work.note(caller, operation.entry, {written.value: written})
        finally:
            typing.release()
        return True

    def change_of_mind(self, random, caller):
        """Queues a call, and then sends one that ends its fact. That works only in order."""
        work, began = self._workload, time.monotonic()
        first, second = (work.writing(caller, "likes") for _ in range(2))
        self._scripts[first.value] = [first.value], None, "", ""
        self._scripts[second.value] = [second.value], None, "", first.value
        request = _request(caller, first.value, [first.value], defer=True)
        if self._send(random, request, began, [first]):
            ending = work.ending(caller, value=first.value, heirs=True, but=second.value)
            request = _request(caller, second.value, [second.value], defer=random.random() < 0.5)
            if self._send(random, request, began, [second]) and not first.acknowledged:
                work.journal.queued.append(ending)

    def _send(self, random, request, began, taught, clock_error=None):
        """Returns the response if the server took the call, whether it read it or queued it."""
        work = self._workload

        def stamp():
            if clock_error:
                request.sent_at.FromDatetime(datetime.now(UTC) + clock_error)

        response = work.ask(random, "Remember", request, before_each=stamp)[0]
        if response is None:
            return None
        if response.outcome == memory_pb2.OUTCOME_ERASED:
            work.journal.refusals.append(Refusal(request.caller.number, began, time.monotonic()))
            return None
        for written in taught:
            if response.outcome == memory_pb2.OUTCOME_REMEMBERED:
                work.acknowledge(written)
            else:
                written.predates = min(written.predates, time.monotonic())
                work.journal.queued.append(written)
        return response


def _request(caller, call_id, words, **fields):
    turns = [{"speaker": "SPEAKER_CALLER", "text": word} for word in words]
    return memory_pb2.RememberRequest(
        agent=AGENT, caller={"number": caller}, call_id=call_id, turns=turns, **fields
    )
