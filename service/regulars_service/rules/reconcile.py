"""Decides what a statement changes in a memory, as the memory stands while it is locked."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import uuid4

from regulars_service.domain.call import Proposal, RefusalReason
from regulars_service.domain.entry import Entry, Kind, Op, Source
from regulars_service.domain.memory import Change, Memory
from regulars_service.domain.policy import Policy
from regulars_service.domain.text import name_key, statement_key
from regulars_service.rules.endings import holds_until
from regulars_service.rules.policy import needs_verification, protects_new

_LONGEST_CALL = timedelta(hours=1)
# How far behind a client's clock is allowed to be, when nothing shows whether it is.
_CLOCK_ERROR = timedelta(minutes=15)


@dataclass(frozen=True)
class Author:
    """The author of some statements: a call, or an owner if there is no `call_id`."""

    # When they last spoke. None is now.
    at: datetime | None = None
    call_id: str = ""
    verified: bool = False
    # The call's start, if turns are dated by it, and when the turns arrived. They were said between
    # the two.
    started_at: datetime | None = None
    arrived_at: datetime | None = None
    clock_is_checked: bool = False
    # It saw or touched protected entries, which its summary and tasks may repeat.
    saw_protected: bool = False
    # The name that the caller gave.
    speaker: str = ""
    # An owner's key.
    key_id: str = ""


@dataclass
class Room:
    """The number of facts that still fit in the workspace and the memory. None means no limit."""

    in_workspace: int | None
    in_memory: int
    # A workspace that was at its quota takes no new summary or task either.
    was_full: bool = field(init=False)

    def __post_init__(self) -> None:
        self.was_full = self.in_workspace is not None and self.in_workspace <= 0

    def fits(self, kind: Kind) -> bool:
        if kind is not Kind.FACT:
            return not self.was_full
        return self.in_memory > 0 and (self.in_workspace is None or self.in_workspace > 0)

    def take(self, facts: int) -> None:
        self.in_memory -= facts
        if self.in_workspace is not None:
            self.in_workspace -= facts


@dataclass
class Draft:
    """Changes to one memory, decided one statement at a time and committed together."""

    memory: Memory
    contact_id: str
    policy: Policy
    author: Author
    room: Room
    now: datetime
    # The current entries that the statements could touch, oldest first.
    held: list[Entry]
    # The entries that ended after the first statement was made, and which of them this call ended.
    ended: list[Entry] = field(default_factory=list)
    ended_by_author: set[str] = field(default_factory=set)
    changes: list[Change] = field(default_factory=list)
    restated: list[Entry] = field(default_factory=list)

    def apply(self, proposal: Proposal, *, replace: bool = False) -> Entry | RefusalReason:
        """Applies a proposal, and returns the entry that was added or ended, or why none was."""
        at = self._time_of(proposal)
        target = self._still_held(proposal.target) if proposal.target else None
        if proposal.op is Op.INVALIDATE:
            if target is None:
                return RefusalReason.NOT_HELD
            return self._objection([target], at) or self.end(target, at)

        protected = self._is_protected(proposal)
        if proposal.kind is Kind.FACT and protected and not self._may_touch_protected:
            return RefusalReason.UNVERIFIED
        rivals = self._in_category(self.held, proposal)
        twin = self.twin_of(proposal)
        if proposal.target and not target and not twin:
            return RefusalReason.NOT_HELD
        displaced = rivals if replace or self._is_single(proposal) else [target] if target else []
        displaced = [entry for entry in displaced if entry is not twin]
        if proposal.kind is Kind.SUMMARY:
            # Only the call's own summary is ever a rival.
            objection = RefusalReason.STALE if any(e.stated_at > at for e in displaced) else None
        else:
            objection = self._objection(displaced, at)
        if objection:
            return objection

        if twin:
            self._end_all(displaced, at)
            self._restate(twin, proposal, at)
            return RefusalReason.DUPLICATE
        if self.withdrawn(proposal):
            return RefusalReason.STALE
        if not displaced and not self.room.fits(proposal.kind):
            return RefusalReason.QUOTA
        protected |= any(entry.verified_only for entry in displaced)
        # Words that came at some time in a call came after whatever they replace.
        at = max([at, *(entry.stated_at for entry in displaced)])
        new = self.entry_for(proposal, protected, at)
        self._end_all(displaced[:-1], at)
        return self.add(new, displaced[-1] if displaced else None, at)

    def twin_of(self, proposal: Proposal) -> Entry | None:
        """Returns the current entry that says the same as the proposal, if there is one."""
        alike = self._saying(self._in_category(self.held, proposal), proposal)
        return next(filter(self._may_touch, alike), None)

    def withdrawn(self, proposal: Proposal) -> Entry | None:
        """Returns an entry that said the same, if it ended after the proposal was spoken."""
        at = self._time_of(proposal)
        for entry in self._saying(self._in_category(self.ended, proposal), proposal):
            ended_at = entry.ended_at or at
            if ended_at > at or (ended_at == at and entry.id not in self.ended_by_author):
                return entry
        return None

    def settle(self) -> None:
        """Ends all but the latest of held entries that say the same or share a `single` field."""
        latest: dict[tuple[str, ...], Entry] = {}
        for entry in sorted(self.held, key=lambda each: each.stated_at):
            if entry.kind is not Kind.SUMMARY:
                said = "" if self._is_single(entry) else statement_key(entry.value)
                key = (entry.kind, name_key(entry.category), said)
                if older := latest.get(key):
                    self.end(older)
                latest[key] = entry

    def add_to_history(self, proposal: Proposal) -> Entry:
        """Stores the proposal as an ended entry, which held until the category's newer facts."""
        at, rivals = self._time_of(proposal), self._in_category(self.held, proposal)
        until = min(e.since if e.since > at else e.stated_at for e in rivals if e.stated_at > at)
        protected = any(needs_verification(entry, self.policy) for entry in rivals)
        return self.end(self.add(self.entry_for(proposal, protected, at)), until)

    def add(self, new: Entry, replacing: Entry | None = None, at: datetime | None = None) -> Entry:
        old = self._release(replacing, at) if replacing else None
        if old:
            new = new._replace(corrected_from=old.id)
        self.held.append(new)
        self.room.take(new.kind is Kind.FACT)
        self.changes.append(Change(new, old))
        return new

    def end(self, entry: Entry, at: datetime | None = None) -> Entry:
        ended = self._release(entry, at)
        self.changes.append(Change(old=ended))
        return ended

    def entry_for(self, proposal: Proposal, protected: bool, at: datetime) -> Entry:
        is_open_note = not protected and proposal.kind is not Kind.FACT
        return Entry(
            id=str(uuid4()),
            vector_id=str(uuid4()),
            kind=proposal.kind,
            category=proposal.category,
            value=proposal.value,
            since=at,
            created_at=self.now,
            stated_at=at,
            dated_by_start=at == self.author.started_at,
            confidence=proposal.confidence,
            source=Source.CALL if self.author.call_id else Source.OWNER,
            call_id=self.author.call_id,
            quote=proposal.quote,
            verified=self.author.verified,
            verified_only=protected,
            agent=self.memory.agent,
            contact_id=self.contact_id,
            holds_until=self._end_of(proposal, at),
            speaker=self.author.speaker,
            clear_of=tuple(sorted(self.policy.protected)) if is_open_note else (),
            caller=self.memory.caller,
        )

    def _release(self, entry: Entry, at: datetime | None) -> Entry:
        self.held.remove(entry)
        self.room.take(-(entry.kind is Kind.FACT))
        return entry._replace(superseded=True, ended_at=max(at or self.now, entry.since))

    def _end_all(self, entries: list[Entry], at: datetime) -> None:
        for entry in entries:
            self.end(entry, at)

    def _restate(self, entry: Entry, proposal: Proposal, at: datetime) -> None:
        if at > entry.stated_at:
            entry = entry._replace(
                stated_at=at,
                dated_by_start=at == self.author.started_at,
                holds_until=self._end_of(proposal, at),
            )
        self.restated.append(entry._replace(speaker=entry.speaker or self.author.speaker))

    def _end_of(self, proposal: Proposal, at: datetime) -> datetime | None:
        return holds_until(proposal.holds_until, self.policy.category(proposal.category), at)

    def _is_protected(self, proposal: Proposal) -> bool:
        if proposal.kind is not Kind.FACT and self.author.call_id:
            return self.author.saw_protected
        return proposal.verified_only or protects_new(self.policy, proposal.kind, proposal.category)

    def _time_of(self, proposal: Proposal) -> datetime:
        # A client's clock may run ahead, and nothing may outrank the calls that follow it.
        return min(proposal.at or self.author.at or self.now, self.now)

    def _still_held(self, shown: Entry) -> Entry | None:
        """Returns the current form of an entry that the reader was shown, or None if it ended.

        Another call or an owner may have replaced the entry while this call was read.
        """
        own = {change.new.id for change in self.changes if change.new}
        heirs = {e.corrected_from: e for e in (*self.ended, *self.held) if e.id not in own}
        entry = shown
        while heir := heirs.pop(entry.id, None):
            entry = heir
        return next((held for held in self.held if held.id == entry.id), None)

    def _objection(self, displaced: list[Entry], at: datetime) -> RefusalReason | None:
        if not all(map(self._may_touch, displaced)):
            return RefusalReason.UNVERIFIED
        if any(self._is_newer(entry, at) for entry in displaced):
            return RefusalReason.STALE
        return None

    def _is_newer(self, entry: Entry, at: datetime) -> bool:
        author = self.author
        if entry.created_at == self.now:
            return False
        if at == author.started_at and author.arrived_at and not entry.dated_by_start:
            # What was stated while the caller may still have been speaking is no newer.
            if entry.source is Source.OWNER:
                at = min(at + _LONGEST_CALL, author.arrived_at)
            elif not author.clock_is_checked:
                at = min(at + _CLOCK_ERROR, author.arrived_at)
        return entry.stated_at > at

    @property
    def _may_touch_protected(self) -> bool:
        return self.author.verified or not self.author.call_id

    def _may_touch(self, entry: Entry) -> bool:
        return self._may_touch_protected or not needs_verification(entry, self.policy)

    def _is_single(self, proposal: Proposal | Entry) -> bool:
        if proposal.kind is Kind.FACT:
            category = self.policy.category(proposal.category)
            return category is not None and category.single
        return proposal.kind is Kind.SUMMARY

    @staticmethod
    def _in_category(entries: Iterable[Entry], proposal: Proposal) -> list[Entry]:
        key = name_key(proposal.category)
        return [e for e in entries if e.kind is proposal.kind and name_key(e.category) == key]

    @staticmethod
    def _saying(entries: Iterable[Entry], proposal: Proposal) -> list[Entry]:
        key = statement_key(proposal.value)
        return [entry for entry in entries if statement_key(entry.value) == key]
