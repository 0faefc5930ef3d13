"""Agents and their layers: reading, switching, discarding and publishing."""

from grpc import RpcError
from starlette.responses import Response

from regulars.policy_difference import Change, changes
from regulars.v1 import policy_pb2 as pb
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
    """Returns the revision that the form was made from, or 0 if the layer was not set."""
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
        listed=next((a for a in await visit.agents() if a.name == visit.path("agent")), None),
        unpublished=_own_changes(layers, "team"),
    )


@pages.post("/agents/{agent}/switch/production", "edit_policies")
async def switch(visit: Visit) -> Response:
    agent, on = visit.path("agent"), bool(visit.text("enabled"))
    await visit.ask(visit.client.policy.SwitchAgent, pb.SwitchAgentRequest(agent=agent, enabled=on))
    now = "remember and recall again" if on else "remember and recall nothing from now on"
    return visit.redirect(agent_path(agent), f"Real calls {now}. The team draft is untouched.")


@pages.post("/agents/{agent}/switch/personal", "edit_policies")
async def switch_own(visit: Visit) -> Response:
    agent, on = visit.path("agent"), bool(visit.text("enabled"))
    request = pb.SetPolicyRequest(agent=agent, layer=pb.LAYER_PERSONAL, enabled=on)
    await visit.ask(visit.client.policy.SetPolicy, request)
    notice = f"Your version is {'on' if on else 'off'}."
    return visit.redirect(link(agent_path(agent), layer="personal"), notice)


@pages.get("/agents/{agent}/publish", "read_policies")
async def review_draft(visit: Visit) -> Response:
    return await _review(visit, "agents/publish.html", "team")


@pages.post("/agents/{agent}/publish", "edit_policies")
async def publish(visit: Visit) -> Response:
    agent = visit.path("agent")
    draft = (await visit.layers(agent)).get("team")
    if draft and draft.lacks_provider_key:
        return await _review(
            visit, "agents/publish.html", "team", draft.revision != seen_revision(visit)
        )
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
    if all(each.name != agent for each in await visit.agents()):
        return visit.redirect("/agents", f"Discarded. {agent} had nothing else, so it is gone.")
    return visit.redirect(agent_path(agent), "Discarded.")


async def _review(visit: Visit, template: str, layer: str, stale: bool = False) -> Response:
    layers = await visit.layers(visit.path("agent"))
    lower = beneath(layers, layer)
    return visit.render(
        template,
        status=409 if stale else 200,
        agent=visit.path("agent"),
        layer=layer,
        layers=layers,
        changes=_own_changes(layers, layer),
        # A colleague may have changed what is beneath, so this does not say who made each change.
        undoing=changes(layers[layer].policy, lower) if layer in layers and lower else [],
        stale=stale,
    )


def _own_changes(layers: dict[str, pb.PolicyLayer], layer: str) -> list[Change]:
    return changes(beneath(layers, layer), layers[layer].policy) if layer in layers else []
