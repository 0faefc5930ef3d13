from collections.abc import Iterable

import click
from google.protobuf.timestamp_pb2 import Timestamp

from regulars.cli.callers import CONTACT_HELP, contact_label, contacts_named
from regulars.cli.dates import date_option
from regulars.cli.output import day, print_json, say, table, word
from regulars.cli.session import Session, only_agent_option, pass_session, person_option
from regulars.v1.contact_pb2 import GetContactRequest, GetContactResponse
from regulars.v1.entry_pb2 import KIND_FACT, Entry, Kind

_HISTORY_SHOWN = 1_000


@click.command(epilog=CONTACT_HELP)
@click.argument("contact")
@only_agent_option
@person_option
@click.option("--as-of", metavar="DATE", callback=date_option, help="What held at that time.")
@click.option("--quotes", is_flag=True, help="Add the caller's own words.")
@pass_session
def show(
    session: Session,
    contact: str,
    agent: str,
    person: str,
    as_of: Timestamp | None,
    quotes: bool,
) -> None:
    """Show what is held about CONTACT: current facts, then those that stopped holding."""
    memories = [
        session.client.contacts.GetContact(GetContactRequest(id=found.id, agent=agent, as_of=as_of))
        for found in contacts_named(session, contact, person)
    ]
    if session.json:
        print_json({"contacts": memories})
        return
    for place, memory in enumerate(memories):
        if place:
            say()
        _print(memory, quotes)


def _print(memory: GetContactResponse, quotes: bool) -> None:
    say(contact_label(memory.contact), bold=True)
    current = sorted(memory.entries, key=lambda entry: (entry.kind, entry.category.casefold()))
    entry_table(current, quotes=quotes, empty="Nothing holds.")
    if memory.history:
        say()
        say("No longer holds", bold=True)
        entry_table(memory.history, quotes=quotes)
    if len(memory.history) >= _HISTORY_SHOWN:
        say("`regulars contacts export` has the older ones too.")


def topic(entry: Entry) -> str:
    return entry.category if entry.kind == KIND_FACT else f"({word(Kind.Name(entry.kind), 'KIND')})"


def taught_by(entry: Entry) -> str:
    return f"call {entry.call_id}" if entry.call_id else "owner"


def _last_day(entry: Entry) -> str:
    """Returns the last day on which a fact holds, or "" if it has no end.

    A fact that holds until Friday ends as Saturday begins.
    """
    if not entry.HasField("holds_until"):
        return ""
    return day(Timestamp(seconds=entry.holds_until.seconds - 1))


def entry_table(entries: Iterable[Entry], *, quotes: bool = False, empty: str = "") -> None:
    rows = (
        (
            topic(entry),
            entry.value,
            day(entry.since),
            day(entry.ended_at) or _last_day(entry),
            entry.agent,
            taught_by(entry),
            entry.id,
            entry.quote * quotes,
        )
        for entry in entries
    )
    header = ("category", "value", "since", "until", "agent", "from", "id", "their words")
    table(header, rows, empty=empty)
