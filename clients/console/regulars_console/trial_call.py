"""A call being typed in the sandbox. It lives in the session, since the server returns no turns."""

import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime

from regulars.v1.entry_pb2 import Caller
from regulars.v1.memory_pb2 import (
    SPEAKER_AGENT,
    SPEAKER_CALLER,
    RecallResponse,
    RememberResponse,
    Turn,
)
from regulars.v1.policy_pb2 import PolicyLayer

STEPS_A_CALL = 100


@dataclass(frozen=True)
class Step:
    """What the agent said, the caller's answer, and what that answer recalled."""

    agent: str
    caller: str
    recall: RecallResponse


@dataclass
class TrialCall:
    agent: str
    number: str
    person: str
    verified: bool
    id: str = field(default_factory=lambda: f"console-{uuid.uuid4()}")
    started_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    greeting: RecallResponse = field(default_factory=RecallResponse)
    steps: list[Step] = field(default_factory=list)
    result: RememberResponse | None = None
    # The policy's layers as they stood at the hang-up, topmost first.
    layers: dict[str, PolicyLayer] = field(default_factory=dict)

    @property
    def caller(self) -> Caller:
        return Caller(number=self.number, person=self.person)

    @property
    def turns(self) -> list[Turn]:
        return [
            Turn(speaker=speaker, text=text)
            for step in self.steps
            for speaker, text in ((SPEAKER_AGENT, step.agent), (SPEAKER_CALLER, step.caller))
            if text
        ]
