"""A language model that says what a test tells it to, in OpenAI's protocol or Anthropic's.

    with ScriptedModel() as model:   # REGULARS_MODEL=openai:scripted, REGULARS_MODEL_URL=model.url
        model.reply([add("allergies", "Allergic to latex", "allergic to latex")], summary="Called.")
        model.fail(500)              # every attempt of one Remember
        gate = model.reply(..., gated=True); gate.wait_for_request(); ...; gate.open()
        model.hang()
        model.default = lambda request: Reply.of([add("notes", request.caller_turns[0])])

Queued replies go out in order. With none queued, `default` answers, at first with nothing to keep.
"""

import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# How often the service tries a 429 or a 5xx.
ATTEMPTS = 3
INPUT_TOKENS, OUTPUT_TOKENS = 120, 30
_ANTHROPIC_STOPS = {"stop": "end_turn", "length": "max_tokens", "content_filter": "refusal"}


def add(category, value, quote=None, confidence=0.9):
    return _operation("add", None, category, value, value if quote is None else quote, confidence)


def update(of, category, value, quote=None, confidence=0.9):
    return _operation("update", of, category, value, value if quote is None else quote, confidence)


def invalidate(of, quote="", category=""):
    return _operation("invalidate", of, category, "", quote, 0.9)


def _operation(*fields):
    return dict(zip(("op", "of", "category", "value", "quote", "confidence"), fields, strict=True))


@dataclass
class Request:
    path: str
    # With names in lower case.
    headers: dict
    body: dict

    @property
    def protocol(self):
        return "anthropic" if self.path.partition("?")[0].endswith("/messages") else "openai"

    @property
    def key(self):
        return self.headers.get("authorization", "").removeprefix("Bearer ")

    @property
    def data(self):
        """The prompt's data: categories, never_keep, held, call and turns."""
        return json.loads(self.body["messages"][-1]["content"])

    @property
    def caller_turns(self):
        return [turn["caller"] for turn in self.data["turns"] if "caller" in turn]

    @property
    def limit(self):
        return self.body.get("max_tokens") or self.body.get("max_completion_tokens")

    @property
    def text(self):
        """All that was sent."""
        return json.dumps(self.body, ensure_ascii=False)


@dataclass
class Reply:
    text: str = ""
    # OpenAI's name for it, which is translated for Anthropic.
    finish: str = "stop"
    # With any other status, `text` is the error's message.
    status: int = 200
    headers: dict = field(default_factory=dict)
    # Sent in place of the protocol's own body: bytes, or anything that is JSON.
    body: object = None
    input_tokens: int = INPUT_TOKENS
    # Held back until `open()`.
    gated: bool = False
    # The connection is closed with no answer.
    dropped: bool = False
    _asked: threading.Event = field(default_factory=threading.Event)
    _opened: threading.Event = field(default_factory=threading.Event)

    @classmethod
    def of(cls, operations=(), summary="", open_tasks=(), speaker="", **options):
        core = {"operations": list(operations), "summary": summary, "open_tasks": list(open_tasks)}
        return cls(json.dumps(core | ({"speaker": speaker} if speaker else {})), **options)

    def wait_for_request(self, timeout=30):
        assert self._asked.wait(timeout), "the model was never asked"

    def open(self):
        self._opened.set()

    def _payload(self, request):
        if self.body is not None:
            return self.body
        if self.status != 200:
            return {"type": "error", "error": {"type": "scripted", "message": self.text}}
        if request.protocol == "anthropic":
            return {
                "type": "message",
                "role": "assistant",
                "content": [{"type": "text", "text": self.text}],
                "stop_reason": _ANTHROPIC_STOPS.get(self.finish, self.finish),
                "usage": {"input_tokens": self.input_tokens, "output_tokens": OUTPUT_TOKENS},
            }
        message = {"role": "assistant", "content": self.text}
        return {
            "object": "chat.completion",
            "choices": [{"index": 0, "message": message, "finish_reason": self.finish}],
            "usage": {"prompt_tokens": self.input_tokens, "completion_tokens": OUTPUT_TOKENS},
        }


class ScriptedModel:
    def __init__(self):
        self._lock = threading.Lock()
        self._queue = deque()
        self._waiting = []
        self.reset()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.model = self
        # Serves as REGULARS_MODEL_URL for either provider.
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.reset()
        self._server.shutdown()
        self._server.server_close()

    def reset(self):
        """Forgets requests, queued replies and the default, and drops whoever is waiting."""
        with self._lock:
            for reply in self._waiting:
                reply.dropped = True
                reply.open()
            self._waiting.clear()
            self._queue.clear()
            self.requests = []
            self.default = lambda request: Reply.of()

    def queue(self, reply):
        self._queue.append(reply)
        return reply

    def reply(self, operations=(), summary="", open_tasks=(), **options):
        return self.queue(Reply.of(operations, summary, open_tasks, **options))

    def raw(self, text, **options):
        return self.queue(Reply(text, **options))

    def fail(self, status, message="Scripted failure", times=None, headers=None):
        """Unless `times` says otherwise, fails one Remember for good, retries included."""
        retried = status == 429 or status >= 500
        headers = {"Retry-After": "0"} if headers is None else headers
        for _ in range(times or (ATTEMPTS if retried else 1)):
            self.queue(Reply(message, status=status, headers=headers))

    def hang(self):
        return self.reply(gated=True)

    def _answer(self, request):
        with self._lock:
            self.requests.append(request)
            reply = self._queue.popleft() if self._queue else None
        reply = reply or self.default(request)
        if reply.gated:
            with self._lock:
                self._waiting.append(reply)
        reply._asked.set()
        if reply.gated:
            reply._opened.wait()
        return reply


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        # The service hangs up when its time runs out.
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        sent = self.rfile.read(length)
        if len(sent) < length:
            raise ConnectionResetError
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.path, headers, json.loads(sent))
        reply = self.server.model._answer(request)
        if reply.dropped:
            raise ConnectionResetError
        payload = reply._payload(request)
        content = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        self.send_response(reply.status)
        for name, value in {"Content-Type": "application/json", **reply.headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
