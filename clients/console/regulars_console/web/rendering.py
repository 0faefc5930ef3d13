"""Template rendering. Everything is escaped, and no template marks stored text as safe."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, Self, TypeVar

from jinja2 import Environment, PackageLoader
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse

from regulars import policy_difference
from regulars_console import wording
from regulars_console.web import links
from regulars_console.web.problems import Problem

ROWS_A_PAGE = 50
Item = TypeVar("Item")

_GUARD = Markup(
    '<input type="hidden" name="token" value="{}"><input type="hidden" name="nonce" value="{}">'
)
_templates = Environment(
    loader=PackageLoader("regulars_console"),
    autoescape=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(wording.FILTERS)
_templates.globals.update(
    link=links.link,
    agent_path=links.agent_path,
    contact_path=links.contact_path,
    entry_path=links.entry_path,
    category_traits=policy_difference.category_traits,
    is_on=policy_difference.is_on,
)


def render(
    request: Request,
    template: str,
    token: str = "",
    problem: Problem | None = None,
    status: int = 200,
    **context: object,
) -> HTMLResponse:
    query = {name: value for name, value in request.query_params.items() if name != "shown"}
    html = _templates.get_template(template).render(
        {"values": {}, **context},
        problem=problem,
        query=query,
        here=partial(_here, request.url.path, query),
        guard=_GUARD.format(token, secrets.token_urlsafe(12)),
    )
    return HTMLResponse(html, problem.status if problem else status)


def _here(path: str, query: dict[str, str], /, **changed: object) -> str:
    return links.link(path, **query | changed)


@dataclass(frozen=True)
class Page(Generic[Item]):
    """One page of a list that the server sends whole."""

    items: Sequence[Item]
    number: int
    last: int

    @classmethod
    def of(cls, items: Sequence[Item], asked: str) -> Self:
        last = max(1, -(-len(items) // ROWS_A_PAGE))
        number = min(max(int(asked[:9]) if asked.isdecimal() else 1, 1), last)
        return cls(items[(number - 1) * ROWS_A_PAGE : number * ROWS_A_PAGE], number, last)
