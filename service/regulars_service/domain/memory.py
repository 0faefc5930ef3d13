"""One caller's memory with one agent, and changes to it."""

from dataclasses import dataclass
from typing import NamedTuple

from regulars_service.domain.caller import Caller
from regulars_service.domain.entry import Entry, Op, Operation


class Memory(NamedTuple):
    workspace_id: str
    agent: str
    sandbox: str
    caller: Caller
    # The keyed hash of the caller's key, which a new contact is stored with.
    key_hash: bytes = b""


@dataclass(frozen=True)
class Change:
    """One change to a memory.

    An add has only `new`, an invalidation only `old` (already ended), and an update has both.
    """

    new: Entry | None = None
    old: Entry | None = None

    @property
    def operation(self) -> Operation:
        if self.new:
            return Operation(Op.UPDATE if self.old else Op.ADD, self.new)
        assert self.old
        return Operation(Op.INVALIDATE, self.old)


@dataclass(frozen=True)
class Erasure:
    """A notice of erased entries, which any copy of the memory must delete."""

    agent: str
    entry_ids: list[str]
    receipt_id: str
