"""Clients that race over a few callers, retry on either replica, and note it all in a journal."""

import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import count
from random import Random

import grpc

from regulars.v1 import memory_pb2
from tests.faults.journal import SINGLE, Ending, Journal, Recalled, Written
from tests.faults.rig import phone, word
from tests.support.api import AGENT
from tests.support.scripted_model import Reply, add, invalidate, update

POLICY = {"remember": ["likes", {"name": SINGLE, "single": True}], "languages": ["en"]}

_CALLERS_AT_ONCE = 6
# Then the caller is left alone, so that no later Reset can excuse a lost write. It is also few
# enough for one Recall to show all that they have.
_OPERATIONS_A_CALLER = 60
_MIX = {"recall": 40, "write": 26, "remember": 16, "correct": 8, "retract": 4, "repeat": 5}
_MIX |= {"reset": 1}
_DEADLINE_SECONDS = 3
_ATTEMPTS = 400
_TRANSIENT = {"UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED", "RESOURCE_EXHAUSTED"}


class Workload:
    def __init__(self, apis, seed):
        self.apis, self.journal = apis, Journal()
        self.done, self.errors, self.unexpected = Counter(), Counter(), []
        self.model_awake = threading.Event()
        self.model_awake.set()
        self._seed = seed
        self._lock = threading.Lock()
        self._begun, self._serials = count(), count()
        self._entries, self._sent = defaultdict(list), defaultdict(list)
        self._scripts, self._ancestors = {}, {}

    def run(self, clients, finished):
        def client(number):
            random = Random(f"{self._seed}-{number}")
            while not finished():
                generation = next(self._begun) // (_CALLERS_AT_ONCE * _OPERATIONS_A_CALLER)
                caller = phone(generation * _CALLERS_AT_ONCE + random.randrange(_CALLERS_AT_ONCE))
                (name,) = random.choices(list(_MIX), list(_MIX.values()))
                if getattr(self, f"_{name}")(random, caller) is not False:
                    self._count(self.done, name)

        with ThreadPoolExecutor(clients) as pool:
            list(pool.map(client, range(clients)))

    def answer(self, asked):
        """The scripted model."""
        self.model_awake.wait(60)
        likes, doctor, summary, old = self._scripts[asked.caller_turns[0]]
        place = next((held["n"] for held in asked.data["held"] if held["value"] == old), None)
        operations = [add("likes", likes[0]), *([add(SINGLE, doctor)] if doctor else [])]
        for value in likes[1:]:
            operations.append(update(place, "likes", value) if place else add("likes", value))
        if place and not likes[1:]:
            operations.append(invalidate(place, likes[0], "likes"))
        return Reply.of(operations, summary)

    def _recall(self, random, caller):
        query = random.choice(["", "who is my doctor?", "what do I like?"])
        request = memory_pb2.RecallRequest(**_of(caller), query=query, limit=100)
        found, _, sent = self._ask(random, "Recall", request)
        if found:
            facts = [fact.entry.value for fact in found.facts]
            recalled = Recalled(caller, sent, time.monotonic(), facts, found.last_summary.value)
            self.journal.recalls.append(recalled)
            if found.degraded:
                self._count(self.errors, "degraded Recall")

    def _write(self, random, caller):
        category = random.choice(["likes", "likes", SINGLE, ""])
        written = self._writing(caller, category)
        ending = category == SINGLE and self._ending(caller, category=SINGLE, but=written.value)
        request = memory_pb2.WriteRequest(
            **_of(caller),
            kind="KIND_FACT" if category else "KIND_SUMMARY",
            category=category,
            value=written.value,
            request_id=written.value,
        )
        if response := self._ask(random, "Write", request, "ERASED")[0]:
            self._acknowledge(written, ending, response.entry)
            self._sent[caller].append(("Write", request))

    def _correct(self, random, caller):
        if not self._entries[caller]:
            return False
        old = random.choice(self._entries[caller][-6:])
        written, ending = self._writing(caller, old.category), self._ending(caller, value=old.value)
        self._descend(written, old.value)
        request = memory_pb2.CorrectRequest(agent=AGENT, id=old.id, value=written.value)
        response, retried, _ = self._ask(random, "Correct", request, "SUPERSEDED", "NOT_FOUND")
        if response:
            self._acknowledge(written, ending, response.entry)
        written.refused = not response and not retried
        return True

    def _retract(self, random, caller):
        if not self._entries[caller]:
            return False
        old = random.choice(self._entries[caller][-6:])
        ending = self._ending(caller, value=old.value)
        request = memory_pb2.RetractRequest(agent=AGENT, id=old.id)
        if self._ask(random, "Retract", request, "SUPERSEDED", "NOT_FOUND")[0]:
            ending.acknowledged = time.monotonic()
        return True

    def _remember(self, random, caller):
        started_at = datetime.now(UTC)
        likes = [self._writing(caller, "likes") for _ in range(random.randint(1, 2))]
        doctor = self._writing(caller, SINGLE) if random.random() < 0.3 else None
        summary = self._writing(caller, "")
        everything = {w.value: w for w in (*likes, doctor, summary) if w}
        for written in everything.values():
            written.predates = summary.sent
        held = [entry.value for entry in self._entries[caller][-6:] if entry.category == "likes"]
        old = random.choice(held) if held and random.random() < 0.4 else ""
        if old:
            self._ending(caller, value=old, heirs=True, but=likes[-1].value)
            for heir in likes[1:]:
                self._descend(heir, old)
        if doctor:
            self._ending(caller, category=SINGLE, but=doctor.value)
        said = [written.value for written in likes], doctor and doctor.value, summary.value, old
        self._scripts[likes[0].value] = said
        request = memory_pb2.RememberRequest(
            **_of(caller),
            call_id=summary.value,
            started_at=started_at,
            turns=[{"speaker": "SPEAKER_CALLER", "text": value} for value in everything],
        )
        # As when a hang-up handler fires twice.
        twice = random.random() < 0.2 and self.apis[0].memory.Remember.future(request, timeout=3)
        response = self._ask(random, "Remember", request)[0]
        if response and response.outcome == memory_pb2.OUTCOME_REMEMBERED:
            self._sent[caller].append(("Remember", request))
            # Nothing can object to these two, whatever the response lists.
            self._acknowledge(likes[0])
            self._acknowledge(summary)
            for operation in response.operations:
                self._note(caller, operation.entry, everything)
        if twice:
            twice.cancel()

    def _note(self, caller, entry, taught):
        if entry.value in taught:
            self._acknowledge(taught[entry.value], entry=entry)
        known = [each for each in self._entries[caller] if each.id == entry.corrected_from]
        for ended in known if entry.value in taught else [entry]:
            self._ending(caller, value=ended.value).acknowledged = time.monotonic()

    def _repeat(self, random, caller):
        """Sends an acknowledged request again, perhaps after it was superseded or erased."""
        if not self._sent[caller]:
            return False
        self._ask(random, *random.choice(self._sent[caller]), "ERASED")
        return True

    def _reset(self, random, caller):
        ending = self._ending(caller)
        request = memory_pb2.ResetRequest(**_of(caller), reason="asked", confirm=True)
        response, retried, _ = self._ask(random, "Reset", request)
        if response:
            ending.acknowledged = time.monotonic()
            if not retried:
                ending.over = ending.acknowledged

    def _ask(self, random, rpc, request, *allowed):
        """The response or None, whether it took retries, and when the last try was sent."""
        for attempt in range(_ATTEMPTS):
            sent = time.monotonic()
            try:
                call = getattr(random.choice(self.apis).memory, rpc)
                response = call(request, timeout=_DEADLINE_SECONDS)
                if rpc != "Remember" or response.outcome != memory_pb2.OUTCOME_FAILED:
                    return response, attempt > 0, sent
                self._count(self.errors, "failed Remember")
            except grpc.RpcError as error:
                if error.code().name not in _TRANSIENT:
                    reason = dict(error.trailing_metadata()).get("regulars-reason")
                    if reason not in allowed:
                        self.unexpected.append(f"{rpc}: {error.code().name}, {error.details()}")
                    return None, attempt > 0, sent
                self._count(self.errors, error.code().name)
            time.sleep(min(0.01 * 2**attempt, 0.3))
        raise TimeoutError(f"{rpc} got no answer in {_ATTEMPTS} attempts")

    def _writing(self, caller, category):
        written = Written(caller, category, word(next(self._serials)), time.monotonic())
        self.journal.written.append(written)
        return written

    def _descend(self, written, parent):
        written.ancestors = self._ancestors[written.value] = (
            parent,
            *self._ancestors.get(parent, ()),
        )

    def _ending(self, caller, **what):
        ending = Ending(caller, time.monotonic(), **what)
        self.journal.endings.append(ending)
        return ending

    def _acknowledge(self, written, ending=None, entry=None):
        written.acknowledged = time.monotonic()
        written.predates = min(written.predates, written.acknowledged)
        if ending:
            ending.acknowledged = ending.over = written.acknowledged
        if entry:
            self._entries[written.caller].append(entry)

    def _count(self, counter, name):
        with self._lock:
            counter[name] += 1


def _of(caller):
    return {"agent": AGENT, "caller": {"number": caller}}
