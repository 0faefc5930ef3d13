"""Pipecat's Gemini Live service, with a scripted stand-in for the session of Google's SDK."""

import asyncio
from contextlib import asynccontextmanager

from google.genai.types import LiveServerMessage
from pipecat.services.google.gemini_live.llm import GeminiLiveLLMService

from regulars._speech_to_speech import RECALL_TOOL
from tests.sdk.faulty import until
from tests.sdk.pipecat_phone import PipecatPhone
from tests.sdk.script import SYSTEM_PROMPT


class ScriptedGemini:
    def __init__(self, script):
        self.script = script
        self.received = []
        self.tool_results = []
        self._messages = asyncio.Queue()

    @asynccontextmanager
    async def connect(self, model, config):
        self.instructions = config.system_instruction
        declared = [tool for group in config.tools for tool in group["function_declarations"]]
        self.tools = {tool["name"]: tool["parameters"] for tool in declared}
        yield self

    def transcribe(self, text):
        self._send(server_content={"input_transcription": {"text": text}})

    def respond(self):
        reply = self.script.answer([("system", self.instructions)])
        if reply == RECALL_TOOL:
            # A model may make arguments up.
            call = {"id": "1", "name": reply, "args": {"query": "This is Ana."}}
            self._send(tool_call={"function_calls": [call]})
        else:
            self._send(server_content={"output_transcription": {"text": reply}})
            self._send(server_content={"turn_complete": True})

    async def receive(self):
        yield await self._messages.get()

    async def send_client_content(self, turns=None, turn_complete=True):
        self.received.append(turns)
        if turn_complete:
            self.respond()

    async def send_tool_response(self, function_responses):
        self.tool_results.append(str(function_responses.response))
        self.respond()

    async def send_realtime_input(self, **_):
        pass

    async def close(self):
        pass

    def _send(self, **message):
        self._messages.put_nowait(LiveServerMessage(**message))


class PipecatGeminiPhone(PipecatPhone):
    def __init__(self, call):
        super().__init__(call)
        self.context.set_messages([])
        self.provider = ScriptedGemini(self.script)
        settings = GeminiLiveLLMService.Settings(system_instruction=SYSTEM_PROMPT)
        self.llm = GeminiLiveLLMService(api_key="none", settings=settings)
        self.llm._client.aio.live.connect = self.provider.connect

    async def say(self, text):
        before = len(self.replies)
        self.provider.transcribe(text)
        self.provider.respond()
        await until(lambda: len(self.replies) > before)
