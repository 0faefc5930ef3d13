"""Caller memory for voice agents."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regulars._call import AsyncCall, Call
    from regulars._client import AsyncClient, Client
    from regulars._errors import RegularsError
    from regulars._recollection import Recollection

__all__ = ["AsyncCall", "AsyncClient", "Call", "Client", "Recollection", "RegularsError"]

# Loaded on first use, so that the command line can start without gRPC.
_MODULES = {
    "AsyncClient": "_client",
    "Client": "_client",
    "RegularsError": "_errors",
    "AsyncCall": "_call",
    "Call": "_call",
    "Recollection": "_recollection",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'regulars' has no attribute {name!r}")
        return getattr(import_module(f"regulars.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
