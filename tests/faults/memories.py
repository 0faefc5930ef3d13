"""The oracle's entries, and what an owner's or a caller's statement does to them."""

from datetime import timedelta

from tests.faults.records import FACT, OWNER, START, SUMMARY, TURN, Refusal, Row, Time, now

# Past these, a call that says it began long ago is believed.
_LONGEST_CALL, _CLOCK_ERROR = timedelta(hours=1), timedelta(minutes=15)


class Memories:
    def __init__(self):
        self.policies, self.rows, self.quota = {}, [], None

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

    def publish(self, agent, policy):
        guarded = [row for row in self.rows if self._guarded(row)]
        old, self.policies[agent] = self.policies.get(agent, policy), policy
        for row in guarded:
            if row.agent == agent and old.verified_only - policy.verified_only:
                row.protected |= row.kind != FACT or not self._guarded(row)

    def secret_categories(self, call):
        held = (row for row in self.current(call.agent, call.who) if row.kind == FACT)
        return self.policies[call.agent].verified_only | {r.category for r in held if r.protected}

    def last_summaries(self, agent, who):
        """Latest first."""
        summaries = [row for row in self.current(agent, who) if row.kind == SUMMARY]
        return sorted(summaries, key=lambda row: row.since)[::-1][:5]

    def write(self, agent, who, kind, category, value, replace, since):
        row = self._new(agent, who, kind, category, value, None, _by_owner(since))
        rivals = [] if kind == SUMMARY else self._rivals(row)
        replace = kind == FACT and (replace or category in self.policies[agent].single)
        displaced = rivals if replace else []
        newer = [old for old in displaced if old.stated.at > row.since]
        if not any(rival.value == value for rival in rivals):
            if ended := self._ended_later(row):
                return ended[-1]
            if newer:
                row.protected |= any(map(self._guarded, displaced))
                row.ended = max(row.since, min(old.since for old in newer))
                self.rows.append(row)
                return row
        return self._store(row, rivals, [old for old in displaced if old not in newer], self.full)

    def correct(self, old, value):
        self.retract(old)
        row = self._new(old.agent, old.who, old.kind, old.category, value, None, _by_owner())
        if any(rival.value == value for rival in self._rivals(row)):
            return
        row.replaces, row.protected = old, self._guarded(old)
        row.since = row.since if old.kind == FACT else old.since
        self.rows.append(row)

    def retract(self, row):
        if row not in self.rows:
            raise Refusal("NOT_FOUND")
        if row.ended is not None:
            raise Refusal("SUPERSEDED")
        row.ended = now()

    def learn(self, call, time, proposals):
        """Each is (kind, category, value or None to end it, target). Returns the refusals."""
        last = self.last_summaries(call.agent, call.who)
        held = self.current(call.agent, call.who)
        seen = [row for row in held if row.kind != SUMMARY or row in last or row.call is call]
        call.touched |= call.verified and any(map(self._guarded, seen))
        call.touched |= any(each[1] in self.secret_categories(call) for each in proposals)
        was_full, refusals = self.full, []
        for kind, category, value, target in proposals:
            try:
                if kind == FACT and category not in self.policies[call.agent].remember:
                    raise Refusal("OUTSIDE_POLICY")
                if value is None:
                    self._end([target], call, time)
                    continue
                row = self._new(call.agent, call.who, kind, category, value, call, time)
                if kind != FACT:
                    row.protected = call.touched
                    row.clear_of = self.policies[call.agent].verified_only
                self._learn(row, target, self.full if kind == FACT else was_full)
            except Refusal as refusal:
                refusals.append(refusal.args[0])
        return refusals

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
        if not any(rival.value == row.value for rival in known) and row.kind != SUMMARY:
            self._check_may_end(displaced, call, row.stated)
            if self._ended_later(row):
                raise Refusal("STALE")
            if later := [old.stated.at for old in displaced if old.stated.at > row.since]:
                row.since = max(later)
                row.stated = row.stated._replace(at=row.since, dated_by=TURN)
        if self._store(row, known, displaced, full) is not row:
            raise Refusal("DUPLICATE")

    def _ended_later(self, new):
        return [
            old
            for old in self.history(new.agent, new.who)
            if (old.kind, old.category, old.value) == (new.kind, new.category, new.value)
            and old.ended is not None
            and old.ended >= new.since
            # Within one call, statements of the same time count in the order made.
            and not (new.call and (old.ended, old.ended_by) == (new.since, new.call))
        ]

    def _store(self, row, rivals, displaced, full):
        twin = next((rival for rival in rivals if rival.value == row.value), None)
        displaced = [old for old in displaced if old is not twin]
        if full and not twin and not displaced:
            raise Refusal("QUOTA")
        self._end(displaced, row.call, row.stated)
        if twin:
            twin.stated = max(twin.stated, row.stated, key=lambda time: time.at)
            return twin
        row.replaces = displaced[-1] if displaced else None
        row.protected |= any(old.protected for old in displaced)
        self.rows.append(row)
        return row

    def _end(self, rows, call, time):
        if call:
            self._check_may_end([row for row in rows if row.kind != SUMMARY], call, time)
        for row in rows:
            row.ended, row.ended_by = max(time.at, row.stated.at), call

    def _check_may_end(self, rows, call, time):
        if not call.verified and any(map(self._guarded, rows)):
            raise Refusal("UNVERIFIED")
        if any(self._is_older(time, row.stated) for row in rows):
            raise Refusal("STALE")

    def _is_older(self, time, other):
        # The turn was said at some point between the call's start and its arrival.
        if time.dated_by == START and other.dated_by == OWNER:
            return other.at > min(time.arrived, time.at + _LONGEST_CALL)
        if time.dated_by == START and other.dated_by == TURN and time.doubtful:
            return other.at > min(time.arrived, time.at + _CLOCK_ERROR)
        return other.at > time.at

    def _new(self, agent, who, kind, category, value, call, time):
        row = Row(agent, who, kind, category, value, call, time.at, time, protected=False)
        row.protected = self._guarded(row)
        return row

    def _rivals(self, row):
        held = self.current(row.agent, row.who)
        return [old for old in held if (old.kind, old.category) == (row.kind, row.category)]

    def _guarded(self, row):
        secret = self.policies[row.agent].verified_only
        if row.kind == FACT:
            return row.protected or row.category in secret
        return row.protected or not secret <= row.clear_of


def _by_owner(since=None):
    return Time(since or now(), OWNER, now())
