"""A loopback WebSocket that speaks the OpenAI Realtime protocol, with a scripted model."""

import json
from itertools import count

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from regulars._speech_to_speech import RECALL_TOOL
from tests.sdk.script import RAMBLE, TOOL


class RealtimeProvider:
    def __init__(self, script):
        self.script = script
        self.session = {}
        # Every event that the agent sent.
        self.received = []
        self.tool_results = []
        self._ids = count()
        self._last_item = None
        self._unfinished = None

    async def __aenter__(self):
        self._server = await serve(self._serve, "127.0.0.1", 0)
        self.url = f"ws://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        await self._server.wait_closed()

    @property
    def instructions(self):
        return self.session.get("instructions") or ""

    @property
    def tools(self):
        return {tool["name"]: tool["parameters"] for tool in self.session.get("tools", [])}

    async def start_hearing(self):
        item = self._id()
        await self._send("input_audio_buffer.speech_started", item_id=item, audio_start_ms=0)
        await self._finish("cancelled")
        return item

    async def stop_hearing(self, item):
        await self._send("input_audio_buffer.speech_stopped", item_id=item, audio_end_ms=1)
        await self._add(id=item, type="message", role="user", content=[{"type": "input_audio"}])

    async def transcribe(self, item, text):
        kind = "conversation.item.input_audio_transcription.completed"
        await self._send(kind, item_id=item, content_index=0, transcript=text)

    async def respond(self, instructions=None, metadata=None, **_):
        reply = self.script.answer([("system", instructions or self.instructions)])
        self._unfinished = {
            "id": self._id(),
            "object": "realtime.response",
            "status": "in_progress",
            "metadata": metadata,
            "output": [],
        }
        await self._send("response.created", response=self._unfinished)
        item = {"id": self._id()}
        place = {"response_id": self._unfinished["id"], "output_index": 0, "item_id": item["id"]}
        if reply in (TOOL, RECALL_TOOL):
            call = {"call_id": self._id(), "name": reply, "arguments": "{}"}
            item |= {"type": "function_call", **call}
            kind, content = "function_call_arguments.done", call
        else:
            item |= {"type": "message", "role": "assistant", "content": []}
            kind, content = "output_audio_transcript.delta", {"content_index": 0, "delta": reply}
        await self._send("response.output_item.added", item=item, **place)
        await self._add(**item)
        if item["type"] == "message":
            part = {"type": "audio"}
            await self._send("response.content_part.added", part=part, content_index=0, **place)
        await self._send(f"response.{kind}", **place, **content)
        if reply != RAMBLE:
            await self._send("response.output_item.done", item=item, **place)
            await self._finish("completed")

    async def _finish(self, status):
        if response := self._unfinished:
            self._unfinished = None
            await self._send("response.done", response=response | {"status": status})

    async def _serve(self, socket):
        self._socket, self.session, self._last_item = socket, {}, None
        try:
            await self._send("session.created", session={})
            # Grok's client waits for this.
            conversation = {"id": self._id(), "object": "realtime.conversation"}
            await self._send("conversation.created", conversation=conversation)
            async for message in socket:
                await self._on_event(json.loads(message))
        except ConnectionClosed:
            pass

    async def _on_event(self, event):
        self.received.append(event)
        if event["type"] == "session.update":
            self.session |= event["session"]
            await self._send("session.updated", session={})
        elif event["type"] == "conversation.item.create":
            if "output" in event["item"]:
                self.tool_results.append(event["item"]["output"])
            await self._add(**event["item"])
        elif event["type"] == "conversation.item.delete":
            self._last_item = None
            await self._send("conversation.item.deleted", item_id=event["item_id"])
        elif event["type"] == "response.create":
            await self.respond(**event.get("response", {}))

    async def _add(self, **item):
        before, self._last_item = self._last_item, item["id"]
        await self._send("conversation.item.added", item=item, previous_item_id=before)

    async def _send(self, kind, **fields):
        await self._socket.send(json.dumps({"type": kind, "event_id": self._id(), **fields}))

    def _id(self):
        return f"id{next(self._ids)}"
