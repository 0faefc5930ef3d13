"""Memory for a Pipecat pipeline."""

from itertools import takewhile
from typing import Any

from pipecat.adapters.llm.schemas.tools_schema import ToolsSchema
from pipecat.frames.frames import (
    EagerTranscriptionFrame,
    Frame,
    InterimTranscriptionFrame,
    LLMContextFrame,
    TranscriptionFrame,
)
from pipecat.processors.aggregators.llm_context import LLMContext, LLMContextMessage
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor, FrameProcessorSetup
from pipecat.processors.frameworks.rtvi.frames import RTVISendTextFrame

from regulars._call import AsyncCall
from regulars._pipecat_realtime import join, realtime_service
from regulars._recollection import BLOCK_START
from regulars._speech_to_speech import SessionMemory
from regulars._text import last_speech, open_speech

__all__ = ["Memory"]


class Memory(FrameProcessor):
    """A processor that gives the LLM the caller's memory, and hangs up when the pipeline ends.

    It goes between the user aggregator and the LLM.
    """

    def __init__(self, call: AsyncCall, aggregators: LLMContextAggregatorPair) -> None:
        super().__init__()
        self.call = call
        self._user = user = aggregators.user()
        assistant = aggregators.assistant()
        self._context: LLMContext = user.context
        # Who the caller was at the last recall, and whether verified. None before the first.
        self._recalled_as: tuple[str, bool] | None = None
        self._block = ""
        # For a speech-to-speech model, whose session has the block instead of the context.
        self._session: SessionMemory | None = None
        # A context may come from an earlier call, and that caller's notes must not.
        _set_block(self._context, "")

        # Turns come from events, since the context also holds prompts and summaries as "user".
        user.add_event_handler("on_user_turn_message_added", self._on_heard)
        assistant.add_event_handler("on_assistant_turn_stopped", self._on_said)
        # The aggregator swallows transcripts, so they never reach this processor.
        user.add_event_handler("on_after_process_frame", self._on_transcript)
        assistant.add_event_handler("on_before_push_frame", self._on_assistant_frame)

    async def setup(self, setup: FrameProcessorSetup) -> None:  # type: ignore[override]
        # Before any await, since the model's own setup, which connects, is about to run.
        if model := realtime_service(self):
            self._session = SessionMemory(self.call)
            join(self._session, model, self._user)
        await super().setup(setup)
        if self._session:
            # No audio passes until this ends, so the model can't speak without the block.
            await self._session.refresh()

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, LLMContextFrame) and direction is FrameDirection.DOWNSTREAM:
            # A speculative reply may be to "this is Mark", which goes on "'s wife".
            await self._recall_into(frame.context, interim=frame.speculation)
        elif isinstance(frame, RTVISendTextFrame):
            (self._session or self.call).heard(frame.text)
        await self.push_frame(frame, direction)

    async def cleanup(self) -> None:
        await super().cleanup()  # type: ignore[no-untyped-call]
        _set_block(self._context, "")
        self._note_tools(self._context)
        if self._session:
            self._session.leave_session()
        await self.call.hang_up()

    @property
    def _standing(self) -> tuple[str, bool]:
        return self.call.caller.person, self.call.verified

    async def _recall_into(self, context: LLMContext, *, interim: bool = False) -> None:
        self._note_tools(context)
        if self._session:
            await self._session.before_reply()
            return
        speech = _speech(context)
        words, answered = last_speech(speech)[1], not open_speech(speech)
        recollection = await self.call._recall(words, interim=interim, answered=answered)
        self._recalled_as, self._block = self._standing, recollection.block
        _set_block(context, self._block)

    def _note_tools(self, context: LLMContext) -> None:
        if isinstance(context.tools, ToolsSchema):
            self.call.tools.update(tool.name for tool in context.tools.standard_tools)

    def _on_heard(self, _: FrameProcessor, message: Any) -> None:
        if not self._session:
            self.call.heard(message.content)

    def _on_said(self, _: FrameProcessor, message: Any) -> None:
        (self._session.turns if self._session else self.call).said(message.content)

    def _on_transcript(self, _: FrameProcessor, frame: Frame) -> None:
        if self._session:
            return
        if isinstance(frame, InterimTranscriptionFrame | EagerTranscriptionFrame):
            self._prefetch(frame.text)
        elif isinstance(frame, TranscriptionFrame):
            self._prefetch("")

    def _prefetch(self, interim: str) -> None:
        if turn := f"{self._user.aggregation_string()} {interim}".strip():
            self.call.prefetch(f"{open_speech(_speech(self._context))} {turn}")

    async def _on_assistant_frame(self, _: FrameProcessor, frame: Frame) -> None:
        # After a tool, the assistant aggregator reruns the LLM without passing through here. The
        # tool may have named or verified the caller, or replaced the context's messages.
        if not isinstance(frame, LLMContextFrame):
            return
        if self._recalled_as == self._standing:
            _set_block(frame.context, self._block)
        else:
            await self._recall_into(frame.context)


def _speech(context: LLMContext) -> list[str | None]:
    return [_user_text(message) for message in context.messages if not _is_block(message)]


def _user_text(message: LLMContextMessage) -> str | None:
    if isinstance(message, dict) and message.get("role") == "user":
        content = message.get("content")
        return content if isinstance(content, str) else None
    return None


def _is_block(message: LLMContextMessage) -> bool:
    return (_user_text(message) or "").startswith(BLOCK_START)


def _is_instruction(message: LLMContextMessage) -> bool:
    return isinstance(message, dict) and message.get("role") in ("system", "developer")


def _set_block(context: LLMContext, block: str) -> None:
    """Keeps one block, just after the opening instructions.

    It stays put because the summariser cuts the context by position. Its role is "user" because
    many servers reject "developer", or make it a second system message, which Qwen rejects.
    """
    messages = [message for message in context.messages if not _is_block(message)]
    if block:
        instructions = list(takewhile(_is_instruction, messages))
        messages.insert(len(instructions), {"role": "user", "content": block})
    context.set_messages(messages)
