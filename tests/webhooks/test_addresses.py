"""The guard on tenants' URLs. Names are resolved by a stub, and only loopback is connected to."""

import ssl
from ipaddress import ip_network

import pytest

from regulars_service.domain.errors import BadInput
from regulars_service.outbound import sender
from regulars_service.outbound.addresses import AddressGuard, checked_url
from regulars_service.outbound.sender import NotDelivered, Sender, new_secret
from tests.support.certificates import self_signed
from tests.webhooks.receiver import Receiver

PUBLIC = "93.184.216.34"
LOOPBACK = [ip_network("127.0.0.1")]
PRIVATE = [
    "127.0.0.1",
    "127.8.8.8",
    "0.0.0.0",
    "10.0.0.1",
    "172.16.0.1",
    "192.168.1.1",
    "169.254.0.1",
    "100.64.0.1",
    "198.18.0.1",
    "224.0.0.1",
    "255.255.255.255",
    "::",
    "::1",
    "fe80::1",
    "fd00::1",
    "fec0::1",
    "ff0e::1",
    "::ffff:10.0.0.1",
    "::10.0.0.1",
    "64:ff9b::10.0.0.1",
    "64:ff9b:1::1",
    "2002:0a00:0001::",
    "2001::1",
]


def guard(*answers, allowed=()):
    """Each lookup gets the next answer, and the last one from then on."""
    left = list(answers)

    async def resolver(_):
        return left.pop(0) if len(left) > 1 else left[0]

    return AddressGuard(allowed, resolver)


async def check(guard, url="https://crm.test/events"):
    return await guard.addresses_of(checked_url(url))


@pytest.mark.parametrize("address", PRIVATE)
async def test_a_name_with_any_private_address_is_refused(address):
    for answer in ([address], [PUBLIC, address]):
        with pytest.raises(BadInput, match="private address"):
            await check(guard(answer))


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", f"64:ff9b::{PUBLIC}"])
async def test_a_public_address_is_allowed_only_with_tls(address):
    assert await check(guard([address])) == [address]
    with pytest.raises(BadInput, match="https://"):
        await check(guard([address]), "http://crm.test")


async def test_only_the_networks_that_were_opened_are_allowed():
    allowed = [ip_network("10.1.0.0/16")]
    assert await check(guard(["10.1.2.3"], allowed=allowed), "http://crm.test") == ["10.1.2.3"]
    with pytest.raises(BadInput, match="private address"):
        await check(guard(["10.2.2.3"], allowed=allowed))


@pytest.mark.parametrize(
    "url", ["crm.test", "ftp://crm.test", "https://", "https://crm.test:99999", "https://a\nb"]
)
def test_what_is_no_web_address_is_refused(url):
    with pytest.raises(BadInput, match="url"):
        checked_url(url)


async def test_a_name_that_turns_private_after_it_was_added_is_not_connected_to():
    rebinding = guard([PUBLIC], ["127.0.0.1"])
    with Receiver() as crm:
        url = f"https://crm.test:{crm.server_port}"
        await check(rebinding, url)
        async with Sender(rebinding, url, new_secret()) as sending:
            with pytest.raises(NotDelivered, match="private address"):
                await sending.send("1", b"{}")
        assert not crm.requests


@pytest.mark.parametrize(("name", "is_trusted"), [("crm.test", True), ("other.test", False)])
async def test_it_connects_to_the_checked_address_and_checks_the_names_certificate(
    tmp_path, monkeypatch, name, is_trusted
):
    cert, key = self_signed(tmp_path, "crm.test")
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(cert, key)
    monkeypatch.setattr(sender, "_trust", lambda: ssl.create_default_context(cafile=cert))
    with Receiver(serving) as crm:
        host = f"{name}:{crm.server_port}"
        resolved = guard(["127.0.0.1"], [], allowed=LOOPBACK)
        async with Sender(resolved, f"https://{host}/events", new_secret()) as sending:
            if is_trusted:
                assert [await sending.send(each, b"{}") for each in "12"] == [200, 200]
            else:
                with pytest.raises(NotDelivered, match="certificate"):
                    await sending.send("1", b"{}")
        assert [each.headers["host"] for each in crm.requests] == [host] * 2 * is_trusted
