"""A CRM on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


class Receiver(ThreadingHTTPServer):
    """Answers with the next of `statuses`, and then with 200. `hold` keeps it from answering."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http://127.0.0.1:{self.server_port}/events"
        self.requests, self.statuses, self.reply_headers = [], [], {}
        self.hold = threading.Lock()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A server that was killed leaves its connection broken."""

    @property
    def accepted(self):
        return [json.loads(each.body) for each in self.requests if each.status == 200]

    @property
    def types(self):
        return [event["type"] for event in self.accepted]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body, crm = self.rfile.read(int(self.headers["content-length"])), self.server
        status = crm.statuses.pop(0) if crm.statuses else 200
        headers = {name.lower(): value for name, value in self.headers.items()}
        crm.requests.append(
            SimpleNamespace(body=body, headers=headers, status=status, path=self.path)
        )
        with crm.hold:
            self.send_response(status)
            for name, value in {"content-length": 0, **crm.reply_headers}.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_):
        pass
