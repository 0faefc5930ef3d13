"""The workspace's settings, and those of other workspaces for whoever runs the server."""

import re
from contextlib import suppress

import click
from google.protobuf.duration_pb2 import Duration

from regulars.cli.errors import Exit, Failure
from regulars.cli.failed_calls import failed, retry
from regulars.cli.family import Family
from regulars.cli.output import count, print_json, say, table, word
from regulars.cli.secret_input import read_secret
from regulars.cli.session import Session, pass_session, yes_option
from regulars.cli.workspace_logs import audit, receipts
from regulars.periods import read_period
from regulars.v1 import workspace_pb2 as api

_SECONDS_A_DAY = 86_400


@click.group(cls=Family)
def workspace() -> None:
    """The key's workspace. `regulars workspace` shows its settings."""


@workspace.command()
@pass_session
def show(session: Session) -> None:
    """Show the settings, and the key in use."""
    found = session.client.workspace.GetWorkspace(api.GetWorkspaceRequest())
    if session.json:
        print_json(found)
        return
    key = found.key
    # Other keys are told only the first five, and blanks would read as "for ever" and "no limit".
    whole = key.role == api.ROLE_OWNER and not key.agents
    settings = _settings(found.workspace)[: None if whole else 5]
    table((), [*settings, ("key", f"{key.name} ({word(api.Role.Name(key.role), 'ROLE')})")])


def _period(_: click.Context, __: click.Parameter, text: str | None) -> Duration | None:
    if text is None:
        return None
    with suppress(ValueError):
        period = read_period(text)
        if not (period.nanos or period.seconds % _SECONDS_A_DAY):
            return period
    raise click.BadParameter("write it like 90d, 12w, 2y or forever.")


@workspace.command("set")
@click.option("--region", metavar="COUNTRY", help="Of national numbers, such as ES, or none.")
@click.option(
    "--time-zone", metavar="ZONE", help="Of the console and of calls, such as Europe/Madrid."
)
@click.option("--retention", metavar="PERIOD", callback=_period, help="90d, 12w, 2y or forever.")
@click.option(
    "--queue-calls",
    type=click.Choice(["on", "off"], case_sensitive=False),
    help="Keep a call that can't be read now, encrypted, and read it later.",
)
@yes_option
@pass_session
def set_(
    session: Session,
    region: str | None,
    time_zone: str | None,
    retention: Duration | None,
    queue_calls: str | None,
    yes: bool,
) -> None:
    """Change the region, the time zone or the retention, or switch the queue.

    With the queue off no transcript is ever stored, and a call that fails is lost unless the
    agent's runtime sends it again. Switching it off deletes the waiting calls unread.
    """
    if all(each is None for each in (region, time_zone, retention, queue_calls)):
        raise click.UsageError("Give --region, --time-zone, --retention or --queue-calls.")
    if retention and retention.seconds:
        age = count(retention.seconds // _SECONDS_A_DAY, "day")
        session.confirm(f"Erase every entry once it is {age} old, old ones now, for good?", yes)
    if queue_calls == "off":
        now = session.client.workspace.GetWorkspace(api.GetWorkspaceRequest()).workspace
        if now.queued_calls:
            waiting = count(now.queued_calls, "waiting call")
            say(f"Switching the queue off deletes {waiting} unread.", err=True)
            session.confirm("Switch it off?", yes)
    if region is not None:
        region = "" if region.lower() == "none" else region.upper()
    request = api.UpdateWorkspaceRequest(
        region=region,
        time_zone=time_zone,
        retention=retention,
        queue_calls=None if queue_calls is None else queue_calls == "on",
    )
    _print(session, session.client.workspace.UpdateWorkspace(request).workspace)


@workspace.command("provider-key")
@click.argument("provider", type=click.Choice(["openai", "anthropic"]))
@click.option("--remove", is_flag=True, help="Remove the key.")
@pass_session
def provider_key(session: Session, provider: str, remove: bool) -> None:
    """Store a model provider's key. It comes from a hidden prompt or standard input."""
    secret = "" if remove else read_secret("Provider key")
    request = api.SetProviderKeyRequest(provider=provider, secret=secret, remove=remove)
    session.report(
        session.client.workspace.SetProviderKey(request),
        f"{'Removed' if remove else 'Stored'} the {provider} key.",
    )


for command in (receipts, failed, retry, audit):
    workspace.add_command(command)


@workspace.command("list")
@pass_session
def list_(session: Session) -> None:
    """List every workspace. Server key only."""
    found = session.client.workspace.ListWorkspaces(api.ListWorkspacesRequest())
    if session.json:
        print_json(found)
        return
    header = [name for name, _ in _settings(api.Workspace())]
    table(header, ([value for _, value in _settings(each)] for each in found.workspaces))


@workspace.command()
@click.argument("name")
@click.option("--region", default="", metavar="COUNTRY", help="Of national numbers, such as ES.")
@pass_session
def create(session: Session, name: str, region: str) -> None:
    """Make a workspace, and print its owner key. Server key only."""
    request = api.CreateWorkspaceRequest(name=name, region=region.upper())
    made = session.client.workspace.CreateWorkspace(request)
    if not session.json:
        say(f"Made the workspace {made.workspace.id}. Its key is not shown again.", err=True)
    session.report(made, made.secret)


@workspace.command()
@click.argument("name", metavar="WORKSPACE")
@pass_session
def suspend(session: Session, name: str) -> None:
    """Stop a workspace's writes. Server key only."""
    request = api.SuspendWorkspaceRequest(id=_id_of(session, name))
    _print(session, session.client.workspace.SuspendWorkspace(request).workspace)


@workspace.command()
@click.argument("name", metavar="WORKSPACE")
@pass_session
def resume(session: Session, name: str) -> None:
    """Lift a suspension. Server key only."""
    request = api.SuspendWorkspaceRequest(id=_id_of(session, name), resume=True)
    _print(session, session.client.workspace.SuspendWorkspace(request).workspace)


@workspace.command()
@click.argument("name", metavar="WORKSPACE")
@click.argument("facts")
@pass_session
def quota(session: Session, name: str, facts: str) -> None:
    """Limit a workspace to FACTS current facts, or none. Server key only."""
    if not re.fullmatch(r"none|[0-9]{1,15}", facts):
        raise click.BadParameter("write a whole number, or none.", param_hint="FACTS")
    most = None if facts == "none" else int(facts)
    request = api.SetQuotaRequest(id=_id_of(session, name), fact_quota=most)
    _print(session, session.client.workspace.SetQuota(request).workspace)


def _id_of(session: Session, name: str) -> str:
    found = session.client.workspace.ListWorkspaces(api.ListWorkspacesRequest()).workspaces
    ids = [each.id for each in found if name in (each.id, each.name)]
    hint = "`regulars workspace list` has their ids."
    if not ids:
        raise Failure("No workspace has that name or id.", Exit.NOT_FOUND, hint)
    if len(ids) > 1:
        raise Failure("Several workspaces have that name.", Exit.BAD_INPUT, hint)
    return ids[0]


def _print(session: Session, changed: api.Workspace) -> None:
    if session.json:
        print_json({"workspace": changed})
    else:
        table((), _settings(changed))


def _settings(of: api.Workspace) -> list[tuple[str, str]]:
    days = of.retention.seconds / _SECONDS_A_DAY
    return [
        ("name", of.name),
        ("id", of.id),
        ("state", "suspended" if of.suspended else "active"),
        ("region", of.region or "none"),
        ("time zone", of.time_zone or "UTC"),
        ("retention", f"{days:g} {'day' if days == 1 else 'days'}" if days else "forever"),
        ("facts", f"{of.facts:,}"),
        ("quota", f"{of.fact_quota:,}" if of.HasField("fact_quota") else "none"),
        ("queue", "on" if of.queue_calls else "off"),
        ("queued calls", f"{of.queued_calls:,}"),
        ("providers", ", ".join(of.providers) or "none"),
    ]
