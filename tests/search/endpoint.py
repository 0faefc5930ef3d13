"""An OpenAI-compatible embeddings endpoint that serves the real English model, with faults."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from regulars_service.search.embedders.built_in import ENGLISH
from regulars_service.search.embedders.local import LocalEmbedder
from regulars_service.search.embedders.model_files import find_model
from regulars_service.settings import Settings


class Endpoint(ThreadingHTTPServer):
    """The model "mirrored" gives each vector backwards, and "narrow" only its first half.

    "gemini" answers as Google's endpoint does.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self._embedder = LocalEmbedder(find_model(ENGLISH.name, Settings().cache_dir / "models"))
        self.mend()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def mend(self):
        self.fails = lambda text: False
        # Sent in place of a good reply.
        self.body = None
        self.keys = set()
        self.headers = set()
        self.paths = set()

    def answer(self, request):
        if any(map(self.fails, request["input"])):
            return 500, {"error": {"message": f"cannot embed {request['input']}"}}
        if self.body is not None:
            return 200, self.body
        vectors = self._embedder._vectors("", request["input"])
        changed = {"mirrored": np.flip(vectors, 1), "narrow": vectors[:, :192]}
        rows = changed.get(request["model"], vectors).tolist()
        if request["model"] == "gemini":
            data = [{"object": "embedding", "embedding": row} for row in rows]
            return 200, {"data": [row | {"index": n} if n else row for n, row in enumerate(data)]}
        # A reply need not be in order.
        return 200, {"data": [{"index": n, "embedding": row} for n, row in enumerate(rows)][::-1]}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.keys.add(self.headers.get("Authorization", "").removeprefix("Bearer "))
        self.server.headers.update(self.headers.items())
        self.server.paths.add(self.path)
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, reply = self.server.answer(request)
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass
