"""Posts signed events to one URL, as Standard Webhooks."""

import asyncio
import secrets
import ssl
from base64 import b64encode
from datetime import UTC, datetime
from functools import cache
from typing import Self

import httpx
from standardwebhooks import Webhook

from regulars_service.domain.errors import BadInput
from regulars_service.outbound.addresses import AddressGuard, checked_url

SECONDS_A_DELIVERY = 15
_CONNECTING_SECONDS = 5
# A reply is read only so that the connection can be used again.
_MOST_REPLY_BYTES = 64 * 2**10


class NotDelivered(Exception):
    """A failed delivery. The message says why, and quotes neither the URL nor the reply."""

    def __init__(self, why: str, retry_after: float = 0) -> None:
        super().__init__(why)
        self.retry_after = retry_after


def new_secret() -> str:
    return "whsec_" + b64encode(secrets.token_bytes(32)).decode()


class Sender:
    """An HTTP client that posts events to one webhook's URL.

    It keeps its connection from one event to the next, uses no proxy and follows no redirect.
    """

    def __init__(self, guard: AddressGuard, url: str, secret: str) -> None:
        self._guard = guard
        self._url = checked_url(url)
        self._signer = Webhook(secret)
        self._addresses: list[str] = []
        timeout = httpx.Timeout(SECONDS_A_DELIVERY, connect=_CONNECTING_SECONDS)
        self._client = httpx.AsyncClient(verify=_trust(), trust_env=False, timeout=timeout)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._client.aclose()

    async def send(self, event_id: str, body: bytes) -> int:
        """Posts one event, and returns the reply's status. Raises NotDelivered."""
        try:
            async with asyncio.timeout(SECONDS_A_DELIVERY):
                reply = await self._post_to_any(event_id, body)
        except BadInput as refused:
            raise NotDelivered(str(refused)) from None
        except (TimeoutError, httpx.TimeoutException):
            raise NotDelivered("no reply came in time") from None
        except httpx.HTTPError as error:
            is_certificate = "CERTIFICATE_VERIFY_FAILED" in str(error)
            why = "its certificate is not trusted" if is_certificate else "the connection failed"
            raise NotDelivered(why) from None
        if not reply.is_success:
            wait = reply.headers.get("retry-after", "")
            seconds = int(wait) if wait.isascii() and wait.isdigit() and len(wait) < 10 else 0
            raise NotDelivered(f"answered {reply.status_code}", seconds)
        return reply.status_code

    async def _post_to_any(self, event_id: str, body: bytes) -> httpx.Response:
        self._addresses = self._addresses or await self._guard.addresses_of(self._url)
        while True:
            try:
                return await self._post(self._addresses[0], event_id, body)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                del self._addresses[0]
                if not self._addresses:
                    raise

    async def _post(self, address: str, event_id: str, body: bytes) -> httpx.Response:
        now = datetime.now(UTC)
        headers = {
            "host": self._url.netloc.decode(),
            "content-type": "application/json",
            "user-agent": "Regulars",
            "webhook-id": event_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(event_id, now, body),
        }
        url = self._url.copy_with(host=address)
        name = {"sni_hostname": self._url.raw_host.decode()}
        request = self._client.stream("POST", url, content=body, headers=headers, extensions=name)
        async with request as reply:
            async for _ in reply.aiter_raw():
                if reply.num_bytes_downloaded > _MOST_REPLY_BYTES:
                    break
        return reply


@cache
def _trust() -> ssl.SSLContext:
    """Returns the shared TLS context, which honours SSL_CERT_FILE.

    It is cached because it takes tens of milliseconds to load.
    """
    return httpx.create_ssl_context()
