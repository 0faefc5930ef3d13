from typing import NamedTuple


class Caller(NamedTuple):
    """Somebody, in canonical form. Nobody is None."""

    id: str = ""
    # E.164, or a channel's opaque handle such as "client:ana".
    number: str = ""
    person: str = ""

    @property
    def key(self) -> str:
        """What memory is filed under. The prefixes keep an app id from colliding with a number."""
        return self.keys[0]

    @property
    def keys(self) -> list[str]:
        """The id's key and the number's, whichever were given."""
        named = (("id:", self.id), ("line:", self.number))
        return [prefix + name for prefix, name in named if name]

    @property
    def as_filed(self) -> "Caller":
        """Equal for callers who share a memory: an id's number is only where they rang from."""
        return self.from_key(self.key, self.person)

    @classmethod
    def from_key(cls, key: str, person: str) -> "Caller":
        prefix, _, name = key.partition(":")
        return cls(name, "", person) if prefix == "id" else cls("", name, person)
