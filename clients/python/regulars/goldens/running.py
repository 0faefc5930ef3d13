"""Plays cases in the key's sandbox, and leaves it as it was."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from uuid import uuid4

from regulars import Client
from regulars.goldens.cases import Case, ExtractionCase, RecallCase
from regulars.goldens.judging import (
    ExtractionVerdict,
    RecallVerdict,
    judge_extraction,
    judge_recall,
)
from regulars.v1 import memory_pb2 as memory
from regulars.v1 import policy_pb2 as policy
from regulars.v1.entry_pb2 import OP_INVALIDATE, Caller, Entry

# A server that has not met a language yet must first load a model for it.
_WARM_UP_SECONDS = 30


@contextmanager
def personal_policy(client: Client, agent: str, rules: policy.Policy) -> Iterator[None]:
    """Sets the key's personal policy for the agent, and clears it afterwards.

    It fails with ABORTED if the key already has one, which is therefore never lost.
    """
    layer = policy.LAYER_PERSONAL
    request = policy.SetPolicyRequest(agent=agent, layer=layer, policy=rules, expect_revision=0)
    revision = client.policy.SetPolicy(request).revision
    try:
        yield
    finally:
        clear = policy.ClearPolicyRequest(agent=agent, layer=layer, expect_revision=revision)
        client.policy.ClearPolicy(clear)


@dataclass(frozen=True)
class Sandbox:
    client: Client
    agent: str
    remember: Callable[[memory.RememberRequest], memory.RememberResponse]

    def extract(self, case: ExtractionCase) -> ExtractionVerdict:
        with self._caller(case) as (caller, before):
            response = self.remember(
                memory.RememberRequest(
                    agent=self.agent,
                    caller=caller,
                    call_id=caller.id,
                    turns=case.turns,
                    language=case.language,
                    time_zone=case.time_zone,
                    sandbox=True,
                )
            )
        current = {entry.id: entry for entry in before}
        for operation in response.operations:
            current.pop(operation.entry.corrected_from, None)
            current[operation.entry.id] = operation.entry
            if operation.op == OP_INVALIDATE:
                del current[operation.entry.id]
        verdict = judge_extraction(case, before, list(current.values()))
        if response.outcome == memory.OUTCOME_REMEMBERED:
            return verdict
        # An unread call is a miss, or a case that expects nothing would pass because nothing ran.
        cause = response.failure.detail or "the agent has no policy, or it is switched off"
        what = "was queued, and erased unread" if response.failure.will_retry else "was not read"
        return replace(verdict, misses=[f"the call {what}: {cause}"], unread=True)

    def recall(self, case: RecallCase) -> RecallVerdict:
        with self._caller(case) as (caller, _):
            request = memory.RecallRequest(
                agent=self.agent, caller=caller, query=case.turn, sandbox=True
            )
            deadline = time.monotonic() + _WARM_UP_SECONDS
            while (response := self.client.memory.Recall(request)).degraded:
                if time.monotonic() > deadline:
                    break
                time.sleep(0.2)
        verdict = judge_recall(case, response.facts)
        if response.degraded and verdict.misses:
            return replace(verdict, misses=[*verdict.misses, "the server ranked by words alone"])
        return verdict

    @contextmanager
    def _caller(self, case: Case) -> Iterator[tuple[Caller, list[Entry]]]:
        """Yields a new caller who holds the case's facts, and erases them afterwards."""
        caller = Caller(id=f"eval-{uuid4().hex}")
        held: dict[str, Entry] = {}
        try:
            for fact in case.held:
                request = memory.WriteRequest(
                    agent=self.agent,
                    caller=caller,
                    category=fact.category,
                    value=fact.value,
                    sandbox=True,
                )
                if fact.since:
                    request.since.FromDatetime(fact.since)
                entry = self.client.memory.Write(request).entry
                held.pop(entry.corrected_from, None)
                held[entry.id] = entry
            yield caller, list(held.values())
        finally:
            self.client.memory.Reset(
                memory.ResetRequest(
                    agent=self.agent, caller=caller, reason="eval", confirm=True, sandbox=True
                )
            )
