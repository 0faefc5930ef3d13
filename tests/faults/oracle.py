"""What the service should do with calls, in memory. It shares no code with the service."""

from datetime import timedelta
from typing import NamedTuple

from tests.faults.memories import Memories
from tests.faults.records import START, TURN, Call, Refusal, Time, Who, now

_TRANSIT = timedelta(seconds=2)


class Selection(NamedTuple):
    """Whom a Reset erases. With no agent, it is for all of them."""

    agent: str | None
    people: list

    def covers(self, agent, who):
        return self.agent in (None, agent) and any(each.erases(who) for each in self.people)


class Oracle(Memories):
    """`reader(call, new turns)` gives the model's proposals. It is None during an outage."""

    def __init__(self):
        super().__init__()
        self.calls, self.holds, self.erasures = [], [], []
        self.queue, self.queues_calls = [], True
        # line -> (who it was set for, the secret, wrong tries in a row)
        self.credentials = {}

    def begin_call(self, agent, who, client):
        started_at = now() + client.skew if client.sends_started_at else None
        call = Call(f"call-{len(self.calls)}", agent, who, client, started_at)
        if client.greets:
            call.recalled = now()
        self.calls.append(call)
        return call

    def verify(self, call, secret):
        who, wanted, wrong = self.credentials.get(call.line, (None, None, 0))
        holds = secret == wanted and wrong < 5
        if who:
            self.credentials[call.line] = (who, wanted, 0 if holds else wrong + 1)
        call.named = True
        call.verified |= holds
        return holds

    def remember(self, message, defer, reader):
        """Returns the outcome, and the refusals if the message was read before the answer."""
        call = message.call
        self._arrive(message)
        dated = [turn.time.at for turn in message.turns if turn.at]
        if call.erased or (dated and self._erased_since(call, max(dated))):
            return "ERASED", None
        if not self.policies[call.agent].enabled:
            return "NO_POLICY", None
        if not self._unread(message):
            return "REMEMBERED", None
        if not self.queues_calls:
            refusals = self._read(message, reader)
            return "REMEMBERED" if reader else "FAILED", refusals
        if message not in self.queue:
            self.queue.append(message)
        if not defer:
            return "REMEMBERED" if reader else "FAILED", self.retry(message, reader)
        # Behind a call that failed, it waits for that one's next attempt.
        if self.waiting(call.line) == [message]:
            self.retry(message, reader)
        return "QUEUED", None

    def waiting(self, line):
        return [message for message in self.queue if message.call.line == line]

    def retry(self, last, reader):
        """Tries a caller's waiting messages up to `last`, and returns that one's refusals."""
        waiting, refusals = self.waiting(last.call.line), None
        for message in waiting[: waiting.index(last) + 1]:
            message.call.failed = False
            if self.policies[message.call.agent].enabled:
                refusals = self._read(message, reader)
                if not reader:
                    break
            self.queue.remove(message)
        return refusals

    def switch_queue(self, on):
        self.queues_calls = on
        while self.queue and not on:
            self.queue.pop().call.failed = True

    def select(self, agent, who):
        known = [
            *(row.who for row in self.rows),
            *(whose for whose, _, _ in self.credentials.values()),
            # A Recall stores nothing about who called, so it links no id to a number.
            *(call.who for call in self.calls if call.named and not call.erased),
        ]
        numbers = {them.id: set() for them in known if them.id and who.erases(them)}
        for them in known:
            if them.id in numbers and them.number:
                numbers[them.id].add(them.number)
        whole = [Who(id, "", who.person) for id in numbers if numbers[id] == {who.number}]
        return Selection(agent, [who, *whole])

    def preview(self, agent, who):
        """The rows and the waiting messages that a Reset would delete."""
        covers = self.select(agent, who).covers
        return (
            [row for row in self.rows if covers(row.agent, row.who)],
            [each for each in self.queue if covers(each.call.agent, each.call.who)],
        )

    def reset(self, agent, who):
        selection, (rows, messages) = self.select(agent, who), self.preview(agent, who)
        reached = (*selection.people, *(row.who for row in rows))
        if any(hold == Who() or any(map(hold.shares_a_name_with, reached)) for hold in self.holds):
            raise Refusal("LEGAL_HOLD")
        self.rows = [row for row in self.rows if row not in rows]
        self.queue = [message for message in self.queue if message not in messages]
        self.credentials = {
            line: held
            for line, held in self.credentials.items()
            if not selection.covers(line[0], held[0])
        }
        for call in self.calls:
            if (call.named or call.recalled) and selection.covers(call.agent, call.who):
                call.erased, call.verified, call.failed = True, False, False
        self.erasures.append((selection, now()))

    def _arrive(self, message):
        call, arrived, first = message.call, now(), message.call.started is None
        if first:
            call.named, call.started = True, self._start(call, arrived)
            call.erased |= self._erased_since(call, call.started)
        for turn in message.turns:
            if turn.time:
                continue
            if turn.at:
                turn.time = Time(self._corrected(call, turn.at, arrived), TURN, arrived)
            elif first and call.started_at:
                doubtful = not call.client.sends_sent_at and not call.recalled
                turn.time = Time(call.started, START, arrived, doubtful)
            else:
                turn.time = Time(arrived, TURN, arrived)

    def _erased_since(self, call, time):
        return any(whom.covers(call.agent, call.who) and time < at for whom, at in self.erasures)

    def _start(self, call, arrived):
        if not call.started_at:
            return arrived
        if call.recalled and not call.client.sends_sent_at:
            plausible = call.recalled - _TRANSIT <= call.started_at <= call.recalled
            return call.started_at if plausible else call.recalled
        return self._corrected(call, call.started_at, arrived)

    def _corrected(self, call, at, arrived):
        return min(at - call.client.skew if call.client.sends_sent_at else at, arrived)

    def _unread(self, message):
        return [turn for turn in message.turns if not turn.read]

    def _read(self, message, reader):
        call, new = message.call, self._unread(message)
        call.failed = not reader
        if not reader or not new:
            return None
        for turn in new:
            turn.read = True
        return self.learn(call, new[-1].time, reader(call, new))
