"""The steps of every request: session, form check, role check, handler and error page."""

import sys
import traceback
from collections.abc import Awaitable, Callable
from typing import TypeVar
from urllib.parse import quote

from grpc import RpcError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from regulars_console.web import problems
from regulars_console.web.access import Ability, Access
from regulars_console.web.guards import SESSION_COOKIE, trusted_form
from regulars_console.web.links import link
from regulars_console.web.rendering import render
from regulars_console.web.sessions import Session
from regulars_console.web.visit import Visit

Handler = Callable[[Visit], Awaitable[Response]]
Routed = TypeVar("Routed", bound=Handler)


class Pages:
    """A group of routes, each of which names the ability that it needs."""

    def __init__(self) -> None:
        self.routes: list[Route] = []

    def get(self, path: str, needs: Ability) -> Callable[[Routed], Routed]:
        return self._route("GET", path, needs)

    def post(self, path: str, needs: Ability) -> Callable[[Routed], Routed]:
        return self._route("POST", path, needs)

    def _route(self, method: str, path: str, needs: Ability) -> Callable[[Routed], Routed]:
        def register(handler: Routed) -> Routed:
            async def endpoint(request: Request) -> Response:
                return await _serve(request, handler, needs)

            self.routes.append(Route(path, endpoint, methods=[method]))
            return handler

        return register


def session_of(request: Request) -> Session | None:
    session: Session | None = request.state.sessions.find(SESSION_COOKIE.read(request))
    return session


def signed_out(request: Request, location: str) -> Response:
    request.state.sessions.end(SESSION_COOKIE.read(request))
    response = RedirectResponse(location, 303)
    SESSION_COOKIE.write(request, response, "")
    return response


async def no_such_page(request: Request, _: Exception) -> Response:
    return render(request, "problem.html", problem=problems.NOT_FOUND)


async def wrong_method(request: Request, error: Exception) -> Response:
    """Handles a request whose method its path does not accept.

    A GET of a form's own URL shows the form's result, but only while the session keeps that page.
    """
    if request.method == "GET" and "shown" in request.query_params:
        return await _serve(request, _lapsed, "read_policies")
    return await no_such_page(request, error)


async def _lapsed(visit: Visit) -> Response:
    """Redirects to the page that the form is on."""
    return visit.redirect(quote(visit.request.url.path.rpartition("/")[0]) or "/")


async def _serve(request: Request, handler: Handler, needs: Ability) -> Response:
    session = session_of(request)
    if session is None:
        return _to_sign_in(request)
    form: dict[str, str] = {}
    visit = None
    try:
        if request.method == "POST":
            form = await trusted_form(request, session.form_token)
        client = request.state.client.with_key(session.key)
        visit = Visit(request, session, client, await Access.of(client), form)
        if needs not in visit.access.abilities:
            raise problems.NOT_ALLOWED.error()
        if form:
            return await _once(visit, handler)
        if kept := session.shown.get(visit.query("shown")):
            return HTMLResponse(kept[1], kept[0])
        return await handler(visit)
    except RpcError as error:
        problem = problems.explained(error)
    except problems.ProblemError as error:
        problem = error.problem
    except (HTTPException, ClientDisconnect):
        problem = problems.bad_input("", "The form was too large, or didn’t arrive whole.")
    except Exception as error:
        # The exception's message is left out, since it could quote a caller.
        frames = "".join(traceback.format_tb(error.__traceback__))
        print(f"The console failed with {type(error).__name__}:\n{frames}", file=sys.stderr)
        problem = problems.FAULT

    if problem == problems.BAD_KEY:
        return _to_sign_in(request)
    resend = form if problem.passing else None
    if visit:
        return visit.render("problem.html", problem=problem, resend=resend)
    return render(
        request, "problem.html", session.form_token, problem, resend=resend, signed_in=True
    )


async def _once(visit: Visit, handler: Handler) -> Response:
    """Handles a form once. Sent again, it redirects to the same place and has no second effect."""
    session, request_id = visit.session, visit.request_id
    async with session.submitting:
        if location := session.submitted.get(request_id):
            return visit.redirect(location)
        response = await handler(visit)
        if isinstance(response, RedirectResponse):
            session.note_submission(request_id, response.headers["location"])
            return response
        # A browser can't go Back to a page that a form led to, unless it has an address.
        shown = session.keep_page(response.status_code, bytes(response.body))
        query = {**visit.request.query_params, "shown": shown}
        return visit.redirect(link(visit.request.url.path, **query))


def _to_sign_in(request: Request) -> Response:
    # Only the path is kept, since sealed values in the query expire with their session.
    wanted = request.url.path if request.method == "GET" else ""
    if SESSION_COOKIE.read(request):
        return signed_out(request, link("/", next=wanted, ended=True))
    # Another site's form arrives without the cookie, and must not be able to remove it.
    return RedirectResponse(link("/", next=wanted), 303)
