"""The steps of a sequence that concern calls: threads, clocks, Verify and the queue."""

import time
from itertools import count

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from regulars.v1 import contact_pb2, entry_pb2, memory_pb2, workspace_pb2
from tests.faults.choices import (
    agents,
    clients,
    deliveries,
    people,
    picks,
    rarely,
    secrets,
    speeches,
)
from tests.faults.comparison import Comparison, agree, recent
from tests.faults.records import Message, Turn, now
from tests.faults.rig import word
from tests.faults.script import Script, text_of

_RECURRING = ("Apple", "Birch", "Cedar")
# In seconds. A corrected time is late by its request's transit, and must not pass the next step.
_ROOM = 0.3


class Calling(Comparison):
    def __init__(self, replicas, model, oracle, tally):
        super().__init__(replicas, oracle, tally)
        self.model, self.serials = model, count()
        # Each message in the order first sent, and the answer that told of its reading.
        self.sent, self.answers = [], {}

    @rule(agent=agents, who=people, client=clients, signed_in=rarely)
    def begin_call(self, agent, who, client, signed_in):
        self._begin(agent, who, client, signed_in)
        if client.skew and client.sends_sent_at and client.sends_started_at:
            time.sleep(_ROOM)

    @rule(
        agent=agents, who=people, client=clients, signed_in=rarely, speech=speeches, how=deliveries
    )
    def whole_call(self, agent, who, client, signed_in, speech, how):
        self._say(self._begin(agent, who, client, signed_in), speech, how)

    @precondition(lambda self: self.oracle.calls)
    @rule(pick=picks, messages=st.lists(st.tuples(speeches, deliveries), min_size=1, max_size=3))
    def go_on(self, pick, messages):
        """Ends a call that began some steps ago, or carries on a thread."""
        call = recent(self.oracle.calls, pick)
        for place, (speech, how) in enumerate(messages):
            if place:
                self.history_and_recall_agree()
            if not self._ambiguous(call):
                self._say(call, speech, how)

    @precondition(lambda self: self.sent)
    @rule(pick=picks, outage=rarely)
    def send_again(self, pick, outage):
        message = recent(self.sent, pick)
        call = message.call
        if call.client.window:
            message = next(each for each in reversed(self.sent) if each.call is call)
        if self._ambiguous(call):
            return
        was_read = all(turn.read for turn in message.turns)
        response = self._remember(message, outage, defer=False, label="Remember again")
        if was_read and response.outcome == memory_pb2.OUTCOME_REMEMBERED:
            agree(response.replayed, True)
            if (first := self.answers.get(message)) and message.turns[-1] is call.turns[-1]:
                left = {self.ids[row] for row in self.oracle.rows}
                kept = [o.entry.id for o in first.operations if o.entry.id in left]
                agree([o.entry.id for o in response.operations], kept)

    @precondition(lambda self: self.oracle.queue)
    @rule(pick=picks, outage=rarely)
    def retry(self, pick, outage):
        # One caller at a time, since different callers' calls are read in no fixed order.
        waiting = self.oracle.waiting(recent(self.oracle.queue, pick).call.line)
        call, script, attempts = waiting[-1].call, self._script(outage), self._attempts()
        which = {} if waiting == self.oracle.queue else {"agent": call.agent, "call_id": call.id}
        self.oracle.retry(waiting[-1], script.reader)
        request = workspace_pb2.RetryRemembersRequest(**which)
        agree(next(self.turns).workspace.RetryRemembers(request).calls, len(waiting))
        self._await_queue(call, attempts)
        script.check()
        self.tally["RetryRemembers"] += 1

    @precondition(lambda self: self.oracle.queue or not self.oracle.queues_calls)
    @rule(on=st.booleans())
    def switch_queue(self, on):
        request = workspace_pb2.UpdateWorkspaceRequest(queue_calls=on)
        next(self.turns).workspace.UpdateWorkspace(request)
        self.oracle.switch_queue(on)

    @precondition(lambda self: self.oracle.calls)
    @rule(pick=picks, new_secret=st.none() | secrets, secret=secrets)
    def verify(self, pick, new_secret, secret):
        call = recent(self.oracle.calls, pick)
        if new_secret:
            request = contact_pb2.SetCredentialRequest(
                agent=call.agent, caller=call.who._asdict(), secret=new_secret
            )
            self.apis[0].contacts.SetCredential(request)
            self.oracle.credentials[call.line] = (call.who, new_secret, 0)
        agree(self._verify(call, secret=secret), self.oracle.verify(call, secret))

    def _begin(self, agent, who, client, signed_in):
        call = self.oracle.begin_call(agent, who, client)
        if client.greets:
            next(self.turns).recall(**_of_call(call))
        if signed_in:
            call.named = call.verified = True
            agree(self._verify(call, signed_in=True), True)
        return call

    def _say(self, call, speech, how):
        # A, B, A, C, A, B: the same words twice running would be the same request.
        place = len(call.turns)
        recurring = _RECURRING[(0, 1, 0, 2)[place % 4]]
        said = word(next(self.serials)) if self._lost(call) else recurring
        at = now() + call.client.skew if call.client.dates_turns else None
        call.turns.append(Turn(said, speech, at))
        self.sent.append(Message(call, tuple(call.turns[-(call.client.window or 0) :])))
        self._remember(self.sent[-1], **how)

    def _lost(self, call):
        waiting = {turn for message in self.oracle.queue for turn in message.turns}
        return [turn for turn in call.turns if not turn.read and turn not in waiting]

    def _ambiguous(self, call):
        """No server could tell a turn that it never kept from the same words that it read."""
        words = [turn.word for turn in call.turns]
        repeated = any(words.count(turn.word) > 1 for turn in self._lost(call))
        return repeated and call.client.window and not call.client.dates_turns

    def _remember(self, message, outage, defer, label="Remember"):
        call, script = message.call, self._script(outage)
        attempts = self._attempts() if defer else None
        expected, refusals = self.oracle.remember(message, defer, script.reader)
        request = memory_pb2.RememberRequest(
            **_of_call(call),
            started_at=call.started_at,
            turns=[
                {"speaker": "SPEAKER_CALLER", "text": text_of(t), "at": t.at} for t in message.turns
            ],
            defer=defer,
            sent_at=now() + call.client.skew if call.client.sends_sent_at else None,
        )
        response = next(self.turns).memory.Remember(request)
        outcome = memory_pb2.Outcome.Name(response.outcome).removeprefix("OUTCOME_")
        agree(outcome, expected)
        agree(response.failure.will_retry, outcome == "FAILED" and self.oracle.queues_calls)
        if outcome == "QUEUED" and self.oracle.waiting(call.line) in ([], [message]):
            self._await_queue(call, attempts)
        script.check()
        if refusals is not None:
            reasons = [memory_pb2.RefusalReason.Name(r.reason)[15:] for r in response.refusals]
            agree(sorted(reasons), sorted(refusals + ["NO_EVIDENCE"] * script.retaught))
            self.answers[message] = response
            self.tally.update(f"Remember dropped {reason}" for reason in reasons)
            self.tally.update(f"Remember {entry_pb2.Op.Name(o.op)}" for o in response.operations)
        self.tally[f"{label} {outcome}"] += 1
        return response

    def _script(self, outage):
        return Script(self.model, self.oracle, self.serials, outage)

    def _attempts(self):
        return sum(failure.attempts for failure in self.failures())

    def _await_queue(self, call, attempts):
        """Until the caller's calls have been read, or one has failed once more."""
        deadline = time.monotonic() + 10
        while not (
            self._attempts() > attempts
            if self.oracle.waiting(call.line)
            else self.workspace().queued_calls <= len(self.oracle.queue)
        ):
            assert time.monotonic() < deadline, f"the service has not tried {call.id}"
            time.sleep(0.01)

    def _verify(self, call, **proof):
        request = memory_pb2.VerifyRequest(**_of_call(call), **proof)
        verified = next(self.turns).memory.Verify(request).verified
        self.tally[f"Verify {verified}"] += 1
        return verified


def _of_call(call):
    return {"agent": call.agent, "caller": call.who._asdict(), "call_id": call.id}
