"""What a recall found."""

from regulars._errors import RegularsError
from regulars.v1.memory_pb2 import RecallResponse

BLOCK_START = "<caller_memory>"
_BLOCK_END = "</caller_memory>"
_UNAVAILABLE = (
    "Memory could not be reached for this turn, so the notes may be incomplete. "
    "Ask the caller for anything that matters; do not assume that there is nothing."
)
_UNAVAILABLE_BRIEFLY = "Memory could not be reached. Notes may be missing."


class Recollection:
    """One turn's memory.

    When `available` is False, `error` says why, and the rest is what the call's last good recall
    found: an allergy does not drop out of the prompt because one request was late.
    """

    def __init__(
        self, response: RecallResponse, error: RegularsError | None = None, most: int = 12_000
    ) -> None:
        self.facts = [fact.entry for fact in response.facts]
        self.last_summary = response.last_summary if response.HasField("last_summary") else None
        self.open_tasks = list(response.open_tasks)
        self.unknown_fields = list(response.unknown_fields)
        self.people = list(response.people)
        self.speaker = response.speaker
        self.pinned_left_out = response.pinned_left_out
        self.degraded = response.degraded
        self.available = error is None
        self.error = error
        # For the prompt. Empty when memory answered and has nothing to say.
        self.block = _with_warning(response.block, most) if error else response.block

    def __repr__(self) -> str:
        return f"<Recollection facts={len(self.facts)} available={self.available}>"


def _with_warning(block: str, most: int) -> str:
    """Returns the block with a warning that memory could not be reached.

    To fit in `most` characters, notes are dropped from the end. Those that say whose notes they
    are, and pinned ones, therefore go last.
    """
    lines = block.split("\n")[:-1] or [BLOCK_START]
    block = "\n".join([*lines, _UNAVAILABLE, _BLOCK_END])
    while len(block) > most and lines:
        block = "\n".join([*lines, _UNAVAILABLE_BRIEFLY, _BLOCK_END])
        lines.pop()
    return block
