import click

from regulars.cli.family import Family
from regulars.cli.output import day, print_json, say, table, word
from regulars.cli.session import Session, pass_session, yes_option
from regulars.v1.workspace_pb2 import (
    CreateKeyRequest,
    ListKeysRequest,
    RevokeKeyRequest,
    Role,
    Scope,
)


@click.group(cls=Family)
def keys() -> None:
    """The workspace's API keys. `regulars keys` lists them."""


@keys.command("list")
@pass_session
def list_(session: Session) -> None:
    """List the keys, without their secrets."""
    found = session.client.workspace.ListKeys(ListKeysRequest())
    if session.json:
        print_json(found)
        return
    rows = (
        (
            key.name,
            word(Role.Name(key.role), "ROLE") + " (server)" * key.server,
            ", ".join(word(Scope.Name(scope), "SCOPE") for scope in key.scopes),
            ", ".join(key.agents) or "all",
            day(key.created_at),
            day(key.revoked_at),
            key.id,
        )
        for key in found.keys
    )
    table(("name", "role", "scopes", "agents", "created", "revoked", "id"), rows)


@keys.command()
@click.argument("name")
@click.option(
    "--role",
    type=click.Choice(["runtime", "viewer", "operator", "owner"]),
    default="runtime",
    show_default=True,
    help="A runtime key can Remember, Recall and Verify.",
)
@click.option(
    "--scope", "scopes", type=click.Choice(["read", "write"]), multiple=True, help="[default: both]"
)
@click.option("--agent", "-a", "agents", multiple=True, help="Limit it to this agent. Repeatable.")
@pass_session
def create(
    session: Session, name: str, role: str, scopes: tuple[str, ...], agents: tuple[str, ...]
) -> None:
    """Make a key. Its secret alone goes to standard output, this once."""
    request = CreateKeyRequest(
        name=name,
        role=Role.Value(f"ROLE_{role.upper()}"),
        scopes=[Scope.Value(f"SCOPE_{scope.upper()}") for scope in scopes],
        agents=agents,
    )
    made = session.client.workspace.CreateKey(request)
    if not session.json:
        say(f"Made the {role} key {made.key.id}. Its secret is not shown again.", err=True)
    session.report(made, made.secret)


@keys.command()
@click.argument("key_id", metavar="ID")
@yes_option
@pass_session
def revoke(session: Session, key_id: str, yes: bool) -> None:
    """Revoke a key, at once and on every replica."""
    session.confirm(f"Revoke the key {key_id}, for good?", yes)
    revoked = session.client.workspace.RevokeKey(RevokeKeyRequest(id=key_id))
    session.report(revoked, f"Revoked {revoked.key.name or revoked.key.id}.")
