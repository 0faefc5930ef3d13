"""The verbs that change one entry."""

from collections.abc import Callable
from typing import TypeVar

import click
from google.protobuf.timestamp_pb2 import Timestamp

from regulars.cli.callers import CONTACT_HELP, label, look_up
from regulars.cli.dates import date_option
from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.session import (
    Session,
    agent_option,
    narrowing_option,
    pass_session,
    person_option,
)
from regulars.cli.show import topic
from regulars.v1.entry_pb2 import KIND_FACT, KIND_SUMMARY, KIND_TASK, Entry
from regulars.v1.memory_pb2 import CorrectRequest, MoveRequest, RetractRequest, WriteRequest

T = TypeVar("T")
_holder_option = narrowing_option("--agent", "-a", help="Whose entry it is, if you know.")


@click.command(epilog=CONTACT_HELP)
@click.argument("contact")
@click.argument("category", required=False)
@click.argument("value", required=False)
@click.option("--summary", metavar="TEXT", help="Store a summary, not a fact.")
@click.option("--task", metavar="TEXT", help="Store an open task, not a fact.")
@click.option("--replace", is_flag=True, help="End the category's current facts.")
@click.option("--since", metavar="DATE", callback=date_option, help="When it began to hold.")
@click.option("--request-id", default="", metavar="ID", help="Makes it safe to repeat.")
@click.option("--sandbox", is_flag=True, help="Use your sandbox, not real memory.")
@agent_option
@person_option
@pass_session
def write(
    session: Session,
    contact: str,
    category: str | None,
    value: str | None,
    summary: str | None,
    task: str | None,
    replace: bool,
    since: Timestamp | None,
    request_id: str,
    sandbox: bool,
    agent: str,
    person: str,
) -> None:
    """Store a fact about CONTACT, beside those already in its category.

    \b
    regulars write +34600123456 allergies "Allergic to penicillin"
    regulars write +34600123456 --task "Call back with the results"
    """
    texts = {KIND_FACT: value, KIND_SUMMARY: summary, KIND_TASK: task}
    kinds = [kind for kind, text in texts.items() if text is not None]
    if len(kinds) != 1 or (category is None) != (value is None):
        raise click.UsageError("Give CATEGORY and VALUE, or --summary, or --task.")
    request = WriteRequest(
        agent=session.agent(agent),
        caller=look_up(session, contact, person).caller,
        category=category or "",
        value=texts[kinds[0]] or "",
        kind=kinds[0],
        replace=replace,
        since=since,
        request_id=request_id,
        sandbox=sandbox,
    )
    written = session.client.memory.Write(request)
    if written.entry.superseded:
        done = "Already in history" if written.existed else "Put in history"
        why = "It is not recalled, since something newer replaced or ended it."
        session.report(written, _line(done, written.entry), why)
        return
    done = "Replaced" if written.entry.corrected_from else "Stored"
    session.report(
        written,
        _line("Already held" if written.existed else done, written.entry),
        *(_line("Ended", entry) for entry in written.ended),
    )


@click.command()
@click.argument("entry_id", metavar="ID")
@click.argument("value")
@_holder_option
@pass_session
def correct(session: Session, entry_id: str, value: str, agent: str) -> None:
    """Give an entry a new VALUE, and keep the old one in history. `show` prints each ID."""
    corrected = _at_its_agent(
        session,
        agent,
        lambda name: session.client.memory.Correct(
            CorrectRequest(agent=name, id=entry_id, value=value)
        ),
    )
    done = "Ended it, since this is already held" if corrected.existed else "Corrected"
    session.report(corrected, _line(done, corrected.entry))


@click.command()
@click.argument("entry_id", metavar="ID")
@_holder_option
@pass_session
def retract(session: Session, entry_id: str, agent: str) -> None:
    """End a fact or summary, or close a task. It stays in history. `show` prints each ID."""
    entry = _at_its_agent(
        session,
        agent,
        lambda name: session.client.memory.Retract(RetractRequest(agent=name, id=entry_id)).entry,
    )
    session.report({"entry": entry}, _line("Ended", entry))


@click.command()
@click.argument("entry_id", metavar="ID")
@narrowing_option("--person", help="Someone else on its line, who may be new.")
@click.option("--first-person", is_flag=True, help="Whom calls that give no name are filed under.")
@narrowing_option("--category", help="Another category, for a fact.")
@_holder_option
@pass_session
def move(
    session: Session, entry_id: str, person: str, first_person: bool, category: str, agent: str
) -> None:
    """File an entry under another person on its line or another category. `show` prints each ID."""
    if (person and first_person) or not (person or first_person or category):
        raise click.UsageError("Give --person or --first-person, or --category, or both.")
    to = person if person or first_person else None
    moved = _at_its_agent(
        session,
        agent,
        lambda name: session.client.memory.Move(
            MoveRequest(agent=name, id=entry_id, person=to, category=category)
        ),
    )
    session.report(
        moved,
        _line(
            "Moved, and outdated by a newer one," if moved.entry.superseded else "Moved",
            moved.entry,
        ),
        *([_line("Holds again", moved.restored)] if moved.HasField("restored") else []),
    )


def _at_its_agent(session: Session, agent: str, change: Callable[[str], T]) -> T:
    """Makes the change under the named agent, or else under whichever agent has the entry.

    An id is unique in the workspace, so at most one agent has it.
    """
    for name in [agent] if agent else [each.name for each in session.agents()]:
        with refusal_of(Exit.NOT_FOUND):
            return change(name)
    hint = "`regulars show CONTACT` prints each entry's id and agent."
    raise Failure("There is no such entry.", Exit.NOT_FOUND, hint)


def _line(done: str, entry: Entry) -> str:
    return f"{done} for {label(entry.caller)}: {topic(entry)}: {entry.value} [{entry.id}]"
