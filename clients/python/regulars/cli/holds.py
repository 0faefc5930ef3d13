import click

from regulars.cli.callers import CONTACT_HELP, SAY_WHICH, label, look_up
from regulars.cli.errors import Exit, Failure
from regulars.cli.family import Family
from regulars.cli.output import day, print_json, table
from regulars.cli.session import Session, pass_session, yes_option
from regulars.v1.workspace_pb2 import Hold, ListHoldsRequest, PlaceHoldRequest, ReleaseHoldRequest


@click.group(cls=Family)
def holds() -> None:
    """Legal holds, which stop erasure and retention. `regulars holds` lists them."""


@holds.command("list")
@pass_session
def list_(session: Session) -> None:
    """List the holds."""
    found = session.client.workspace.ListHolds(ListHoldsRequest())
    if session.json:
        print_json(found)
        return
    rows = ((_covers(hold), hold.reason, day(hold.created_at), hold.id) for hold in found.holds)
    table(("covers", "reason", "placed", "id"), rows, empty="There are no holds.")


@holds.command(epilog=CONTACT_HELP)
@click.argument("contact", required=False)
@click.option("--workspace", "everyone", is_flag=True, help="Cover everyone.")
@click.option("--reason", required=True, help="Why. It is deleted with the hold.")
@pass_session
def place(session: Session, contact: str | None, everyone: bool, reason: str) -> None:
    """Place a hold on CONTACT, for every agent, or on the whole workspace."""
    if (contact is None) != everyone:
        raise click.UsageError("Give CONTACT or --workspace.")
    request = PlaceHoldRequest(reason=reason, whole_workspace=everyone)
    if contact is not None:
        lookup = look_up(session, contact)
        if not lookup.certain:
            message = "Nothing is held under that, so it could be a number or an app id."
            raise Failure(message, Exit.BAD_INPUT, SAY_WHICH)
        request.caller.CopyFrom(lookup.caller)
    placed = session.client.workspace.PlaceHold(request)
    session.report(placed, f"Placed the hold {placed.hold.id} on {_covers(placed.hold)}.")


@holds.command()
@click.argument("hold_id", metavar="ID")
@yes_option
@pass_session
def release(session: Session, hold_id: str, yes: bool) -> None:
    """Release a hold. Retention then erases what it had kept past its time."""
    session.confirm(f"Release the hold {hold_id}?", yes)
    released = session.client.workspace.ReleaseHold(ReleaseHoldRequest(id=hold_id))
    session.report(released, f"Released the hold {hold_id}.")


def _covers(hold: Hold) -> str:
    return label(hold.caller) or "the whole workspace"
