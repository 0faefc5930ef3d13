from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.family import Family
from regulars.cli.files import INPUT
from regulars.cli.output import moment, plain, print_json, say, table
from regulars.cli.policy_edits import Edits, difference, rules
from regulars.cli.session import F, Session, agent_option, pass_session
from regulars.policy_difference import is_on
from regulars.v1 import policy_pb2 as api

_LAYERS = ("personal", "team", "production")
_USES = {"personal": "your sandbox", "team": "the draft", "production": "real calls"}

_NO_PROVIDER_KEY = (
    "No call can be read until the model has a key. See: regulars workspace provider-key --help"
)

_team_option = click.option("--team", is_flag=True, help="The team's draft, not your own layer.")


class _Policy(Family):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Lists the flags of `policy set`, since they are most often typed without `set`."""
        set_.format_options(ctx, formatter)
        self.format_commands(ctx, formatter)


@click.group(cls=_Policy, subcommand_metavar="[COMMAND]")
def policy() -> None:
    """Show or edit what an agent may remember.

    With no flags it prints all three layers. Flags add to your own layer, which only your sandbox
    uses, or with --team to the draft, which `publish` makes live. They can be repeated, and what
    they don't name is kept.

    \b
    regulars policy --agent clinic --team --remember allergies --forget payments
    regulars policy publish
    """


def _repeated(flag: str, metavar: str, help: str) -> Callable[[F], F]:
    return click.option(flag, multiple=True, metavar=metavar, help=help)


@policy.command("set")
@agent_option
@_team_option
@_repeated("--remember", "CATEGORY", "Keep facts of this kind.")
@_repeated("--forget", "PHRASE", "Never keep this.")
@_repeated("--field", "NAME[:TYPE]", "A category with one value: string, number, boolean or date.")
@_repeated("--pin", "CATEGORY", "Always recall it.")
@_repeated("--unpin", "CATEGORY", "Recall it only when it matters.")
@_repeated("--require", "CATEGORY", "Have Recall name it while it is unknown.")
@_repeated("--verified-only", "CATEGORY", "Keep it from calls that aren't verified.")
@_repeated("--expire", "CATEGORY:PERIOD", "End its facts after 90d, 12w or the like, or never.")
@_repeated("--share-with", "AGENT", "Let that agent recall and update this one's memory.")
@_repeated("--language", "TAG", "A language that callers speak, such as es.")
@_repeated("--tool", "NAME", "One of the agent's tools, which no fact may name.")
@_repeated("--drop", "NAME", "Take out a category, phrase, language, tool or sharing.")
@click.option("--model", metavar="MODEL", help="openai:NAME, anthropic:NAME or none.")
@click.option("--on/--off", "enabled", default=None, help="Switch memory on or off.")
@click.option("--file", type=INPUT, help="Replace the layer with this YAML or JSON.")
@pass_session
def set_(session: Session, /, agent: str, team: bool, file: Path | None, **flags: Any) -> None:
    """Edit your layer or the team's. The word `set` may be left out."""
    edits = Edits(**flags)
    agent = session.agent(agent)
    if file is None and edits == Edits():
        _show(session, agent)
        return
    layer = "team" if team else "personal"
    layers = api.GetPolicyResponse()
    with refusal_of(Exit.NOT_FOUND) as is_new:
        layers = _layers(session, agent)
    before = after = _in_effect(layers, layer)
    if file:
        from regulars.cli.policy_file import read_policy

        after = read_policy(file)
    request = api.SetPolicyRequest(
        agent=agent,
        layer=api.LAYER_TEAM if team else api.LAYER_PERSONAL,
        policy=edits.applied_to(after),
        expect_revision=getattr(layers, layer).revision,
    )
    revision = session.client.policy.SetPolicy(request).revision
    layers = _layers(session, agent)
    after = _in_effect(layers, layer)
    live = layers.HasField("production") and after == layers.production.policy
    session.report(
        {"agent": agent, "layer": layer, "revision": revision, "live": live, "policy": after},
        *([f"Made the agent {agent}."] if is_new else []),
        f"Saved {_title(agent, layer)}, revision {revision}.",
        *difference(before, after),
        *_unknown_receivers(session, [a for a in after.shared_with if a not in before.shared_with]),
        "Real calls already use the same." if live else _not_live(agent, layer),
    )


def _unknown_receivers(session: Session, names: list[str]) -> list[str]:
    """Returns a warning for each agent to share with that this key can't see.

    A grant may come before its agent exists, so the server can't refuse a mistyped name.
    """
    known = {agent.name for agent in session.agents()} if names else set()
    return [
        f"This key sees no agent {name}. Any agent of that name will get this one's memory."
        for name in names
        if name not in known
    ]


@policy.command()
@agent_option
@pass_session
def show(session: Session, agent: str) -> None:
    """Print all three layers."""
    _show(session, session.agent(agent))


@policy.command()
@agent_option
@_team_option
@click.option("--production", is_flag=True, help="What real calls use.")
@pass_session
def get(session: Session, agent: str, team: bool, production: bool) -> None:
    """Print a policy as a file for --file. It is your layer, or the one beneath it."""
    from regulars.cli.policy_file import policy_yaml

    agent = session.agent(agent)
    layers = _layers(session, agent)
    layer = "production" if production else "team" if team else "personal"
    if _first_set(layers, layer) is None:
        raise Failure(f"{agent} has no {layer} policy.", Exit.NOT_FOUND)
    if session.json:
        print_json(_in_effect(layers, layer))
    else:
        click.echo(policy_yaml(_in_effect(layers, layer)), nl=False)


@policy.command()
@agent_option
@click.option("--team", is_flag=True, hidden=True, expose_value=False)
@pass_session
def publish(session: Session, agent: str) -> None:
    """Make the team's draft live."""
    agent = session.agent(agent)
    layers = _layers(session, agent)
    drafted = layers.team.revision if layers.HasField("team") else None
    request = api.PublishPolicyRequest(agent=agent, expect_revision=drafted)
    revision = session.client.policy.PublishPolicy(request).revision
    session.report(
        {"agent": agent, "revision": revision},
        f"Published {agent}, revision {revision}.",
        *difference(layers.production.policy, layers.team.policy),
        "Real calls use it from now on."
        if is_on(layers.team.policy)
        else "It is switched off, so real calls remember and recall nothing.",
        *([_NO_PROVIDER_KEY] if layers.team.lacks_provider_key else []),
        *([_not_live(agent, "personal")] if _differs(layers, "personal", "team") else []),
    )


@policy.command()
@click.argument("state", type=click.Choice(["on", "off"], case_sensitive=False))
@agent_option
@pass_session
def switch(session: Session, state: str, agent: str) -> None:
    """Switch memory on or off for real calls, now. The draft stays as it is."""
    agent = session.agent(agent)
    request = api.SwitchAgentRequest(agent=agent, enabled=state == "on")
    with refusal_of(Exit.FAILED) as refused:
        revision = session.client.policy.SwitchAgent(request).revision
    for failure in refused:
        if failure.reason == "NO_DRAFT":
            failure.hint = f"Publish one first: regulars policy publish --agent {agent}"
        raise failure
    session.report(
        {"agent": agent, "revision": revision, "enabled": request.enabled},
        f"Switched {agent} {state} for real calls, revision {revision}.",
    )


@policy.command()
@agent_option
@_team_option
@pass_session
def clear(session: Session, agent: str, team: bool) -> None:
    """Remove your layer, or the team's draft. Real calls are not affected."""
    agent, layer = session.agent(agent), "team" if team else "personal"
    was_set = _first_set(_layers(session, agent), layer) == layer
    request = api.ClearPolicyRequest(
        agent=agent, layer=api.LAYER_TEAM if team else api.LAYER_PERSONAL
    )
    session.client.policy.ClearPolicy(request)
    session.report(
        {"agent": agent, "layer": layer, "cleared": was_set},
        f"Cleared {_title(agent, layer)}."
        if was_set
        else f"Nothing to clear: {_title(agent, layer)} is not set.",
    )


def _show(session: Session, agent: str) -> None:
    layers = _layers(session, agent)
    if session.json:
        print_json({"agent": agent} | plain(layers))
        return
    for name in _LAYERS:
        layer, title = getattr(layers, name), f"{agent}: {name} ({_USES[name]})"
        if _first_set(layers, name) == name:
            say(f"{title}, revision {layer.revision}, {moment(layer.updated_at)} UTC", bold=True)
            table(
                (), ((f"  {kind}", text) for kind, text in rules(layer.policy)), empty="  No rules."
            )
        else:
            say(f"{title}, not set", bold=True)
    if not layers.HasField("production"):
        say("Real calls remember and recall nothing yet.")
    for name in ("personal", "team"):
        if _differs(layers, name, "production"):
            say(_not_live(agent, name))


def _layers(session: Session, agent: str) -> api.GetPolicyResponse:
    return session.client.policy.GetPolicy(api.GetPolicyRequest(agent=agent))


def _first_set(layers: api.GetPolicyResponse, top: str) -> str | None:
    return next((name for name in _LAYERS[_LAYERS.index(top) :] if name in layers), None)


def _in_effect(layers: api.GetPolicyResponse, top: str) -> api.Policy:
    layer: api.PolicyLayer = getattr(layers, _first_set(layers, top) or top)
    return layer.policy


def _differs(layers: api.GetPolicyResponse, name: str, other: str) -> bool:
    return (
        _first_set(layers, name) == name
        and getattr(layers, name).policy != getattr(layers, other).policy
    )


def _title(agent: str, layer: str) -> str:
    return f"the team draft of {agent}" if layer == "team" else f"your own layer of {agent}"


def _not_live(agent: str, layer: str) -> str:
    publishing = f"regulars policy publish --agent {agent}"
    if layer == "team":
        return f"The draft is not live yet. To make it so: {publishing}"
    sharing = f"regulars policy get -a {agent} | regulars policy -a {agent} --team --file -"
    return f"Your own layer is not live. To make it so: {sharing} && {publishing}"
