"""The verbs that list erasure receipts and the audit log, which a privacy officer asks for."""

import click

from regulars.cli.output import moment, print_json, table
from regulars.cli.paging import limit_option, listed
from regulars.cli.session import Session, pass_session
from regulars.v1 import workspace_pb2 as api


@click.command()
@click.argument("receipt_id", metavar="[ID]", default="")
@limit_option
@pass_session
def receipts(session: Session, receipt_id: str, limit: int) -> None:
    """List the receipts of erasures, or find one."""
    request = api.ListReceiptsRequest(id=receipt_id)
    found = listed(session.client.workspace.ListReceipts, request, lambda p: p.receipts, limit)
    if session.json:
        print_json({"receipts": found})
        return
    rows = (
        (moment(r.erased_at), r.agent or "all", r.facts, r.entries, r.id, r.key_id) for r in found
    )
    table(
        ("erased (UTC)", "agent", "facts", "entries", "id", "key"), rows, empty="No receipts found."
    )


@click.command()
@limit_option
@pass_session
def audit(session: Session, limit: int) -> None:
    """List what owners and operators read and changed."""
    rpc = session.client.workspace.ListAuditEvents
    found = listed(rpc, api.ListAuditEventsRequest(), lambda page: page.events, limit)
    if session.json:
        print_json({"events": found})
        return
    rows = (
        (moment(e.at), e.key_name or e.key_id, e.action, e.agent, e.subject, e.note) for e in found
    )
    table(
        ("at (UTC)", "key", "action", "agent", "subject", "note"), rows, empty="The log is empty."
    )
