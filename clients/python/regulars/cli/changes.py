import time

import click
import grpc

from regulars import RegularsError
from regulars.cli.callers import CONTACT_HELP, label, look_up
from regulars.cli.output import count, day, moment, print_json, say, table, word
from regulars.cli.paging import limit_option, listed
from regulars.cli.session import (
    Session,
    narrowing_option,
    only_agent_option,
    pass_session,
    person_option,
)
from regulars.cli.show import entry_table, taught_by, topic
from regulars.v1.entry_pb2 import OP_INVALIDATE, Op
from regulars.v1.memory_pb2 import ChangesRequest, WatchRequest, WatchResponse

_TEMPORARY = (
    grpc.StatusCode.UNAVAILABLE,
    grpc.StatusCode.RESOURCE_EXHAUSTED,
    grpc.StatusCode.CANCELLED,
)
_SECONDS_BETWEEN_TRIES = 0.5


@click.command(epilog=CONTACT_HELP)
@click.argument("contact", required=False)
@only_agent_option
@person_option
@narrowing_option("--call", "call_id", help="What this call left, and what was held before it.")
@limit_option
@click.option("--follow", "-f", is_flag=True, help="Print changes as they commit, until Ctrl-C.")
@narrowing_option("--cursor", help="With --follow: go on after this cursor, which --json prints.")
@click.option("--from-start", is_flag=True, help="With --follow: replay all that is held first.")
@pass_session
def changes(
    session: Session,
    contact: str | None,
    agent: str,
    person: str,
    call_id: str,
    limit: int,
    follow: bool,
    cursor: str,
    from_start: bool,
) -> None:
    """List what was stored, newest first, for everyone or for CONTACT.

    --follow adds endings and erasures, and resumes by itself with no gap or repeat.
    """
    if follow and (contact is not None or call_id):
        raise click.UsageError("--follow covers every contact and call.")
    if not follow and (cursor or from_start):
        raise click.UsageError("--cursor and --from-start need --follow.")
    if person and contact is None:
        raise click.UsageError("--person needs a CONTACT.")
    if follow:
        from_now = not (cursor or from_start)
        _follow(session, WatchRequest(agent=agent, cursor=cursor, from_now=from_now))
        return
    caller = None if contact is None else look_up(session, contact, person).caller
    request = ChangesRequest(agent=agent, caller=caller, call_id=call_id)
    if call_id:
        _call(session, request)
    else:
        _history(session, request, limit)


def _history(session: Session, request: ChangesRequest, limit: int) -> None:
    entries = listed(session.client.memory.Changes, request, lambda page: page.history, limit)
    if session.json:
        print_json({"history": entries})
        return
    rows = (
        (
            moment(e.created_at),
            e.agent,
            label(e.caller),
            topic(e),
            e.value,
            day(e.ended_at),
            taught_by(e),
            e.id,
        )
        for e in entries
    )
    header = ("stored (UTC)", "agent", "contact", "category", "value", "until", "from", "id")
    table(header, rows, empty="Nothing is stored.")


def _call(session: Session, request: ChangesRequest) -> None:
    request.page_size = 1
    page = session.client.memory.Changes(request)
    left = page.changes
    if session.json:
        print_json({"changes": left, "initial_memory": list(page.initial_memory)})
        return
    summary = [left.summary] if left.HasField("summary") else []
    for title, entries in (
        ("Left by the call", [*left.facts, *summary, *left.open_items]),
        ("Ended by the call", left.ended),
        ("Held before it", page.initial_memory),
    ):
        say(title, bold=True)
        entry_table(entries, empty="Nothing.")


def _follow(session: Session, request: WatchRequest) -> None:
    connected = False
    while True:
        try:
            for event in session.client.memory.Watch(request):
                if not connected:
                    connected = True
                    say("Following changes. Ctrl-C stops.", err=True)
                _print_event(session, event)
                request.cursor, request.from_now = event.cursor, False
        except grpc.RpcError as error:
            refusal = RegularsError.from_rpc(error)
            if refusal.code not in _TEMPORARY or refusal.reason == "DISK_FULL":
                raise
        if connected:
            connected = False
            say("Lost the server. Trying again…", err=True)
        time.sleep(_SECONDS_BETWEEN_TRIES)


def _print_event(session: Session, event: WatchResponse) -> None:
    if event.HasField("operation"):
        op, entry = event.operation.op, event.operation.entry
        at = moment(entry.ended_at if op == OP_INVALIDATE else entry.created_at)
        what = f"{word(Op.Name(op), 'OP')}  {label(entry.caller)}  {topic(entry)}: {entry.value}"
        session.report(event, f"{at}  {entry.agent}  {what}")
    elif event.HasField("erasure"):
        gone = event.erasure
        cause = f"receipt {gone.receipt_id}" if gone.receipt_id else "retention"
        what = f"erase  {count(len(gone.entry_ids), 'entry', 'entries')} ({cause})"
        session.report(
            event, f"{time.strftime('%Y-%m-%d %H:%M:%S', time.gmtime())}  {gone.agent}  {what}"
        )
