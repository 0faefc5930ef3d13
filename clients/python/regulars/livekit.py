"""Memory for a LiveKit Agents session."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from livekit import rtc
from livekit.agents import (
    Agent,
    AgentSession,
    ConversationItemAddedEvent,
    JobContext,
    ModelSettings,
    UserInputTranscribedEvent,
    get_job_context,
    llm,
)

from regulars._call import AsyncCall
from regulars._livekit_realtime import Realtime
from regulars._text import last_speech, open_speech

__all__ = ["attach", "on_session_end", "phone_number"]

_calls: WeakKeyDictionary[AgentSession[Any], AsyncCall] = WeakKeyDictionary()
# The calls whose latest transcript may still change.
_mid_word: WeakSet[AsyncCall] = WeakSet()
_HangUp = Callable[[], Awaitable[object]]
_job_hang_ups: WeakKeyDictionary[JobContext, list[_HangUp]] = WeakKeyDictionary()


def phone_number(participant: rtc.Participant) -> str:
    """Returns a SIP caller's number, or "" for anyone else. An identity is never taken for one."""
    if participant.kind != rtc.ParticipantKind.PARTICIPANT_KIND_SIP:
        return ""
    return participant.attributes.get("sip.phoneNumber", "")


def attach(session: AgentSession[Any], call: AsyncCall) -> None:
    """Gives memory to every agent of a session that has not started, and hangs up at its close."""
    if session in _calls:
        raise RuntimeError("this session already has a call")
    if session.history.items:
        raise RuntimeError("attach a call before session.start(), to a new session")
    _calls[session] = call
    finals: list[str] = []
    realtime = Realtime(session, call)

    def on_transcript(event: UserInputTranscribedEvent) -> None:
        if realtime.active:
            realtime.on_transcript(event)
            return
        unanswered = open_speech(_speech(session.current_agent.chat_ctx))
        call.prefetch(" ".join([unanswered, *finals, event.transcript]))
        if event.is_final:
            finals.append(event.transcript)
            _mid_word.discard(call)
        else:
            _mid_word.add(call)

    def on_item(event: ConversationItemAddedEvent) -> None:
        item = event.item
        if isinstance(item, llm.AgentHandoff):
            # Sent for the first agent too, before it can speak.
            _RecallingNode.install(session.current_agent)
            realtime.on_handoff()
        elif isinstance(item, llm.ChatMessage) and realtime.active:
            realtime.on_message(item)
        elif isinstance(item, llm.ChatMessage) and item.role == "user":
            call.heard(item.text_content or "")
            finals.clear()
            _mid_word.discard(call)
        elif isinstance(item, llm.ChatMessage) and item.role == "assistant":
            call.said(item.text_content or "")

    def hang_up() -> Awaitable[object]:
        realtime.leave()
        return call.hang_up()

    def on_close() -> None:
        _calls.pop(session, None)
        hang_up()

    session.on("user_input_transcribed", on_transcript)
    session.on("conversation_item_added", on_item)
    session.on("close", on_close)
    if job := get_job_context(required=False):
        _job_hang_ups.setdefault(job, []).append(hang_up)
        job.add_shutdown_callback(lambda: on_session_end(job))


async def on_session_end(job: JobContext) -> None:
    """Hangs up the job's calls.

    Pass it to `rtc_session`, which waits minutes for it. A shutdown callback gets ten seconds.
    """
    for hanging_up in [hang_up() for hang_up in _job_hang_ups.pop(job, [])]:
        await hanging_up


class _RecallingNode:
    """Wraps an agent's `llm_node`, whether LiveKit's or the app's own.

    The block goes into a copy of the context: changing the real one would discard the
    preemptive reply, and leave the notes in the history. Its role is "user": Qwen's templates
    reject a second system message, and LiveKit marks one as instructions for Anthropic and Google.
    """

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._node = agent.llm_node

    @classmethod
    def install(cls, agent: Agent) -> None:
        if not isinstance(agent.llm_node, cls):
            agent.llm_node = cls(agent)  # type: ignore[method-assign]

    async def __call__(
        self, chat_ctx: llm.ChatContext, tools: list[llm.Tool], model_settings: ModelSettings
    ) -> Any:
        # Looked up each time, since the same agent may go on to serve another caller.
        if call := _calls.get(self._agent.session):
            call.tools.update(llm.ToolContext(tools).function_tools)
            start, words = last_speech(speech := _speech(chat_ctx))
            # A preemptive reply may be to "this is Mark", which goes on "'s wife".
            interim, answered = call in _mid_word, not open_speech(speech)
            if block := (await call._recall(words, interim=interim, answered=answered)).block:
                chat_ctx = chat_ctx.copy()
                # Late in the context, so that the provider's cache of what precedes it holds.
                place = start if words else _after_instructions(chat_ctx)
                chat_ctx.items.insert(place, llm.ChatMessage(role="user", content=[block]))
        reply = self._node(chat_ctx, tools, model_settings)
        return await reply if inspect.iscoroutine(reply) else reply


def _after_instructions(context: llm.ChatContext) -> int:
    for place, item in enumerate(context.items):
        if item.type == "function_call" or (
            item.type == "message" and item.role in ("user", "assistant")
        ):
            return place
    return len(context.items)


def _speech(context: llm.ChatContext) -> list[str | None]:
    return [
        item.text_content if item.type == "message" and item.role == "user" else None
        for item in context.items
    ]
