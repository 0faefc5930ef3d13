"""Conversions between protobuf messages and domain types, which several services share."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any, Generic, TypeVar

from google.protobuf.duration_pb2 import Duration
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from regulars.v1 import contact_pb2, memory_pb2
from regulars.v1 import entry_pb2 as pb
from regulars_service.domain.call import FailureCause, Refusal, RefusalReason, Speaker
from regulars_service.domain.caller import Caller
from regulars_service.domain.contact import Contact
from regulars_service.domain.entry import Entry, Kind, Op, Operation, Source
from regulars_service.domain.errors import BadInput
from regulars_service.domain.memory import Erasure
from regulars_service.domain.text import fold
from regulars_service.domain.workspace import Receipt

E = TypeVar("E", bound=StrEnum)
_ENTRIES_A_SLICE = 100


class Enums(Generic[E]):
    """Pairs a domain enum with the proto one whose names end the same."""

    def __init__(self, domain: type[E], proto: Any, prefix: str) -> None:
        self._numbers = {member: proto.Value(f"{prefix}_{member.name}") for member in domain}
        self._members = {number: member for member, number in self._numbers.items()}
        self._choices = ", ".join(f"{prefix}_{member.name}" for member in domain)

    def to_proto(self, member: E) -> Any:
        return self._numbers[member]

    def from_proto(self, number: int, field: str, default: E | None = None) -> E:
        member = default if number == 0 else self._members.get(number)
        if member is None:
            raise BadInput(field, f"must be one of {self._choices}")
        return member


KINDS = Enums(Kind, pb.Kind, "KIND")
SOURCES = Enums(Source, pb.Source, "SOURCE")
SPEAKERS = Enums(Speaker, memory_pb2.Speaker, "SPEAKER")
OPS = Enums(Op, pb.Op, "OP")
REASONS = Enums(RefusalReason, memory_pb2.RefusalReason, "REFUSAL_REASON")
CAUSES = Enums(FailureCause, memory_pb2.FailureCause, "FAILURE_CAUSE")


def caller_from(message: pb.Caller) -> Caller:
    return Caller(message.id, message.number, message.person)


def optional_caller(request: Any) -> Caller | None:
    return caller_from(request.caller) if request.HasField("caller") else None


def optional(request: Message, field: str) -> Any:
    return getattr(request, field) if request.HasField(field) else None


def time_from(message: Message, field: str, at: str = "") -> datetime | None:
    stamp: Timestamp | None = optional(message, field)
    try:
        return None if stamp is None else stamp.ToDatetime(UTC)
    except (ValueError, OverflowError):
        raise BadInput(at + field, "is not a valid time") from None


def duration_from(message: Message, field: str, at: str = "") -> timedelta | None:
    span: Duration | None = optional(message, field)
    try:
        return None if span is None else span.ToTimedelta()
    except (ValueError, OverflowError):
        raise BadInput(at + field, "is not a valid duration") from None


def to_time(moment: datetime | None) -> Timestamp | None:
    if moment is None:
        return None
    # Several times quicker than FromDatetime, and Recall sends a dozen.
    seconds = int(moment.replace(microsecond=0).timestamp())
    return Timestamp(seconds=seconds, nanos=moment.microsecond * 1000)


def to_duration(span: timedelta | None) -> Duration | None:
    if span is None:
        return None
    message = Duration()
    message.FromTimedelta(span)
    return message


def to_caller(caller: Caller) -> pb.Caller:
    return pb.Caller(id=caller.id, number=caller.number, person=caller.person)


def to_entry(entry: Entry, *, with_caller: bool = True) -> pb.Entry:
    return pb.Entry(
        id=entry.id,
        kind=KINDS.to_proto(entry.kind),
        category=entry.category,
        value=entry.value,
        agent=entry.agent,
        source=SOURCES.to_proto(entry.source),
        verified=entry.verified,
        confidence=entry.confidence,
        call_id=entry.call_id,
        quote=entry.quote,
        since=to_time(entry.since),
        created_at=to_time(entry.created_at),
        ended_at=to_time(entry.ended_at),
        corrected_from=entry.corrected_from,
        superseded=entry.superseded,
        caller=to_caller(entry.caller) if with_caller else None,
        expires_at=to_time(_expiry(entry)),
        holds_until=to_time(entry.holds_until),
        speaker=entry.speaker if with_caller else "",
        verified_only=entry.verified_only,
    )


def _expiry(entry: Entry) -> datetime | None:
    if entry.superseded or not entry.holds_until:
        return entry.expires_at
    return min(entry.expires_at or entry.holds_until, entry.holds_until)


async def to_entries(entries: Sequence[Entry]) -> list[pb.Entry]:
    """Converts entries to messages, and lets other requests run between slices of them.

    Recall shares this thread, and a contact may have thousands of entries.
    """
    messages: list[pb.Entry] = []
    for start in range(0, len(entries), _ENTRIES_A_SLICE):
        if start:
            await asyncio.sleep(0)
        messages += map(to_entry, entries[start : start + _ENTRIES_A_SLICE])
    return messages


def entry_from(message: pb.Entry, at: str) -> Entry:
    since = time_from(message, "since", at)
    if since is None:
        raise BadInput(f"{at}since", "is required")
    expires_at, holds_until = (time_from(message, f, at) for f in ("expires_at", "holds_until"))
    return Entry(
        id=message.id,
        vector_id="",
        kind=KINDS.from_proto(message.kind, f"{at}kind", Kind.FACT),
        category=message.category,
        value=message.value,
        since=since,
        created_at=time_from(message, "created_at", at) or since,
        stated_at=since,
        confidence=message.confidence,
        source=SOURCES.from_proto(message.source, f"{at}source", Source.OWNER),
        call_id=message.call_id,
        quote=message.quote,
        verified_only=message.verified_only,
        corrected_from=message.corrected_from,
        superseded=message.superseded,
        ended_at=time_from(message, "ended_at", at),
        # If the two are equal the fact only stops holding then, and must stay in the history.
        expires_at=None if expires_at == holds_until else expires_at,
        holds_until=holds_until,
        speaker=message.speaker,
        agent=message.agent,
        caller=caller_from(message.caller),
    )


def to_operation(operation: Operation) -> pb.Operation:
    return pb.Operation(op=OPS.to_proto(operation.op), entry=to_entry(operation.entry))


def to_refusal(refusal: Refusal) -> memory_pb2.Refusal:
    return memory_pb2.Refusal(
        reason=REASONS.to_proto(refusal.reason),
        kind=KINDS.to_proto(refusal.kind),
        category=refusal.category,
        value=refusal.value,
    )


def to_receipt(receipt: Receipt) -> pb.Receipt:
    return pb.Receipt(
        id=receipt.id,
        entries=receipt.entries,
        facts=receipt.facts,
        agent=receipt.agent,
        erased_at=to_time(receipt.erased_at),
        key_id=receipt.key_id,
    )


def to_contact(contact: Contact) -> contact_pb2.Contact:
    profiles = contact.profiles
    name = next((profile.name for profile in profiles if profile.name), "")
    last_name = next((profile.last_name for profile in profiles if profile.last_name), "")
    return contact_pb2.Contact(
        id=contact.id,
        name=name,
        full_name=name if fold(last_name) in fold(name) else f"{name} {last_name}".strip(),
        matches=map(to_entry, contact.matches),
        profiles=[
            contact_pb2.Profile(
                caller=to_caller(profile.caller),
                agents=profile.agents,
                numbers=profile.numbers,
                credential_agents=profile.credential_agents,
            )
            for profile in profiles
        ],
        facts=sum(profile.facts for profile in profiles),
        updated_at=to_time(max((p.updated_at for p in profiles if p.updated_at), default=None)),
    )


def to_event(change: Operation | Erasure | None, cursor: str = "") -> memory_pb2.WatchResponse:
    if change is None:
        return memory_pb2.WatchResponse(cursor=cursor, heartbeat=memory_pb2.Heartbeat())
    if isinstance(change, Erasure):
        erasure = memory_pb2.Erasure(
            entry_ids=change.entry_ids, receipt_id=change.receipt_id, agent=change.agent
        )
        return memory_pb2.WatchResponse(cursor=cursor, erasure=erasure)
    return memory_pb2.WatchResponse(cursor=cursor, operation=to_operation(change))


def event_as_json(change: Operation | Erasure) -> dict[str, Any]:
    """Returns the change's entry or erasure as JSON fields, as Watch gives it over HTTP."""
    event = to_event(change)
    return MessageToDict(event.erasure if isinstance(change, Erasure) else event.operation.entry)
