"""The owner's view of one person across agents."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from regulars_service.domain.caller import Caller
from regulars_service.domain.entry import Entry


@dataclass(frozen=True)
class Profile:
    # The `contact_id` of this profile's entries.
    id: str
    caller: Caller
    agents: list[str]
    numbers: list[str]
    credential_agents: list[str]
    name: str
    last_name: str
    facts: int
    updated_at: datetime | None


@dataclass(frozen=True)
class Contact:
    id: str
    profiles: list[Profile]
    # The facts that a search found it by.
    matches: Sequence[Entry] = ()

    @property
    def profile_ids(self) -> list[str]:
        return [profile.id for profile in self.profiles]
