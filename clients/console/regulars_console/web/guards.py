"""What keeps other sites out: response headers, cookies and the check on every form."""

import hmac

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from regulars_console.web.problems import FORGED

# The largest policy has 500 categories of 9 fields, and travels once more in one field.
_FIELDS_A_FORM = 5_000
_BYTES_A_FIELD = 8 * 1024 * 1024

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, browsers would send our own forms as "Origin: null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class SafeHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "max-age=300" if scope["path"].startswith("/static/") else "no-store"
                MutableHeaders(scope=message).update({**_HEADERS, "Cache-Control": caching})
            await send(message)

        await self._app(scope, receive, send_with_headers)


class Cookie:
    def __init__(self, purpose: str) -> None:
        self._purpose = purpose

    def read(self, request: Request) -> str:
        return request.cookies.get(self._name(request), "")

    def write(self, request: Request, response: Response, value: str) -> None:
        """Sets the cookie, or removes it if the value is empty."""
        # Behind a proxy that terminates TLS, only the Origin header shows that HTTPS is in use.
        origin = request.headers.get("origin", "")
        response.set_cookie(
            self._name(request),
            value,
            max_age=None if value else 0,
            secure=request.url.scheme == "https" or origin.startswith("https://"),
            httponly=True,
            samesite="lax",
        )

    def _name(self, request: Request) -> str:
        # Browsers share cookies between ports, so two consoles on one host need two names.
        return f"regulars_{self._purpose}_{request.url.port or ''}"


SESSION_COOKIE = Cookie("session")
SIGN_IN_COOKIE = Cookie("sign_in")


async def trusted_form(request: Request, token: str) -> dict[str, str]:
    """Returns the form's fields, or raises if the form did not come from one of our pages."""
    if not token or not _from_this_origin(request):
        raise FORGED.error()
    sent = await request.form(max_files=0, max_fields=_FIELDS_A_FORM, max_part_size=_BYTES_A_FIELD)
    form = {name: str(value).replace("\r\n", "\n") for name, value in sent.items()}
    if not hmac.compare_digest(form.get("token", "").encode(), token.encode()):
        raise FORGED.error()
    return form


def _from_this_origin(request: Request) -> bool:
    # Another port of this host is "same-site", which SameSite cookies let through.
    if site := request.headers.get("sec-fetch-site"):
        return site in ("same-origin", "none")
    if origin := request.headers.get("origin"):
        return origin.partition("://")[2] == request.headers.get("host")
    return True
