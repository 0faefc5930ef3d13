"""The people who share a line or an app id."""

from datetime import datetime
from typing import NamedTuple


class KnownName(NamedTuple):
    """A name that one agent has for a person. It is empty if the agent has none."""

    agent: str
    name: str
    # The key of the category that holds it, or "" for a name that was only said.
    category_key: str = ""
    verified_only: bool = False


class Member(NamedTuple):
    # What their memory is filed under. It is "" for the line's first person.
    person: str
    # Empty until something is stored.
    contact_id: str = ""
    # The latest first, with a stored name before one that was only said.
    known: tuple[KnownName, ...] = ()
    # The names of the people whom an owner joined to them.
    aliases: tuple[str, ...] = ()
    # When the first of their entries expires, and a name may go with it.
    expires_at: datetime | None = None

    @property
    def names(self) -> list[str]:
        every = (*(each.name for each in self.known), self.person, *self.aliases)
        return list(filter(None, dict.fromkeys(every)))
