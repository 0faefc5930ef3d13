"""The owner's view of one person across agents."""

from dataclasses import dataclass
from datetime import datetime

from regulars_service.domain.caller import Caller


@dataclass(frozen=True)
class Profile:
    # What entries know as `contact_id`.
    id: str
    caller: Caller
    agents: list[str]
    numbers: list[str]
    credential_agents: list[str]
    name: str
    facts: int
    updated_at: datetime | None


@dataclass(frozen=True)
class Contact:
    id: str
    profiles: list[Profile]

    @property
    def profile_ids(self) -> list[str]:
        return [profile.id for profile in self.profiles]
