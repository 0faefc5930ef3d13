"""A real LiveKit session, with scripted speech recognition and a scripted model."""

import asyncio

from livekit.agents import (
    DEFAULT_API_CONNECT_OPTIONS,
    Agent,
    AgentSession,
    function_tool,
    llm,
    stt,
)

from regulars.livekit import attach
from tests.sdk.faulty import until
from tests.sdk.script import RAMBLE, SYSTEM_PROMPT, TOOL, Script


class ScriptedLLM(llm.LLM):
    def __init__(self, script):
        super().__init__()
        self.script = script

    def chat(self, *, chat_ctx, tools=None, conn_options=DEFAULT_API_CONNECT_OPTIONS, **_):
        self.script.contexts.append(chat_ctx.copy())
        return _Reply(self, chat_ctx=chat_ctx, tools=tools or [], conn_options=conn_options)


class _Reply(llm.LLMStream):
    async def _run(self):
        prompt = [(m.role, m.text_content or "") for m in self.chat_ctx.messages()]
        reply = self._llm.script.answer(prompt)
        if reply == TOOL:
            tool = llm.FunctionToolCall(name=TOOL, arguments="{}", call_id="1")
            delta = llm.ChoiceDelta(role="assistant", tool_calls=[tool])
        else:
            delta = llm.ChoiceDelta(role="assistant", content=reply)
        self._event_ch.send_nowait(llm.ChatChunk(id="reply", delta=delta))
        if reply == RAMBLE:
            await asyncio.Future()


class ScriptedSTT(stt.STT):
    def __init__(self):
        super().__init__(capabilities=stt.STTCapabilities(streaming=True, interim_results=True))
        self.events = asyncio.Queue()

    def send(self, kind, text=None):
        heard = [] if text is None else [stt.SpeechData(language="en", text=text, confidence=1)]
        self.events.put_nowait(stt.SpeechEvent(stt.SpeechEventType[kind], alternatives=heard))

    def stream(self, *, conn_options=DEFAULT_API_CONNECT_OPTIONS, **_):
        return _Transcripts(stt=self, conn_options=conn_options)

    async def _recognize_impl(self, *_, **__):
        raise NotImplementedError


class _Transcripts(stt.RecognizeStream):
    async def _run(self):
        while True:
            self._event_ch.send_nowait(await self._stt.events.get())


class Receptionist(Agent):
    def __init__(self, call=None):
        super().__init__(instructions=SYSTEM_PROMPT)
        self.call = call

    @function_tool(name=TOOL)
    async def sign_in(self):
        """Signs the caller in."""
        return str(await self.session.llm.script.tool(self.call))


class LiveKitPhone:
    def __init__(self, call=None, agent=None, preemptive=False):
        self.call = call
        self.script = Script()
        self.replies = []
        self.agent = agent or Receptionist(call)
        self.stt = ScriptedSTT()
        self.transcripts = []
        self._speaking = False
        # The default detectors would load models or reach LiveKit's cloud.
        session = AgentSession(
            stt=self.stt,
            llm=ScriptedLLM(self.script),
            vad=None,
            turn_handling={
                "turn_detection": "stt",
                "endpointing": {"min_delay": 0},
                "interruption": {"mode": "vad", "resume_false_interruption": False},
                "preemptive_generation": {"enabled": preemptive},
            },
            session_close_transcript_timeout=0,
        )
        self._use(session)

    def _use(self, session):
        self.session = session
        self.session.on("conversation_item_added", self._on_item)
        self.session.on("user_input_transcribed", self._on_transcript)

    async def __aenter__(self):
        attach(self.session, self.call)
        await self.session.start(self.agent)
        return self

    async def __aexit__(self, *_):
        await self.session.aclose()
        # Whoever owns the client waits for the hang-up that closing the session began.
        assert self.call._hanging_up
        await self.call.hang_up()

    async def greet(self):
        await self.session.generate_reply(instructions="Greet the caller.")

    async def interim(self, text, kind="INTERIM_TRANSCRIPT"):
        self._start_speaking()
        self.stt.send(kind, text)

    async def final(self, text):
        """Words of a turn that is still open."""
        self._start_speaking()
        self.transcripts.clear()
        self.stt.send("FINAL_TRANSCRIPT", text)
        await until(lambda: self.transcripts)

    async def say(self, text):
        rambles = RAMBLE in self.script.replies
        await self.final(text)
        before = len(self.replies)
        self._speaking = False
        self.stt.send("END_OF_SPEECH")
        if rambles:
            await until(lambda: self.session.agent_state == "speaking")
        else:
            await until(lambda: len(self.replies) > before and not self.session.current_speech)

    def _start_speaking(self):
        if not self._speaking:
            self._speaking = True
            self.stt.send("START_OF_SPEECH")

    def _on_transcript(self, event):
        if event.is_final:
            self.transcripts.append(event.transcript)

    def _on_item(self, event):
        if getattr(event.item, "role", "") == "assistant" and not event.item.interrupted:
            self.replies.append(event.item.text_content)
