"""What the service should hold, as lists in memory. It shares no code with the service."""

from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

FACT, SUMMARY, TASK = "KIND_FACT", "KIND_SUMMARY", "KIND_TASK"


class Refusal(Exception):
    """Its argument is the reason that the service should give."""


class Who(NamedTuple):
    id: str = ""
    number: str = ""
    person: str = ""

    @property
    def filed_under(self):
        return self.id or self.number, self.person

    def shares_a_name_with(self, other):
        return any(
            mine and mine == theirs for mine, theirs in zip(self[:2], other[:2], strict=True)
        )

    def erases(self, other):
        return self.shares_a_name_with(other) and self.person in ("", other.person)


class Policy(NamedTuple):
    remember: frozenset
    single: frozenset = frozenset()
    verified_only: frozenset = frozenset()
    enabled: bool = True


@dataclass(eq=False)
class Call:
    id: str
    agent: str
    who: Who
    started: int
    # When it first reached Remember.
    over: int | None = None
    verified: bool = False
    erased: bool = False


@dataclass(eq=False)
class Row:
    agent: str
    who: Who
    kind: str
    category: str
    value: str
    call: Call | None
    since: int
    stated: int
    protected: bool
    replaces: "Row | None" = None
    ended: int | None = None
    ended_by: Call | None = None


@dataclass
class Oracle:
    policies: dict = field(default_factory=dict)
    rows: list = field(default_factory=list)
    calls: list = field(default_factory=list)
    holds: list = field(default_factory=list)
    quota: int | None = None
    # (agent, filed_under) -> (who it was set for, the secret, wrong tries in a row)
    credentials: dict = field(default_factory=dict)
    clock: count = field(default_factory=count)

    @property
    def facts(self):
        return sum(row.kind == FACT and row.ended is None for row in self.rows)

    @property
    def full(self):
        return self.quota is not None and self.facts >= self.quota

    def history(self, agent, who):
        return [r for r in self.rows if (r.agent, r.who.filed_under) == (agent, who.filed_under)]

    def current(self, agent, who):
        return [row for row in self.history(agent, who) if row.ended is None]

    def audible(self, agent, who, verified):
        rows = self.current(agent, who) if self.policies[agent].enabled else []
        return [row for row in rows if verified or not self._guarded(row)]

    def write(self, agent, who, kind, category, value, replace):
        row = self._new(agent, who, kind, category, value, None)
        rivals = [] if kind == SUMMARY else self._rivals(row)
        replace = kind == FACT and (replace or category in self.policies[agent].single)
        return self._store(row, rivals, rivals if replace else [], self.full)

    def correct(self, old, value):
        self.retract(old)
        row = self._new(old.agent, old.who, old.kind, old.category, value, None)
        row.replaces, row.protected = old, self._guarded(old)
        row.since = row.since if old.kind == FACT else old.since
        self.rows.append(row)

    def retract(self, row):
        if row not in self.rows:
            raise Refusal("NOT_FOUND")
        if row.ended is not None:
            raise Refusal("SUPERSEDED")
        row.ended = next(self.clock)

    def begin_call(self, agent, who):
        self.calls.append(Call(f"call-{len(self.calls)}", agent, who, next(self.clock)))
        return self.calls[-1]

    def hang_up(self, call):
        call.over = call.over or next(self.clock)
        enabled = self.policies[call.agent].enabled
        return "ERASED" if call.erased else "REMEMBERED" if enabled else "NO_POLICY"

    def remember(self, call, proposals):
        """Each is (kind, category, value or None to end it, target). Returns the refusals."""
        heard = self.audible(call.agent, call.who, call.verified)
        heard_secrets = any(self._guarded(row) for row in heard if row.kind != SUMMARY)
        was_full, refusals = self.full, []
        for kind, category, value, target in proposals:
            try:
                if kind == FACT and category not in self.policies[call.agent].remember:
                    raise Refusal("OUTSIDE_POLICY")
                if value is None:
                    self._end([target], call, call.started)
                    continue
                row = self._new(call.agent, call.who, kind, category, value, call)
                row.protected |= kind != FACT and heard_secrets
                self._learn(row, target, self.full if kind == FACT else was_full)
            except Refusal as refusal:
                refusals.append(refusal.args[0])
        return refusals

    def verify(self, call, secret):
        key = (call.agent, call.who.filed_under)
        who, wanted, wrong = self.credentials.get(key, (None, None, 0))
        holds = secret == wanted and wrong < 5
        if who:
            self.credentials[key] = (who, wanted, 0 if holds else wrong + 1)
        call.verified |= holds
        return holds

    def reset(self, agent, who):
        """With no agent, for all of them. Returns how many rows went."""

        def covered(their_agent, them):
            return agent in (None, their_agent) and who.erases(them)

        gone = [row for row in self.rows if covered(row.agent, row.who)]
        for hold in self.holds:
            reached = (who, *(row.who for row in gone))
            if hold == Who() or any(map(hold.shares_a_name_with, reached)):
                raise Refusal("LEGAL_HOLD")
        self.rows = [row for row in self.rows if row not in gone]
        self.credentials = {k: v for k, v in self.credentials.items() if not covered(k[0], v[0])}
        for call in self.calls:
            if covered(call.agent, call.who):
                call.erased, call.verified = True, False
        return len(gone)

    def _learn(self, row, target, full):
        call, rivals = row.call, self._rivals(row)
        if row.kind == FACT and row.protected and not call.verified:
            raise Refusal("UNVERIFIED")
        if row.kind == SUMMARY:
            displaced = rivals = [rival for rival in rivals if rival.call is call]
        elif row.category in self.policies[row.agent].single:
            displaced = rivals
        else:
            displaced = [target] if target else []
        known = [rival for rival in rivals if call.verified or not self._guarded(rival)]
        if not any(rival.value == row.value for rival in known):
            if row.kind != SUMMARY:
                self._check_may_end(displaced, call)
            if any(self._withdrawn_since(old, row) for old in self.history(row.agent, row.who)):
                raise Refusal("STALE")
        if self._store(row, known, displaced, full) is not row:
            raise Refusal("DUPLICATE")

    @staticmethod
    def _withdrawn_since(old, new):
        same = (old.kind, old.category, old.value) == (new.kind, new.category, new.value)
        ended_since = old.ended is not None and old.ended >= new.stated
        return same and ended_since and old.ended_by is not new.call

    def _store(self, row, rivals, displaced, full):
        twin = next((rival for rival in rivals if rival.value == row.value), None)
        displaced = [old for old in displaced if old is not twin]
        if full and not twin and not displaced:
            raise Refusal("QUOTA")
        self._end(displaced, row.call, row.stated)
        if twin:
            twin.stated = max(twin.stated, row.stated)
            return twin
        row.replaces = displaced[-1] if displaced else None
        row.protected |= any(old.protected for old in displaced)
        self.rows.append(row)
        return row

    def _end(self, rows, call, at):
        if call:
            self._check_may_end([row for row in rows if row.kind != SUMMARY], call)
        for row in rows:
            row.ended, row.ended_by = max(at, row.since), call

    def _check_may_end(self, rows, call):
        if not call.verified and any(map(self._guarded, rows)):
            raise Refusal("UNVERIFIED")
        if any(row.stated > (call.started if row.call else call.over) for row in rows):
            raise Refusal("STALE")

    def _new(self, agent, who, kind, category, value, call):
        at = call.started if call else next(self.clock)
        row = Row(agent, who, kind, category, value, call, at, at, protected=False)
        row.protected = self._guarded(row)
        return row

    def _rivals(self, row):
        held = self.current(row.agent, row.who)
        return [old for old in held if (old.kind, old.category) == (row.kind, row.category)]

    def _guarded(self, row):
        secret = self.policies[row.agent].verified_only
        return row.protected or (row.category in secret if row.kind == FACT else bool(secret))
