"""Calls that have not been read: those in the queue, and those that the server doesn't have."""

import click

from regulars.cli.callers import label
from regulars.cli.errors import Exit, Failure
from regulars.cli.output import count, moment, print_json, say, table, word
from regulars.cli.paging import limit_option, listed
from regulars.cli.session import Session, not_blank, only_agent_option, pass_session
from regulars.v1 import workspace_pb2 as api
from regulars.v1.memory_pb2 import FailureCause

_HEADER = (
    "agent",
    "call",
    "cause",
    "attempts",
    "failed (UTC)",
    "next attempt (UTC)",
    "caller",
    "why",
)
_WAITING = "Waiting in the queue. `regulars workspace retry` tries them now."
_NOT_KEPT = "Not in the queue. Only the agent's runtime can send these again."


@click.command()
@only_agent_option
@limit_option
@pass_session
def failed(session: Session, agent: str, limit: int) -> None:
    """List the calls that are waiting to be read, and those that failed and are not."""
    rpc = session.client.workspace.ListFailedRemembers
    found = listed(rpc, api.ListFailedRemembersRequest(agent=agent), lambda p: p.failures, limit)
    if session.json:
        print_json({"failures": found})
        return
    if not found:
        say("No call is waiting, and none has failed.")
    waiting = [call for call in found if call.will_retry]
    not_kept = [call for call in found if not call.will_retry]
    if waiting:
        say(_WAITING, bold=True)
        table(_HEADER, map(_row, waiting))
    if waiting and not_kept:
        say()
    if not_kept:
        say(_NOT_KEPT, bold=True)
        table(_HEADER, map(_row, not_kept))


@click.command()
@click.argument("call_id", metavar="[CALL]", required=False, callback=not_blank)
@only_agent_option
@pass_session
def retry(session: Session, call_id: str, agent: str) -> None:
    """Try the waiting calls now, or only CALL and that caller's earlier ones."""
    request = api.RetryRemembersRequest(agent=agent, call_id=call_id)
    due = session.client.workspace.RetryRemembers(request)
    if call_id and not due.calls:
        hint = "It has been read, or only the agent's runtime can send it again."
        raise Failure("No call with that id is waiting.", Exit.NOT_FOUND, hint)
    session.report(
        due,
        f"Trying {count(due.calls, 'call')} now. `regulars workspace failed` lists what is left."
        if due.calls
        else "No call is waiting.",
    )


def _row(call: api.FailedRemember) -> tuple[object, ...]:
    cause = word(FailureCause.Name(call.cause), "FAILURE_CAUSE") if call.cause else "not tried yet"
    times = moment(call.failed_at), moment(call.retry_at)
    return call.agent, call.call_id, cause, call.attempts, *times, label(call.caller), call.detail
