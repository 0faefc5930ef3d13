"""Decides which address a tenant's URL may be reached at."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

import httpx

from regulars_service.domain.errors import BadInput

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network
Resolver = Callable[[str], Awaitable[Sequence[str]]]

_RESOLVING_SECONDS = 5
# A gateway turns each of these into the IPv4 address in its last four bytes.
_NAT64 = IPv6Network("64:ff9b::/96")
# Public IPv6 addresses all lie here. Outside it are several more ways to write an IPv4 one.
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# Azure's host agent has an address that looks public.
_HOST_AGENT = IPv4Address("168.63.129.16")


async def resolve(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return [str(address[0]) for *_, address in found]


def checked_url(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
    except (httpx.InvalidURL, UnicodeError):
        raise BadInput("url", "is not a URL") from None
    if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 1) < 2**16:
        raise BadInput("url", "must start with https:// and a host")
    return url


class AddressGuard:
    def __init__(self, allowed: Sequence[Network], resolver: Resolver = resolve) -> None:
        """Makes a guard that permits public addresses and those in the `allowed` networks.

        `allowed` are the private networks that whoever runs the server has opened.
        """
        self._allowed = allowed
        self._resolver = resolver

    async def addresses_of(self, url: httpx.URL) -> list[str]:
        """Returns the addresses of the URL's host. Raises BadInput unless all are permitted.

        Connect only to these, since the name may resolve to others a moment later.
        """
        try:
            async with asyncio.timeout(_RESOLVING_SECONDS):
                found = await self._resolver(url.raw_host.decode())
        except (OSError, UnicodeError):
            found = []
        if not found:
            raise BadInput("url", "has a host that is unknown")
        for address in map(_as_routed, found):
            if any(address in network for network in self._allowed):
                continue
            if not _is_public(address):
                message = (
                    "leads to a private address, which REGULARS_WEBHOOK_NETWORKS does not have"
                )
                raise BadInput("url", message)
            if url.scheme != "https":
                raise BadInput("url", "must start with https://, since it carries callers' data")
        return list(dict.fromkeys(found))


def _as_routed(text: str) -> Address:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            return IPv4Address(address.packed[-4:])
        return address.ipv4_mapped or address.sixtofour or address
    return address


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address) and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and address != _HOST_AGENT
