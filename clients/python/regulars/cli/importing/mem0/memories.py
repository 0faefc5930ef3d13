"""A Mem0 export's records, as the library and the hosted platform give them."""

import io
from collections.abc import Iterator
from datetime import UTC, date, datetime
from itertools import islice
from typing import Any, NamedTuple

from regulars._text import name_key, sendable
from regulars.cli.dates import read_date
from regulars.cli.importing.json_records import JsonRecords, Record

# A damaged first line must not hide what the file is.
_RECORDS_SAMPLED = 10


class Memory(NamedTuple):
    id: str
    text: str
    user_id: str
    agent_id: str
    categories: list[str]
    created_at: datetime
    # When the text was last rewritten, which is the date of what it says now.
    updated_at: datetime
    last_day: date | None
    is_the_agents: bool

    @property
    def statement(self) -> str:
        """The text with its last day added, since the server takes a fact's end from its words."""
        return f"{self.text.rstrip('.')} until {self.last_day}" if self.last_day else self.text

    @property
    def has_expired(self) -> bool:
        return bool(self.last_day and self.last_day < datetime.now(UTC).date())


def records_of(name: str, text: str) -> Iterator[Record]:
    return iter(JsonRecords(name, io.StringIO(text, newline=None)))


def is_mem0(text: str) -> bool:
    sample = islice(records_of("", text), _RECORDS_SAMPLED)
    return any(record.fields.keys() & {"memory", "user_id"} for record in sample)


def read_memory(record: Record) -> Memory:
    """Reads a record as a memory, or raises ValueError with the cause."""
    if record.problem:
        raise ValueError(record.problem)
    # Mem0's library for Node has userId and createdAt.
    fields = {name_key(name): value for name, value in record.fields.items()}
    memory_id, text = _text(fields.get("id")), _text(fields.get("memory"))
    if not (memory_id and text):
        raise ValueError("it needs an id and a memory.")
    created, updated, expires = (
        _date(fields, name) for name in ("created_at", "updated_at", "expiration_date")
    )
    dates = sorted(filter(None, (created, updated)))
    if not dates:
        raise ValueError("it has no created_at, so it would count as said today.")
    categories = fields.get("categories")
    return Memory(
        memory_id,
        " ".join(text.split()),
        _text(fields.get("userid")),
        _text(fields.get("agentid")),
        list(map(_text, categories)) if isinstance(categories, list) else [],
        dates[0],
        dates[-1],
        expires.date() if expires else None,
        "assistant" in (fields.get("role"), fields.get("attributedto")),
    )


def _text(value: object) -> str:
    return sendable(str(value)) if isinstance(value, str | int) else ""


def _date(fields: dict[str, Any], name: str) -> datetime | None:
    text = _text(fields.get(name_key(name)))
    try:
        return read_date(text) if text else None
    except ValueError:
        raise ValueError(f"its {name} is not a time such as 2025-03-27T09:30:00Z.") from None
