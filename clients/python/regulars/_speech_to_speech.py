"""What the LiveKit and Pipecat adapters share for speech-to-speech models.

Such a model hears the caller itself and keeps its own context.
"""

import asyncio
import logging
import math
import time
from bisect import insort
from collections.abc import Awaitable, Callable
from operator import attrgetter
from typing import NamedTuple

from regulars._call import AsyncCall
from regulars._text import last_speech

# It has no arguments, since a name in a query would change whose notes are recalled.
RECALL_TOOL = "recall_caller_memory"
RECALL_TOOL_USE = (
    "Gets the current notes about the caller, for what they have just said. They replace any "
    "earlier notes. Call it when the caller says who they are, when they have been verified, and "
    "before you answer anything that depends on their history."
)
_NO_NOTES = "There are no notes about this caller. Disregard any earlier ones."
# A transcript that this many later ones have overtaken is taken to have failed.
_OVERTAKEN = 2


class _Turn(NamedTuple):
    at: float
    text: str
    by_caller: bool


class SpokenOrder:
    """Gives a call its turns in the order spoken, since a call can only append them.

    The agent's words wait for the caller's next, as the words that they answer may yet arrive.
    """

    def __init__(self, call: AsyncCall) -> None:
        self._call = call
        self._turns: list[_Turn] = []
        self._given = 0
        self._awaited: dict[str | None, float] = {}

    @property
    def last_speech(self) -> str:
        return last_speech([turn.text if turn.by_caller else None for turn in self._turns])[1]

    def expect(self, item: str) -> None:
        """Keeps a place for speech that the provider has yet to transcribe."""
        self._awaited[item] = time.time()

    def said(self, text: str, at: float | None = None) -> None:
        self._place(_Turn(at or time.time(), text, by_caller=False))

    def heard(self, text: str, at: float | None = None, item: str | None = None) -> None:
        self._place(_Turn(self._awaited.pop(item, at or time.time()), text, by_caller=True))
        held = [turn.at for turn in self._turns[self._given :] if turn.by_caller]
        self._awaited = {
            awaited: since
            for awaited, since in self._awaited.items()
            # With no item the words are from a separate recogniser, which fills no kept place.
            if item and sum(at > since for at in held) < _OVERTAKEN
        }
        gap = min(self._awaited.values(), default=math.inf)
        self.give(max((at for at in held if at < gap), default=-math.inf))

    def give(self, up_to: float = math.inf) -> None:
        for turn in self._turns[self._given :]:
            if turn.at <= up_to:
                self._given += 1
                (self._call.heard if turn.by_caller else self._call.said)(turn.text)

    def _place(self, turn: _Turn) -> None:
        if turn.text.strip():
            insort(self._turns, turn, lo=self._given, key=attrgetter("at"))


class SessionMemory:
    """Keeps the block up to date beside the conversation, which does not wait for it."""

    def __init__(self, call: AsyncCall) -> None:
        self.turns = SpokenOrder(call)
        # Replaces the instructions of the provider's session. None where that can't be done.
        self.replace: Callable[[str], Awaitable[None]] | None = None
        self._call = call
        self._one_at_a_time = asyncio.Lock()
        self._heard = 0
        # How many transcripts, and changes of person or verification, the block takes in.
        self._recalled_for: tuple[int, int] | None = None
        self._block = self._block_sent = ""
        self._own_instructions = ""

    def with_block(self, instructions: str | None) -> str:
        """Returns the app's own instructions, followed by the block. None reuses the last ones."""
        if instructions is not None:
            self._own_instructions = instructions
        self._block_sent = self._block
        return "\n\n".join(filter(None, [self._own_instructions, self._block]))

    def heard(self, text: str, at: float | None = None, item: str | None = None) -> None:
        self.turns.heard(text, at, item)
        self._heard += 1
        self.refresh()

    def refresh(self) -> asyncio.Future[None]:
        """Recalls if the caller has spoken, or been named or verified. It need not be awaited."""
        return asyncio.shield(self._call._resources.runtime.start(self._refresh()))

    async def before_reply(self) -> None:
        """Holds a reply up only if the block is for another person, or predates a verification."""
        if not self._recalled_for or self._recalled_for[1] != self._call._changes:
            await self.refresh()

    async def answer_tool(self) -> str:
        self._recalled_for = None
        await self.refresh()
        return self._block or _NO_NOTES

    def leave_session(self) -> None:
        self.turns.give()
        # Recalling for its last words again could undo a name that is given later.
        self.turns = SpokenOrder(self._call)
        self.replace = self._recalled_for = None

    async def _refresh(self) -> None:
        call = self._call
        async with self._one_at_a_time:
            heard = self._heard
            if self._recalled_for != (heard, call._changes):
                self._block = (await call._recall(self.turns.last_speech, answered=True)).block
                self._recalled_for = heard, call._changes
            if self.replace and self._block != self._block_sent:
                await self._send(self.replace)

    async def _send(self, replace: Callable[[str], Awaitable[None]]) -> None:
        before = self._block_sent
        try:
            await replace(self.with_block(None))
        except Exception as error:
            self._block_sent = before
            # Its message is left out, since it may quote a fact.
            self._call._log(logging.WARNING, f"the model kept old notes: {type(error).__name__}")
