from typing import NamedTuple


class Caller(NamedTuple):
    """A caller's app id, number and person, in canonical form.

    A caller who can't be identified is None instead.
    """

    id: str = ""
    # E.164, or a channel's opaque handle such as "client:ana".
    number: str = ""
    person: str = ""

    @property
    def key(self) -> str:
        """The key that memory is stored under. Its prefix keeps an app id apart from a number."""
        return self.keys[0]

    @property
    def keys(self) -> list[str]:
        """The id's key and the number's, whichever were given."""
        named = (("id:", self.id), ("line:", self.number))
        return [prefix + name for prefix, name in named if name]

    @property
    def as_filed(self) -> "Caller":
        """The caller with only the fields that memory is stored under.

        It is equal for callers who share a memory. When there is an id, the number is only where
        they rang from, and is dropped.
        """
        return self.from_key(self.key, self.person)

    @classmethod
    def from_key(cls, key: str, person: str) -> "Caller":
        prefix, _, name = key.partition(":")
        return cls(name, "", person) if prefix == "id" else cls("", name, person)
