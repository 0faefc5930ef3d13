"""One request by someone who is signed in."""

import hashlib
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from regulars import AsyncClient
from regulars.v1 import policy_pb2
from regulars.v1.entry_pb2 import Caller
from regulars_console.web.access import RPC_SECONDS, Access
from regulars_console.web.rendering import render
from regulars_console.web.sessions import Session

Reply = TypeVar("Reply")


@dataclass
class Visit:
    request: Request
    session: Session
    # Carries the supervisor's own key.
    client: AsyncClient
    access: Access
    form: dict[str, str] = field(default_factory=dict)

    async def ask(self, rpc: Callable[..., Awaitable[Reply]], message: object) -> Reply:
        return await rpc(message, timeout=RPC_SECONDS)

    async def agents(self) -> list[policy_pb2.Agent]:
        listed = await self.ask(self.client.policy.ListAgents, policy_pb2.ListAgentsRequest())
        return list(listed.agents)

    async def layers(self, agent: str) -> dict[str, policy_pb2.PolicyLayer]:
        """Returns the agent's policy layers that are set, topmost first."""
        got = await self.ask(self.client.policy.GetPolicy, policy_pb2.GetPolicyRequest(agent=agent))
        return {field.name: layer for field, layer in got.ListFields()}

    def path(self, name: str) -> str:
        return str(self.request.path_params[name])

    def query(self, name: str) -> str:
        return self.request.query_params.get(name, "")

    def text(self, name: str) -> str:
        return self.form.get(name, "").strip()

    def typed_caller(self) -> Caller:
        return Caller(**{part: self.text(f"caller.{part}") for part in ("id", "number", "person")})

    @property
    def search(self) -> str:
        """The search term in the URL, decrypted."""
        return self.session.unseal(self.query("q"), 1)[0] if self.query("q") else ""

    @property
    def sealed_search(self) -> str:
        """The search term in the form, encrypted for use in a URL."""
        # Longer than any search that the server takes, and shorter than any limit on a URL.
        return self.session.seal(self.text("query")[:300]) if self.text("query") else ""

    @property
    def request_id(self) -> str:
        """An id that is the same for a form sent twice, unless it was edited in between."""
        sent = json.dumps([self.request.url.path, self.request.url.query, self.form])
        return f"console-{hashlib.sha256(sent.encode()).hexdigest()[:32]}"

    def render(self, template: str, **context: Any) -> Response:
        notice, self.session.notice = self.session.notice, ""
        shared: dict[str, Any] = {
            "access": self.access,
            "notice": notice,
            "values": self.form,
            "seal": self.session.seal,
            "seal_caller": self.session.seal_caller,
            "section": _section(self.request.url.path),
        }
        return render(self.request, template, self.session.form_token, **shared | context)

    def redirect(self, location: str, notice: str = "") -> Response:
        self.session.notice = notice or self.session.notice
        return RedirectResponse(location, 303)


def _section(path: str) -> str:
    first = path.split("/")[1]
    return {
        "new-entry": "contacts",
        "calls": "changes",
        "tasks": "home",
        "new-agent": "agents",
    }.get(first, first)
