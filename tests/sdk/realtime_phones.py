"""Each framework's own OpenAI Realtime client, in a real pipeline or session."""

from contextlib import AsyncExitStack
from dataclasses import replace

import aiohttp
from livekit.agents import AgentSession

# livekit-plugins-openai re-exports this class.
from livekit.agents.llm._realtime.openai import RealtimeModel
from pipecat.frames.frames import InterruptionFrame, LLMUpdateSettingsFrame
from pipecat.services.openai.realtime.llm import OpenAIRealtimeLLMService

from tests.sdk.faulty import until
from tests.sdk.livekit_phone import LiveKitPhone
from tests.sdk.pipecat_phone import PipecatPhone
from tests.sdk.realtime_provider import RealtimeProvider
from tests.sdk.script import RAMBLE, TOOL


class _Realtime:
    """The provider hears the caller, and the test decides when each transcript arrives."""

    async def __aenter__(self):
        async with AsyncExitStack() as self._stack:
            self.provider = await self._stack.enter_async_context(RealtimeProvider(self.script))
            await self._connect(self.provider.url)
            await super().__aenter__()
            self._stack.push_async_exit(super().__aexit__)
            await until(lambda: self.provider.session)
            self._stack = self._stack.pop_all()
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    async def speak(self):
        """A turn that is answered and not transcribed. Returns the provider's item for it."""
        rambles, before = RAMBLE in self.script.replies, len(self.replies)
        item = await self.provider.start_hearing()
        await until(self._caller_has_the_floor)
        await self.provider.stop_hearing(item)
        await self.provider.respond()
        await until(self._rambling if rambles else lambda: len(self.replies) > before)
        return item

    async def transcribe(self, item, text):
        await self.provider.transcribe(item, text)
        await until(lambda: text in self.transcripts)

    async def say(self, text):
        await self.transcribe(await self.speak(), text)


class PipecatRealtimePhone(_Realtime, PipecatPhone):
    def __init__(self, call, service=OpenAIRealtimeLLMService, **settings):
        super().__init__(call)
        self._service, self._settings = service, settings
        if settings:
            self.context.set_messages([])

    async def instruct(self, text):
        delta = self.llm.Settings(system_instruction=text)
        await self.worker.queue_frame(LLMUpdateSettingsFrame(delta=delta))

    async def _connect(self, url):
        settings = self._service.Settings(**self._settings)
        self.llm = self._service(api_key="none", base_url=url, settings=settings)
        self.llm.register_function(TOOL, self._sign_in)
        self._floor = False
        assistant = self.aggregators.assistant()
        assistant.add_event_handler("on_after_process_frame", self._note_interruption)

    def _note_interruption(self, _, frame):
        # A reply that came before the interruption had passed would be dropped by it.
        self._floor = self._floor or isinstance(frame, InterruptionFrame)

    def _caller_has_the_floor(self):
        floor, self._floor = self._floor, False
        return floor

    def _rambling(self):
        return RAMBLE in self.replies


class LiveKitRealtimePhone(_Realtime, LiveKitPhone):
    def __init__(self, call, agent=None, tools=None, **capabilities):
        super().__init__(call, agent)
        self._capabilities, self._tools = capabilities, [] if tools is None else tools

    async def instruct(self, text):
        await self.agent.update_instructions(text)

    async def _connect(self, url):
        http = await self._stack.enter_async_context(aiohttp.ClientSession())
        model = RealtimeModel(api_key="none", base_url=url, http_session=http)
        model._capabilities = replace(model.capabilities, **self._capabilities)
        model.script = self.script
        self._use(
            AgentSession(
                llm=model,
                stt=self.stt,
                vad=None,
                tools=self._tools,
                turn_handling={"turn_detection": "realtime_llm", "interruption": {"mode": "vad"}},
                session_close_transcript_timeout=0,
            )
        )

    def _caller_has_the_floor(self):
        return self.session.user_state == "speaking" and not self.session.current_speech

    def _rambling(self):
        return self.session.agent_state == "speaking"
