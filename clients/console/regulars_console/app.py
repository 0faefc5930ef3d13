"""The web application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from regulars import AsyncClient
from regulars_console.pages import (
    activity,
    agents,
    connections,
    contacts,
    entries,
    home,
    households,
    new_entry,
    policy_editor,
    resets,
    sandbox,
    sign_in,
)
from regulars_console.web.guards import SafeHeaders
from regulars_console.web.routing import no_such_page, wrong_method
from regulars_console.web.sessions import Sessions

_GROUPS = (
    sign_in,
    home,
    agents,
    policy_editor,
    contacts,
    new_entry,
    entries,
    households,
    resets,
    activity,
    connections,
    sandbox,
)


def create_app(server: str) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, object]]:
        # A server's socket is plain, even where REGULARS_TLS_CA is set for its other clients.
        tls = False if server.startswith("unix:") else None
        # The console has no key of its own, whatever its environment holds.
        async with AsyncClient(server, key="", tls=tls, outbox="off") as client:
            yield {"client": client, "sessions": Sessions()}

    return Starlette(
        routes=[
            *(route for group in _GROUPS for route in group.pages.routes),
            Mount("/static", StaticFiles(packages=[("regulars_console", "static")])),
        ],
        middleware=[Middleware(SafeHeaders)],
        exception_handlers={404: no_such_page, 405: wrong_method},
        lifespan=lifespan,
        max_body_size=16 * 1024 * 1024,
    )
