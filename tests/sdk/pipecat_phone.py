"""A real Pipecat pipeline, with transcripts for input and a scripted model."""

import asyncio

from pipecat.adapters.llm.schemas.function_schema import FunctionSchema
from pipecat.adapters.llm.schemas.tools_schema import ToolsSchema
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.services.llm_service import LLMService
from pipecat.turns.user_turn_strategies import EagerUserTurnStrategies, ExternalUserTurnStrategies
from pipecat.workers.runner import WorkerRunner

from regulars.pipecat import Memory
from tests.sdk.faulty import until
from tests.sdk.script import RAMBLE, SYSTEM_PROMPT, TOOL, Script


class ScriptedLLM(LLMService):
    def __init__(self, script):
        super().__init__()
        self.script = script

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if not isinstance(frame, frames.LLMContextFrame):
            await self.push_frame(frame, direction)
            return
        prompt = [(m["role"], m.get("content") or "") for m in frame.context.messages]
        reply = self.script.answer(prompt)
        await self.push_frame(frames.LLMFullResponseStartFrame())
        if reply == TOOL:
            await self.run_function_calls(
                [frames.FunctionCallFromLLM(TOOL, "1", {}, frame.context)]
            )
        else:
            await self.push_frame(frames.LLMTextFrame(reply))
        if reply == RAMBLE:
            await asyncio.Future()
        await self.push_frame(frames.LLMFullResponseEndFrame())

    async def run_inference(self, context, **_):
        return "The caller is said to be a pirate."


class PipecatPhone:
    def __init__(self, call=None, *, eager=False):
        self.call = call
        self.script = Script()
        self.replies = []
        self.transcripts = []
        self.context = LLMContext(
            [{"role": "system", "content": SYSTEM_PROMPT}],
            ToolsSchema([FunctionSchema(TOOL, "Signs the caller in.", {}, [])]),
        )
        strategies = (
            EagerUserTurnStrategies(speculation_timeout=60)
            if eager
            else ExternalUserTurnStrategies()
        )
        turns = LLMUserAggregatorParams(user_turn_strategies=strategies)
        self.aggregators = LLMContextAggregatorPair(self.context, user_params=turns)
        self.llm = ScriptedLLM(self.script)
        self.llm.register_function(TOOL, self._sign_in)
        self.pipeline = None
        self._speaking = False
        self._reply = ""

    async def __aenter__(self):
        user, assistant = self.aggregators
        pipeline = self.pipeline or Pipeline(
            [user, Memory(self.call, self.aggregators), self.llm, assistant]
        )
        self.worker = PipelineWorker(pipeline, cancel_on_idle_timeout=False, enable_rtvi=False)
        started = asyncio.Event()
        self.worker.add_event_handler("on_pipeline_started", lambda *_: started.set())
        assistant.add_event_handler("on_after_process_frame", self._on_frame)
        user.add_event_handler("on_after_process_frame", self._on_transcript)
        runner = WorkerRunner(handle_sigint=False)
        await runner.add_workers(self.worker)
        self._running = asyncio.create_task(runner.run())
        await started.wait()
        return self

    async def __aexit__(self, *_):
        # What an app does when the caller disconnects.
        await self.worker.cancel()
        await self._running

    async def greet(self):
        kick_off = {"role": "user", "content": "Greet the caller."}
        await self.reply_to(frames.LLMMessagesAppendFrame([kick_off], run_llm=True))

    async def interim(self, text):
        await self._start_speaking()
        await self.worker.queue_frame(frames.InterimTranscriptionFrame(text, "caller", ""))

    async def seem_to_finish(self, text):
        """Words that an eager pipeline answers before the turn has ended."""
        await self._start_speaking()
        before = len(self.script.prompts)
        await self.worker.queue_frame(frames.EagerTranscriptionFrame(text, "caller", ""))
        await until(lambda: len(self.script.prompts) > before)

    async def final(self, text):
        """Words of a turn that is still open."""
        await self._start_speaking()
        await self.worker.queue_frame(frames.TranscriptionFrame(text, "caller", ""))
        await until(lambda: text in self.aggregators.user().aggregation_string())

    async def say(self, text):
        await self.final(text)
        self._speaking = False
        await self.reply_to(frames.ProposedUserStoppedSpeakingFrame())

    async def reply_to(self, frame):
        before = len(self.replies)
        await self.worker.queue_frame(frame)
        await until(lambda: len(self.replies) > before)

    async def _start_speaking(self):
        if not self._speaking:
            self._speaking = True
            await self.worker.queue_frame(frames.ProposedUserStartedSpeakingFrame())
            await self.worker.flush_pipeline()

    def _on_transcript(self, _, frame):
        if isinstance(frame, frames.TranscriptionFrame):
            self.transcripts.append(frame.text)

    def _on_frame(self, _, frame):
        if isinstance(frame, frames.LLMTextFrame):
            self._reply = frame.text
        ended = isinstance(frame, frames.LLMFullResponseEndFrame)
        if self._reply and (ended or self._reply == RAMBLE):
            self.replies.append(self._reply)
            self._reply = ""

    async def _sign_in(self, params):
        await params.result_callback({"signed_in": await self.script.tool(self.call)})
