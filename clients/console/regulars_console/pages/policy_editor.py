"""Adding an agent, and editing one layer of its policy."""

import base64
from dataclasses import replace
from typing import Any

from google.protobuf.message import DecodeError
from grpc import RpcError
from starlette.responses import Response

from regulars.policy_difference import FLAGS, changes
from regulars.v1 import policy_pb2 as pb
from regulars_console.pages.agents import EDITABLE, beneath, editable_layer
from regulars_console.policies import form
from regulars_console.policies.rebase import rebased
from regulars_console.web.links import agent_path, link
from regulars_console.web.problems import FORGED, NOT_ALLOWED, bad_input, for_form, is_stale
from regulars_console.web.routing import Pages
from regulars_console.web.visit import Visit

_TAKEN = bad_input("agent", "An agent has this name already. Open it from Agents to edit it.")

pages = Pages()


@pages.get("/new-agent", "edit_policies")
async def new_agent(visit: Visit) -> Response:
    return visit.render("agents/new.html")


@pages.post("/new-agent", "edit_policies")
async def create_agent(visit: Visit) -> Response:
    agent, allowed = visit.text("agent"), visit.access.key.agents
    if allowed and agent not in allowed:
        told = f"Your key is limited to these agents: {', '.join(allowed)}."
        problem = replace(NOT_ALLOWED, field="agent", message=told)
        return visit.render("agents/new.html", problem=problem)
    if any(each.name == agent for each in await visit.agents()):
        return visit.render("agents/new.html", problem=_TAKEN)
    policy = form.from_fields(visit.form | {"enabled": "on"}, pb.Policy())
    try:
        await _save(visit, agent, "team", policy)
    except RpcError as error:
        problem = _TAKEN if is_stale(error) else for_form(error)
        # This form has one control for all the categories.
        problem = replace(problem, field=problem.field.partition("[")[0])
        return visit.render("agents/new.html", problem=problem)
    return visit.redirect(agent_path(agent), "The draft is ready to try, refine and publish.")


@pages.get("/agents/{agent}/edit/{layer}", "edit_policies")
async def edit(visit: Visit) -> Response:
    policy, _ = await _current(visit)
    return _editor(visit, policy, policy)


@pages.post("/agents/{agent}/edit/{layer}", "edit_policies")
async def save(visit: Visit) -> Response:
    agent, layer = visit.path("agent"), editable_layer(visit)
    base = _base(visit)
    mine = form.from_fields(visit.form, base)
    if typed := form.unreadable(visit.form):
        problem = bad_input(next(iter(typed)), "Write the time like 90 days, 12 weeks or 2 years.")
        return _editor(visit, mine, base, typed, problem=problem)
    if visit.text("stay"):
        nothing = bad_input("remember", "Type a category to add.")
        return _editor(visit, mine, base, problem=None if visit.text("remember") else nothing)
    # Compared by content: a layer that is not set has no revision, yet what it copies can change.
    theirs, revision = await _current(visit)
    try:
        if theirs == base:
            await _save(visit, agent, layer, mine, revision)
            return visit.redirect(link(agent_path(agent), layer=layer), "Saved.")
    except RpcError as error:
        if not is_stale(error):
            return _editor(visit, mine, base, problem=for_form(error))
        theirs, _ = await _current(visit)
    merged, clashes = rebased(_as_shown(base), mine, _as_shown(theirs))
    return _editor(visit, merged, theirs, status=409, theirs=changes(base, theirs), clashes=clashes)


async def _current(visit: Visit) -> tuple[pb.Policy, int]:
    """Returns the policy that editing starts from, and the revision to expect on saving."""
    layer, layers = editable_layer(visit), await visit.layers(visit.path("agent"))
    if layer in layers:
        return layers[layer].policy, layers[layer].revision
    return beneath(layers, layer) or pb.Policy(), 0


async def _save(visit: Visit, agent: str, layer: str, policy: pb.Policy, revision: int = 0) -> None:
    request = pb.SetPolicyRequest(
        agent=agent, layer=EDITABLE[layer], policy=policy, expect_revision=revision
    )
    await visit.ask(visit.client.policy.SetPolicy, request)


def _as_shown(policy: pb.Policy) -> pb.Policy:
    """Returns the policy with its defaults spelt out, as a form sends them."""
    return form.from_fields(form.to_fields(policy), policy)


def _base(visit: Visit) -> pb.Policy:
    try:
        return pb.Policy.FromString(base64.urlsafe_b64decode(visit.text("base")))
    except (ValueError, DecodeError):
        raise FORGED.error() from None


def _editor(
    visit: Visit,
    policy: pb.Policy,
    base: pb.Policy,
    typed: dict[str, str] | None = None,
    **context: Any,
) -> Response:
    """Renders the policy editor.

    `base` is the policy that the edits started from, and travels with the form. `typed` holds the
    fields that could not be parsed, which are shown as they were typed.
    """
    carried = base64.urlsafe_b64encode(base.SerializeToString()).decode()
    return visit.render(
        "agents/edit.html",
        agent=visit.path("agent"),
        layer=visit.path("layer"),
        values=form.to_fields(policy) | (typed or {}) | {"base": carried},
        rows=[(form.row_name(place), each) for place, each in enumerate(policy.remember)],
        added=[name.strip() for name in visit.text("remember").split("\n") if name.strip()],
        types=form.TYPE_OPTIONS,
        flags=FLAGS,
        **context,
    )
