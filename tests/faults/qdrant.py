"""A stand-in for a Qdrant server: the REST calls that the service makes, over local mode."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from pydantic_core import to_json
from qdrant_client import QdrantClient, models

_DONE = models.UpdateResult(operation_id=0, status=models.UpdateStatus.COMPLETED)


class QdrantStandIn(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"127.0.0.1:{self.server_port}"
        self._lock = threading.Lock()
        self.wipe()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def wipe(self):
        with self._lock:
            self._client = QdrantClient(":memory:")

    def point_ids(self):
        with self._lock:
            names = [each.name for each in self._client.get_collections().collections]
            pages = (self._client.scroll(name, limit=10**6, with_payload=False) for name in names)
            return {point.id for points, _ in pages for point in points}

    def answer(self, method, path, body):
        with self._lock:
            match method, path.strip("/").split("/")[1:]:
                case "GET", []:
                    return 200, self._client.get_collections()
                case "GET", [name, "exists"]:
                    return 200, {"exists": self._client.collection_exists(name)}
                case "PUT", [name] if self._client.collection_exists(name):
                    return 409, None
                case "PUT", [name]:
                    vectors = models.CreateCollection(**body).vectors
                    return 200, self._client.create_collection(name, vectors)
                case _, [name, *rest] if self._client.collection_exists(name):
                    return 200, self._in_collection(method, name, rest, body)
            return 404, None

    def _in_collection(self, method, name, rest, body):
        client = self._client
        match method, rest:
            case "PUT", ["index"]:
                return _DONE
            case "PUT", ["points"]:
                return client.upsert(name, models.PointsBatch(**body).batch)
            case "POST", ["points"]:
                return client.retrieve(name, body["ids"], body["with_payload"], body["with_vector"])
            case "POST", ["points", "delete"]:
                # A server ignores ids that it doesn't have.
                held = [point.id for point in client.retrieve(name, body["points"])]
                return client.delete(name, held) if held else _DONE
            case "POST", ["points", "scroll"]:
                points, following = client.scroll(
                    name, limit=body["limit"], offset=body.get("offset"), with_payload=False
                )
                return {"points": points, "next_page_offset": following}
        raise NotImplementedError(f"the stand-in has no {method} {'/'.join(rest)}")


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        # The proxy cuts connections, in the middle of a body too.
        with suppress(ConnectionError, json.JSONDecodeError):
            super().handle()

    def do_GET(self):
        length = int(self.headers.get("Content-Length", 0))
        body = json.loads(self.rfile.read(length)) if length else {}
        status, result = self.server.answer(self.command, urlsplit(self.path).path, body)
        content = to_json({"result": result, "status": "ok" if status == 200 else "error"})
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_PUT = do_POST = do_GET

    def log_message(self, *_):
        pass
