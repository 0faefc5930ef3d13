"""Joins a call's memory to one of Pipecat's speech-to-speech services."""

import time
from typing import Any

from pipecat.adapters.llm.schemas.function_schema import FunctionSchema
from pipecat.frames.frames import Frame, TranscriptionFrame
from pipecat.processors.aggregators.llm_response_universal import LLMUserAggregator
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.llm_service import FunctionCallParams, LLMService
from pipecat.services.openai.base_llm import BaseOpenAILLMService
from pipecat.services.openai.realtime import events
from pipecat.services.openai.realtime.llm import OpenAIRealtimeLLMService

from regulars._speech_to_speech import RECALL_TOOL, RECALL_TOOL_USE, SessionMemory


def realtime_service(after: FrameProcessor) -> LLMService[Any] | None:
    """Returns the next model in the pipeline, if the provider keeps its context."""
    model = after.next
    while model and not isinstance(model, LLMService):
        model = model.next
    # Nemotron Omni calls itself realtime, but is sent the whole context for every reply.
    if not isinstance(model, LLMService) or isinstance(model, BaseOpenAILLMService):
        return None
    return model if model.service_metadata_frame().is_realtime_service else None


def join(memory: SessionMemory, model: LLMService[Any], user: LLMUserAggregator) -> None:
    """Gives the memory block to the model, and the caller's words to the call.

    The block is added to the instructions as they are sent, so the app's settings never hold it.
    """
    listener = _Listener(memory, model, user)
    if not isinstance(model, OpenAIRealtimeLLMService):
        _open_with_block(memory, model)
        _offer_tool(memory, model)
        return
    model.add_event_handler("on_conversation_item_created", listener.on_item)
    settings: Any = model._settings
    if settings.session_properties.prompt:
        # Instructions would override those of a prompt that is stored with OpenAI.
        _offer_tool(memory, model)
    else:
        _keep_block_current(memory, model)


def _keep_block_current(memory: SessionMemory, model: OpenAIRealtimeLLMService) -> None:
    send = model.send_client_event

    async def replace(instructions: str) -> None:
        session = events.SessionProperties(instructions=instructions)
        await send(events.SessionUpdateEvent(session=session))

    async def send_with_block(event: events.ClientEvent) -> None:
        if isinstance(event, events.SessionUpdateEvent):
            instructions = memory.with_block(event.session.instructions) or None
            event.session = event.session.model_copy(update={"instructions": instructions})
            # Not sooner: until the service has set its session up, its own prompt is unknown.
            memory.replace = replace
        await send(event)

    model.send_client_event = send_with_block  # type: ignore[method-assign]


def _open_with_block(memory: SessionMemory, model: LLMService[Any]) -> None:
    """Adds the block to the system instruction with which the model's session opens.

    As a message, the block could be the last one, which Nova Sonic would answer.
    """
    adapter = model.get_llm_adapter()
    get_params = adapter.get_llm_invocation_params

    async def get_params_with_block(*args: Any, **kwargs: Any) -> Any:
        params = await get_params(*args, **kwargs)
        if instructions := memory.with_block(params.get("system_instruction")):
            params["system_instruction"] = instructions
        return params

    adapter.get_llm_invocation_params = get_params_with_block


def _offer_tool(memory: SessionMemory, model: LLMService[Any]) -> None:
    async def recall(params: FunctionCallParams) -> None:
        await params.result_callback({"notes": await memory.answer_tool()})

    # A built-in tool is sent beside the app's, wherever those are set.
    schema = FunctionSchema(RECALL_TOOL, RECALL_TOOL_USE, {}, [])
    model.get_llm_adapter().builtin_tools[RECALL_TOOL] = schema
    model.register_function(RECALL_TOOL, recall)


class _Listener:
    """Takes transcripts as they come, since the aggregator holds them until the reply begins."""

    def __init__(
        self, memory: SessionMemory, model: LLMService[Any], user: LLMUserAggregator
    ) -> None:
        self._memory = memory
        self._stopped_at: float | None = None
        self._from_model: set[int] = set()
        model.add_event_handler("on_before_push_frame", self._on_model_frame)
        user.add_event_handler("on_after_process_frame", self._on_user_frame)
        user.add_event_handler("on_user_turn_started", self._on_started)
        user.add_event_handler("on_user_turn_stopped", self._on_stopped)

    def on_item(self, _: FrameProcessor, item_id: str, item: events.ConversationItem) -> None:
        if item.role == "user" and any(part.type == "input_audio" for part in item.content or []):
            self._memory.turns.expect(item_id)

    def _on_model_frame(self, _: FrameProcessor, frame: Frame) -> None:
        if isinstance(frame, TranscriptionFrame):
            self._from_model.add(frame.id)
            self._memory.heard(frame.text, self._stopped_at, getattr(frame.result, "item_id", None))

    def _on_user_frame(self, user: LLMUserAggregator, frame: Frame) -> None:
        """Takes a separate recogniser's transcripts.

        What it hears while the caller is muted is not aggregated, and so is left out.
        """
        if (
            isinstance(frame, TranscriptionFrame)
            and frame.id not in self._from_model
            and frame.text.strip() in user.aggregation_string()
        ):
            self._memory.heard(frame.text, self._stopped_at)

    def _on_started(self, *_: object) -> None:
        self._stopped_at = None
        self._memory.refresh()

    def _on_stopped(self, *_: object) -> None:
        self._stopped_at = time.time()
