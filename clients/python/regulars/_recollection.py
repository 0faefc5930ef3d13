"""What a recall found."""

from regulars._errors import RegularsError
from regulars.v1.memory_pb2 import RecallResponse

BLOCK_START = "<caller_memory>"
_BLOCK_END = "</caller_memory>"
_UNAVAILABLE = (
    "Memory could not be reached for this turn, so the notes may be incomplete. "
    "Ask the caller for anything that matters; do not assume that there is nothing."
)


class Recollection:
    """One turn's memory.

    When `available` is False, `error` says why, and the rest is what the call's last good recall
    found: an allergy does not drop out of the prompt because one request was late.
    """

    def __init__(self, response: RecallResponse, error: RegularsError | None = None) -> None:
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
        self.block = response.block
        if error:
            notes = response.block.removesuffix(_BLOCK_END) or f"{BLOCK_START}\n"
            self.block = f"{notes}{_UNAVAILABLE}\n{_BLOCK_END}"

    def __repr__(self) -> str:
        return f"<Recollection facts={len(self.facts)} available={self.available}>"
