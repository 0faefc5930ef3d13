"""What the tests share: real servers, authenticated stubs, waits and faults."""

from tests.support.api import Api, as_caller, turns
from tests.support.checks import eventually, missing_tool, refused
from tests.support.network import Proxy, free_port
from tests.support.postgres import Postgres
from tests.support.server import Server

__all__ = [
    "Api",
    "Postgres",
    "Proxy",
    "Server",
    "as_caller",
    "eventually",
    "free_port",
    "missing_tool",
    "refused",
    "turns",
]
