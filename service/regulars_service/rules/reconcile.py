"""What a statement does to the memory as it stands under lock."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import uuid4

from regulars_service.domain.call import Proposal, RefusalReason
from regulars_service.domain.entry import Entry, Kind, Op, Source
from regulars_service.domain.memory import Change, Memory
from regulars_service.domain.policy import Policy
from regulars_service.domain.text import name_key, statement_key
from regulars_service.rules.policy import needs_verification, protects_new

_LONGEST_CALL = timedelta(hours=1)


@dataclass(frozen=True)
class Author:
    """A call, or with no `call_id` an owner."""

    # When they spoke. None is now.
    at: datetime | None = None
    call_id: str = ""
    verified: bool = False
    # When the call first reached the service, by which time it was over.
    arrived_at: datetime | None = None
    # Later turns of the same call have been read already.
    overtaken: bool = False
    # It saw protected entries, which its summary and tasks may repeat.
    saw_protected: bool = False


@dataclass
class Room:
    """How many more facts fit. None is any number."""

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
    # Those that someone else ended after the author spoke.
    ended_since: list[Entry] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    restated: list[Entry] = field(default_factory=list)

    @property
    def spoken_at(self) -> datetime:
        # A client's clock may run ahead, and nothing may outrank the calls that follow it.
        return min(self.author.at or self.now, self.now)

    def apply(self, proposal: Proposal, *, replace: bool = False) -> Entry | RefusalReason:
        """The entry that was added or ended, or why nothing was."""
        target = self._still_held(proposal.target) if proposal.target else None
        if proposal.op is Op.INVALIDATE:
            if target is None:
                return RefusalReason.NOT_HELD
            return self._objection([target]) or self.end(target)

        protected = protects_new(self.policy, proposal.kind, proposal.category)
        if proposal.kind is Kind.FACT and protected and not self._may_touch_protected:
            return RefusalReason.UNVERIFIED
        rivals = self._in_category(self.held, proposal)
        twin = next((e for e in self._saying(rivals, proposal) if self._may_touch(e)), None)
        if proposal.target and not target and not twin:
            return RefusalReason.NOT_HELD
        displaced = rivals if replace or self._is_single(proposal) else [target] if target else []
        displaced = [entry for entry in displaced if entry is not twin]
        if proposal.kind is Kind.SUMMARY:
            # Only the call's own earlier summary is ever a rival.
            objection = RefusalReason.STALE if displaced and self.author.overtaken else None
        else:
            objection = self._objection(displaced)
        if objection:
            return objection

        if twin:
            self._end_all(displaced)
            self.restated.append(twin)
            return RefusalReason.DUPLICATE
        if self._saying(self._in_category(self.ended_since, proposal), proposal):
            return RefusalReason.STALE
        if not displaced and not self.room.fits(proposal.kind):
            return RefusalReason.QUOTA
        protected |= any(entry.verified_only for entry in displaced)
        protected |= proposal.kind is not Kind.FACT and self.author.saw_protected
        self._end_all(displaced[:-1])
        return self.add(self.entry_for(proposal, protected), displaced[-1] if displaced else None)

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

    def entry_for(self, proposal: Proposal, protected: bool) -> Entry:
        return Entry(
            id=str(uuid4()),
            vector_id=str(uuid4()),
            kind=proposal.kind,
            category=proposal.category,
            value=proposal.value,
            since=self.spoken_at,
            created_at=self.now,
            stated_at=self.spoken_at,
            confidence=proposal.confidence,
            source=Source.CALL if self.author.call_id else Source.OWNER,
            call_id=self.author.call_id,
            quote=proposal.quote,
            verified=self.author.verified,
            verified_only=protected,
            agent=self.memory.agent,
            contact_id=self.contact_id,
            caller=self.memory.caller,
        )

    def _release(self, entry: Entry, at: datetime | None) -> Entry:
        self.held.remove(entry)
        self.room.take(-(entry.kind is Kind.FACT))
        return entry._replace(superseded=True, ended_at=max(at or self.spoken_at, entry.since))

    def _end_all(self, entries: list[Entry]) -> None:
        for entry in entries:
            self.end(entry)

    def _still_held(self, shown: Entry) -> Entry | None:
        """The entry, or what a racing call or owner put in its place while this call was read."""
        own = {change.new.id for change in self.changes if change.new}
        heirs = {e.corrected_from: e for e in (*self.ended_since, *self.held) if e.id not in own}
        entry = shown
        while heir := heirs.pop(entry.id, None):
            entry = heir
        return next((held for held in self.held if held.id == entry.id), None)

    def _objection(self, displaced: list[Entry]) -> RefusalReason | None:
        if not all(map(self._may_touch, displaced)):
            return RefusalReason.UNVERIFIED
        if self.author.call_id and any(map(self._is_newer, displaced)):
            return RefusalReason.STALE
        return None

    def _is_newer(self, entry: Entry) -> bool:
        if entry.created_at == self.now:
            return False
        if entry.call_id == self.author.call_id and self.author.overtaken:
            return True
        if entry.source is Source.OWNER and self.author.arrived_at:
            # What an owner wrote while the caller was still speaking is no newer than the call.
            over_by = min(self.author.arrived_at, self.spoken_at + _LONGEST_CALL)
            return entry.stated_at > max(over_by, self.spoken_at)
        return entry.stated_at > self.spoken_at

    @property
    def _may_touch_protected(self) -> bool:
        return self.author.verified or not self.author.call_id

    def _may_touch(self, entry: Entry) -> bool:
        return self._may_touch_protected or not needs_verification(entry, self.policy)

    def _is_single(self, proposal: Proposal) -> bool:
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
