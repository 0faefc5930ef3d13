"""Clients that race over a few callers, retry on either replica, and note it all in a journal."""

import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import grpc

from regulars.v1 import memory_pb2
from tests.faults.calls import Calls
from tests.faults.journal import SINGLE, Ending, Journal, Recalled, Written
from tests.faults.rig import phone, word
from tests.support.api import AGENT

POLICY = {"remember": ["likes", {"name": SINGLE, "single": True}], "languages": ["en"]}

_CALLERS_AT_ONCE = 6
# Then the caller is left alone, so that no later Reset can excuse a lost write. It is also few
# enough for one Recall to show all that they have.
_OPERATIONS_A_CALLER = 60
_DEADLINE_SECONDS = 3
_ATTEMPTS = 400
_TRANSIENT = {"UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED", "RESOURCE_EXHAUSTED"}


class Workload:
    def __init__(self, apis, seed):
        self.apis, self.journal = apis, Journal()
        self.done, self.errors, self.unexpected = Counter(), Counter(), []
        self.calls = Calls(self)
        self._seed = seed
        self._lock = threading.Lock()
        self._begun, self._serials = count(), count()
        self.entries, self.sent = defaultdict(list), defaultdict(list)
        self._ancestors = {}

    def run(self, clients, finished):
        mix = {self._recall: 40, self._write: 22, self._correct: 7, self._retract: 5}
        mix |= {self.calls.call: 10, self.calls.message: 8, self.calls.change_of_mind: 2}
        mix |= {self._repeat: 5, self._reset: 1}

        def client(number):
            random = Random(f"{self._seed}-{number}")
            while not finished():
                generation = next(self._begun) // (_CALLERS_AT_ONCE * _OPERATIONS_A_CALLER)
                caller = phone(generation * _CALLERS_AT_ONCE + random.randrange(_CALLERS_AT_ONCE))
                (operation,) = random.choices(list(mix), list(mix.values()))
                if operation(random, caller) is not False:
                    self._count(self.done, operation.__name__.lstrip("_"))

        with ThreadPoolExecutor(clients) as pool:
            list(pool.map(client, range(clients)))

    def _recall(self, random, caller):
        query = random.choice(["", "who is my doctor?", "what do I like?"])
        request = memory_pb2.RecallRequest(**_of(caller), query=query, limit=100)
        found, _, sent = self.ask(random, "Recall", request)
        if found:
            facts = [fact.entry.value for fact in found.facts]
            recalled = Recalled(caller, sent, time.monotonic(), facts, found.last_summary.value)
            self.journal.recalls.append(recalled)
            if found.degraded:
                self._count(self.errors, "degraded Recall")

    def _write(self, random, caller):
        category = random.choice(["likes", "likes", SINGLE, ""])
        written = self.writing(caller, category)
        ending = category == SINGLE and self.ending(caller, category=SINGLE, but=written.value)
        request = memory_pb2.WriteRequest(
            **_of(caller),
            kind="KIND_FACT" if category else "KIND_SUMMARY",
            category=category,
            value=written.value,
            request_id=written.value,
        )
        if response := self.ask(random, "Write", request, "ERASED")[0]:
            self.acknowledge(written, ending, response.entry)
            self.sent[caller].append(("Write", request))

    def _correct(self, random, caller):
        if not self.entries[caller]:
            return False
        old = random.choice(self.entries[caller][-6:])
        written, ending = self.writing(caller, old.category), self.ending(caller, value=old.value)
        self.descend(written, old.value)
        request = memory_pb2.CorrectRequest(agent=AGENT, id=old.id, value=written.value)
        response, retried, _ = self.ask(random, "Correct", request, "SUPERSEDED", "NOT_FOUND")
        if response:
            self.acknowledge(written, ending, response.entry)
        written.refused = not response and not retried
        return True

    def _retract(self, random, caller):
        if not self.entries[caller]:
            return False
        old = random.choice(self.entries[caller][-6:])
        ending = self.ending(caller, value=old.value)
        request = memory_pb2.RetractRequest(agent=AGENT, id=old.id)
        if self.ask(random, "Retract", request, "SUPERSEDED", "NOT_FOUND")[0]:
            ending.acknowledged = time.monotonic()
        return True

    def note(self, caller, entry, taught):
        if entry.value in taught:
            self.acknowledge(taught[entry.value], entry=entry)
        known = [each for each in self.entries[caller] if each.id == entry.corrected_from]
        for ended in known if entry.value in taught else [entry]:
            self.ending(caller, value=ended.value).acknowledged = time.monotonic()

    def _repeat(self, random, caller):
        """Sends an acknowledged request again, perhaps after it was superseded or erased."""
        if not self.sent[caller]:
            return False
        self.ask(random, *random.choice(self.sent[caller]), "ERASED")
        return True

    def _reset(self, random, caller):
        ending = self.ending(caller)
        request = memory_pb2.ResetRequest(**_of(caller), reason="asked", confirm=True)
        response, retried, _ = self.ask(random, "Reset", request)
        if response:
            ending.acknowledged = time.monotonic()
            if not retried:
                ending.over = ending.acknowledged

    def ask(self, random, rpc, request, *allowed, before_each=lambda: None):
        """The response or None, whether it took retries, and when the last try was sent."""
        for attempt in range(_ATTEMPTS):
            sent = time.monotonic()
            before_each()
            try:
                call = getattr(random.choice(self.apis).memory, rpc)
                response = call(request, timeout=_DEADLINE_SECONDS)
                if rpc != "Remember" or response.outcome != memory_pb2.OUTCOME_FAILED:
                    return response, attempt > 0, sent
                self._count(self.errors, "failed Remember")
                # Some clients send it again although the server has promised to.
                if response.failure.will_retry and random.random() < 0.8:
                    return response, attempt > 0, sent
            except grpc.RpcError as error:
                reason = dict(error.trailing_metadata() or ()).get("regulars-reason")
                if error.code().name not in _TRANSIENT:
                    if reason not in allowed:
                        self.unexpected.append(f"{rpc}: {error.code().name}, {error.details()}")
                    return None, attempt > 0, sent
                self._count(self.errors, reason or error.code().name)
            time.sleep(min(0.01 * 2**attempt, 0.3))
        raise TimeoutError(f"{rpc} got no answer in {_ATTEMPTS} attempts")

    def writing(self, caller, category):
        written = Written(caller, category, word(next(self._serials)), time.monotonic())
        self.journal.written.append(written)
        return written

    def descend(self, written, parent):
        written.ancestors = self._ancestors[written.value] = (
            parent,
            *self._ancestors.get(parent, ()),
        )

    def ending(self, caller, **what):
        ending = Ending(caller, time.monotonic(), **what)
        self.journal.endings.append(ending)
        return ending

    def acknowledge(self, written, ending=None, entry=None):
        written.acknowledged = time.monotonic()
        written.predates = min(written.predates, written.acknowledged)
        if ending:
            ending.acknowledged = ending.over = written.acknowledged
        if entry:
            self.entries[written.caller].append(entry)

    def _count(self, counter, name):
        with self._lock:
            counter[name] += 1


def _of(caller):
    return {"agent": AGENT, "caller": {"number": caller}}
