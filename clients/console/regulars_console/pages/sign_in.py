"""Signing in with a key, and out."""

import re
import secrets
from dataclasses import replace

from grpc import RpcError
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from regulars import RegularsError
from regulars_console.web import problems
from regulars_console.web.access import Access
from regulars_console.web.guards import SESSION_COOKIE, SIGN_IN_COOKIE, trusted_form
from regulars_console.web.rendering import render
from regulars_console.web.routing import Pages, session_of, signed_out

_OUR_PATH = re.compile(r"(/[\w.-]+)+", re.ASCII)
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
# Far longer than a key, and short of what gRPC takes as a header.
_KEY_CHARACTERS = 4_000
_NOT_FOR_PEOPLE = problems.Problem(
    403,
    "Not allowed",
    "That key is for a voice runtime, or can’t read. Use a viewer, operator or owner key.",
    "key",
)


async def front_page(request: Request) -> Response:
    session = session_of(request)
    return RedirectResponse(session.home, 303) if session else _form(request)


async def sign_in(request: Request) -> Response:
    try:
        form = await trusted_form(request, SIGN_IN_COOKIE.read(request))
        key = form.get("key", "").strip()[:_KEY_CHARACTERS]
        access = await Access.of(request.state.client.with_key(key))
    except problems.ProblemError as error:
        return _form(request, error.problem)
    except RegularsError:
        return _form(request, problems.BAD_KEY)
    except RpcError as error:
        problem = problems.explained(error)
        told = f"{problem.title}. {problem.message}" if problem.passing else problem.message
        return _form(request, replace(problem, message=told))
    if not access.abilities:
        return _form(request, _NOT_FOR_PEOPLE)

    wanted = request.query_params.get("next", "")
    response = RedirectResponse(wanted if _OUR_PATH.fullmatch(wanted) else access.home, 303)
    request.state.sessions.end(SESSION_COOKIE.read(request))
    SESSION_COOKIE.write(request, response, request.state.sessions.start(key, access.home))
    return response


async def sign_out(request: Request) -> Response:
    """Ends the session. It asks nothing of the server, so it works while the server is down."""
    if session := session_of(request):
        try:
            await trusted_form(request, session.form_token)
        except problems.ProblemError as error:
            return render(request, "problem.html", problem=error.problem)
        return signed_out(request, "/")
    return RedirectResponse("/", 303)


def _form(request: Request, problem: problems.Problem | None = None) -> Response:
    # An existing token is reused, so that a form in another tab stays valid.
    held = SIGN_IN_COOKIE.read(request)
    token = held if _TOKEN.fullmatch(held) else secrets.token_urlsafe(32)
    response = render(request, "sign_in.html", token, problem and replace(problem, field="key"))
    SIGN_IN_COOKIE.write(request, response, token)
    return response


pages = Pages()
pages.routes += [
    Route("/", front_page),
    Route("/", sign_in, methods=["POST"]),
    Route("/sign-out", sign_out, methods=["POST"]),
]
