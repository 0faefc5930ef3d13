"""Reads requests' bodies, within the limit on each and on all of them together."""

import asyncio
import zlib
from contextlib import suppress

from starlette.requests import ClientDisconnect, Request

from regulars_service.api.work_queue import overloaded
from regulars_service.domain import limits
from regulars_service.domain.errors import BadInput, Reason, Refused

_SECONDS = 30
# Only larger bodies count toward the bytes being read, so Recall never meets that limit.
_SMALL_BYTES = 64 * 2**10
_BYTES_BEING_READ = 64 * 2**20
_GZIP = 16 + zlib.MAX_WBITS


class Bodies:
    def __init__(self) -> None:
        self._being_read = 0

    async def read(self, request: Request) -> bytes:
        """Returns the request's whole body. Raises Refused if it passes a size or time limit."""
        if int(request.headers.get("content-length", 0)) > limits.BYTES_A_REQUEST:
            raise _too_large()
        body, counted = bytearray(), 0
        try:
            async with asyncio.timeout(_SECONDS):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > limits.BYTES_A_REQUEST:
                        raise _too_large()
                    if len(body) > _SMALL_BYTES:
                        self._being_read += len(body) - counted
                        counted = len(body)
                        if self._being_read > _BYTES_BEING_READ:
                            raise overloaded()
        except (TimeoutError, ClientDisconnect):
            raise BadInput("request", f"did not all arrive within {_SECONDS} seconds") from None
        finally:
            self._being_read -= counted
        return bytes(body)


def decompressed(body: bytes, encoding: str) -> bytes:
    """Returns the body uncompressed. Some Connect clients use gzip unless they are told not to."""
    if encoding.lower() in ("", "identity"):
        return body
    with suppress(zlib.error):
        gzip = zlib.decompressobj(_GZIP)
        body = gzip.decompress(body, limits.BYTES_A_REQUEST + 1)
        if len(body) > limits.BYTES_A_REQUEST:
            raise _too_large()
        if gzip.eof:
            return body
    raise BadInput("request", "must be uncompressed, or whole and in gzip")


def _too_large() -> Refused:
    return Refused(
        Reason.REQUEST_TOO_LARGE, f"has over {limits.BYTES_A_REQUEST:,} bytes", "request"
    )
