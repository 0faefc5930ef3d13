"""Joins a call's memory to the agents of a LiveKit session that use a speech-to-speech model."""

from collections.abc import Awaitable, Callable
from typing import Any

from livekit.agents import (
    AgentSession,
    UserInputTranscribedEvent,
    UserStateChangedEvent,
    function_tool,
    llm,
)
from livekit.agents.voice.agent_activity import AgentActivity

from regulars._call import AsyncCall
from regulars._speech_to_speech import RECALL_TOOL, RECALL_TOOL_USE, SessionMemory


class Realtime:
    """Gives the memory block to a session's speech-to-speech model.

    The block is added to the instructions as they are sent, so no agent or history ever holds it.
    """

    def __init__(self, session: AgentSession[Any], call: AsyncCall) -> None:
        self._session = session
        self._call = call
        self._memory = SessionMemory(call)
        self._model: llm.RealtimeModel | None = None
        self._spoke_at: float | None = None
        self._provider: llm.RealtimeSession[Any] | None = None
        self._tool = function_tool(self._recall, name=RECALL_TOOL, description=RECALL_TOOL_USE)
        session.on("user_state_changed", self._on_user_state)

    @property
    def active(self) -> bool:
        """Whether the current agent's model is speech-to-speech."""
        return self._model is not None

    def on_handoff(self) -> None:
        self.leave()
        activity = self._session._activity
        if not (activity and isinstance(activity.llm, llm.RealtimeModel)):
            return
        self._model = activity.llm
        if not _replaces_instructions(activity.llm):
            # A new list, since the app may have given its own to other callers' sessions too.
            self._session._tools = [*self._session.tools, self._tool]
        # LiveKit has no public hook between opening a provider's session and configuring it.
        start = activity._start_session

        async def start_with_memory(**options: Any) -> None:
            # An agent that resumes after a task is handed the call again.
            del activity._start_session
            await self._start(activity, lambda: start(**options))

        activity._start_session = start_with_memory  # type: ignore[method-assign]

    def leave(self) -> None:
        self._model = None
        self._detach()
        self._memory.leave_session()
        if self._tool in self._session.tools:
            self._session._tools = [tool for tool in self._session.tools if tool is not self._tool]

    def on_transcript(self, event: UserInputTranscribedEvent) -> None:
        # A separate recogniser's words never become a message, as the model's own transcripts do.
        if event.is_final and self._separate_recogniser:
            self._memory.heard(event.transcript, self._spoke_at)

    def on_message(self, message: llm.ChatMessage) -> None:
        text, typed = message.text_content or "", message.transcript_confidence is None
        if message.role == "assistant":
            self._memory.turns.said(text, message.created_at)
        elif message.role == "user" and (typed or not self._separate_recogniser):
            self._memory.heard(text, message.created_at, message.id)
        self._note_tools()

    @property
    def _separate_recogniser(self) -> bool:
        return bool(self._model and not self._model.capabilities.user_transcription)

    async def _start(self, activity: AgentActivity, start: Callable[[], Awaitable[None]]) -> None:
        memory = self._memory
        await memory.refresh()
        render = activity._render_realtime_instructions

        def render_with_block(instructions: Any) -> str:
            # Only the first rendering is the session's. Later ones are for single replies.
            del activity._render_realtime_instructions
            return memory.with_block(render(instructions))

        activity._render_realtime_instructions = render_with_block  # type: ignore[method-assign]
        try:
            await start()
        finally:
            vars(activity).pop("_render_realtime_instructions", None)
        if provider := activity.realtime_llm_session:
            self._join(provider)

    def _join(self, provider: llm.RealtimeSession[Any]) -> None:
        memory, self._provider = self._memory, provider
        instruct, update_context = provider.update_instructions, provider.update_chat_ctx

        async def instruct_with_block(instructions: str) -> None:
            await instruct(memory.with_block(instructions))

        async def refresh_after_tools(chat_ctx: llm.ChatContext) -> None:
            await update_context(chat_ctx)
            # The tool may have named or verified the caller, and the reply is asked for next.
            if chat_ctx.items and chat_ctx.items[-1].type == "function_call_output":
                await memory.before_reply()

        provider.on("remote_item_added", self._on_remote_item)
        provider.update_instructions = instruct_with_block  # type: ignore[method-assign]
        if _replaces_instructions(provider.realtime_model):
            provider.update_chat_ctx = refresh_after_tools  # type: ignore[method-assign]
            memory.replace = instruct

    def _detach(self) -> None:
        """Undoes `_join`, since the next agent may be given the same provider session."""
        if provider := self._provider:
            self._provider = None
            provider.off("remote_item_added", self._on_remote_item)
            for method in ("update_instructions", "update_chat_ctx"):
                vars(provider).pop(method, None)

    def _on_remote_item(self, event: llm.RemoteItemAddedEvent) -> None:
        item = event.item
        if item.type == "message" and item.role == "user" and not item.content:
            self._memory.turns.expect(item.id)

    def _on_user_state(self, event: UserStateChangedEvent) -> None:
        if self.active and event.new_state == "speaking":
            self._spoke_at = event.created_at
            self._memory.refresh()

    def _note_tools(self) -> None:
        if activity := self._session._activity:
            tools = llm.ToolContext(activity.tools).function_tools
            self._call.tools.update(tools.keys() - {RECALL_TOOL})

    async def _recall(self) -> str:
        return await self._memory.answer_tool()


def _replaces_instructions(model: llm.RealtimeModel) -> bool:
    """Whether new instructions replace the model's old ones.

    Gemini claims mutable instructions, but appends each version to the conversation. Its tools are
    fixed, like the rest of its set-up, which is how it is told apart.
    """
    return model.capabilities.mutable_instructions and model.capabilities.mutable_tools
