"""Just enough of gRPC over HTTP/2 to send a flood.

A gRPC client in Python costs as much for each call as the server's refusal does. At ten times
capacity it would take the server's processor, fall behind, and time its own queue.
"""

import asyncio
import re
import struct
import time
from dataclasses import dataclass, field
from itertools import count

import grpc

_PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
_DATA, _HEADERS, _RESET, _SETTINGS, _PING, _WINDOW = 0, 1, 3, 4, 6, 8
_END_STREAM, _ACK, _END_HEADERS = 1, 1, 4
_FRAME = struct.Struct(">IBI")
_LARGE = 2**30
_CANCEL = 8
# With no header table the server spells out every header, so nothing needs decoding.
_STATUS = re.compile(rb"\x0bgrpc-status(?:\x01(\d)|\x02(\d\d))")
_CODES = {code.value[0]: code.name for code in grpc.StatusCode}


@dataclass
class Call:
    began: float = field(default_factory=time.monotonic)
    ended: float | None = None
    status: str = ""
    # The first message of the answer, or as much of it as its first frame holds.
    answer: bytes | None = None


class Connection(asyncio.Protocol):
    """Ignores flow control, which requests this small don't reach."""

    def __init__(self, path, key, deadline):
        headers = {
            ":method": "POST",
            ":scheme": "http",
            ":path": path,
            ":authority": "localhost",
            "te": "trailers",
            "content-type": "application/grpc",
            "grpc-timeout": f"{deadline * 1000:.0f}m",
            "authorization": f"Bearer {key}",
        }
        self._headers = b"".join(b"\0" + _text(n) + _text(v) for n, v in headers.items())
        self._streams, self._unread = count(1, 2), b""
        self.open = {}

    def connection_made(self, transport):
        self.transport = transport
        no_header_table_and_large_windows = struct.pack(">HIHI", 1, 0, 4, _LARGE)
        transport.write(_PREFACE + _frame(_SETTINGS, 0, 0, no_header_table_and_large_windows))
        transport.write(_frame(_WINDOW, 0, 0, _LARGE.to_bytes(4)))

    def send(self, body):
        stream = next(self._streams)
        call = self.open[stream] = Call()
        self.transport.write(
            _frame(_HEADERS, _END_HEADERS, stream, self._headers)
            + _frame(_DATA, _END_STREAM, stream, len(body).to_bytes(5) + body)
        )
        return call

    def data_received(self, data):
        data, at = self._unread + data, 0
        while len(data) - at >= _FRAME.size:
            size_and_kind, flags, stream = _FRAME.unpack_from(data, at)
            end = at + _FRAME.size + (size_and_kind >> 8)
            if end > len(data):
                break
            self._take(size_and_kind & 0xFF, flags, stream, data[at + _FRAME.size : end])
            at = end
        self._unread = data[at:]

    def _take(self, kind, flags, stream, payload):
        if kind in (_SETTINGS, _PING) and not flags & _ACK:
            self.transport.write(_frame(kind, _ACK, 0, payload if kind == _PING else b""))
        elif not (call := self.open.get(stream)):
            return
        elif kind == _DATA and call.answer is None:
            call.answer = payload[5:]
        elif kind == _HEADERS and flags & _END_STREAM:
            self._end(stream, _CODES[int(b"".join(_STATUS.search(payload).groups(b"")))])
        elif kind == _RESET:
            self._end(stream, "CANCELLED" if int.from_bytes(payload) == _CANCEL else "INTERNAL")

    def _end(self, stream, status):
        call = self.open.pop(stream)
        call.ended, call.status = time.monotonic(), status


def _frame(kind, flags, stream, payload):
    return _FRAME.pack(len(payload) << 8 | kind, flags, stream) + payload


def _text(text):
    return bytes([len(text)]) + text.encode()
