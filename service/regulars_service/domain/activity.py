"""What a supervisor reads about a day: its calls, and who changed what."""

from datetime import datetime
from typing import NamedTuple

from regulars_service.domain.call import Refusal
from regulars_service.domain.caller import Caller
from regulars_service.domain.entry import Operation


class CallReport(NamedTuple):
    agent: str
    call_id: str
    caller: Caller | None
    started_at: datetime
    operations: list[Operation]
    refusals: list[Refusal]


class Event(NamedTuple):
    operation: Operation
    at: datetime
    call_id: str
    key_id: str
    key_name: str
