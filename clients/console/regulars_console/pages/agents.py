"""Agents and their layers: reading, switching, discarding and publishing."""

from grpc import RpcError
from starlette.responses import Response

from regulars.v1 import policy_pb2 as pb
from regulars_console.policies.difference import Change, changes
from regulars_console.web.links import agent_path, link
from regulars_console.web.problems import NOT_FOUND, is_stale
from regulars_console.web.routing import Pages
from regulars_console.web.visit import Visit

EDITABLE = {"team": pb.LAYER_TEAM, "personal": pb.LAYER_PERSONAL}
_TOP_DOWN = ["personal", "team", "production"]

pages = Pages()


def editable_layer(visit: Visit) -> str:
    if visit.path("layer") not in EDITABLE:
        raise NOT_FOUND.error()
    return visit.path("layer")


def seen_revision(visit: Visit) -> int:
    """The revision that the form was made from. 0 expects that the layer is not set."""
    return int(visit.text("revision")[:18]) if visit.text("revision").isdecimal() else 0


def beneath(layers: dict[str, pb.PolicyLayer], layer: str) -> pb.Policy | None:
    lower = _TOP_DOWN[_TOP_DOWN.index(layer) + 1 :]
    return next((layers[name].policy for name in lower if name in layers), None)


@pages.get("/agents", "read_policies")
async def list_agents(visit: Visit) -> Response:
    return visit.render("agents/list.html", agents=await visit.agents())


@pages.get("/agents/{agent}", "read_policies")
async def show_agent(visit: Visit) -> Response:
    layers = await visit.layers(visit.path("agent"))
    shown = visit.query("layer")
    return visit.render(
        "agents/agent.html",
        agent=visit.path("agent"),
        layers=layers,
        shown=shown if shown in _TOP_DOWN else next(reversed(layers), "production"),
        unpublished=_own_changes(layers, "team"),
    )


@pages.post("/agents/{agent}/switch/{layer}", "edit_policies")
async def switch(visit: Visit) -> Response:
    agent, layer, on = visit.path("agent"), editable_layer(visit), bool(visit.text("enabled"))
    # With no expected revision: the switch keeps the rest of the layer, whoever wrote it.
    request = pb.SetPolicyRequest(agent=agent, layer=EDITABLE[layer], enabled=on)
    await visit.ask(visit.client.policy.SetPolicy, request)
    state = "on" if on else "off"
    if layer == "team":
        notice = f"The team draft is switched {state}. Real calls follow the published policy."
        return visit.redirect(f"{agent_path(agent)}/publish", notice)
    return visit.redirect(link(agent_path(agent), layer=layer), f"Your version is {state}.")


@pages.get("/agents/{agent}/publish", "read_policies")
async def review_draft(visit: Visit) -> Response:
    return await _review(visit, "agents/publish.html", "team")


@pages.post("/agents/{agent}/publish", "edit_policies")
async def publish(visit: Visit) -> Response:
    agent = visit.path("agent")
    request = pb.PublishPolicyRequest(agent=agent, expect_revision=seen_revision(visit))
    try:
        await visit.ask(visit.client.policy.PublishPolicy, request)
    except RpcError as error:
        if not is_stale(error):
            raise
        return await _review(visit, "agents/publish.html", "team", stale=True)
    return visit.redirect(agent_path(agent), "Published. Real calls use this policy now.")


@pages.get("/agents/{agent}/discard/{layer}", "edit_policies")
async def review_discard(visit: Visit) -> Response:
    return await _review(visit, "agents/discard.html", editable_layer(visit))


@pages.post("/agents/{agent}/discard/{layer}", "edit_policies")
async def discard(visit: Visit) -> Response:
    agent, layer = visit.path("agent"), editable_layer(visit)
    request = pb.ClearPolicyRequest(
        agent=agent, layer=EDITABLE[layer], expect_revision=seen_revision(visit)
    )
    try:
        await visit.ask(visit.client.policy.ClearPolicy, request)
    except RpcError as error:
        if not is_stale(error):
            raise
        return await _review(visit, "agents/discard.html", layer, stale=True)
    return visit.redirect(agent_path(agent), "Discarded.")


async def _review(visit: Visit, template: str, layer: str, stale: bool = False) -> Response:
    layers = await visit.layers(visit.path("agent"))
    return visit.render(
        template,
        status=409 if stale else 200,
        agent=visit.path("agent"),
        layer=layer,
        layers=layers,
        changes=_own_changes(layers, layer),
        stale=stale,
    )


def _own_changes(layers: dict[str, pb.PolicyLayer], layer: str) -> list[Change]:
    return changes(beneath(layers, layer), layers[layer].policy) if layer in layers else []
