from pathlib import Path

import click

from regulars.cli.callers import (
    CONTACT_HELP,
    contact_label,
    contacts_named,
    label,
    look_up,
)
from regulars.cli.errors import Exit, Failure
from regulars.cli.family import Family
from regulars.cli.files import OUTPUT, STANDARD, private_output
from regulars.cli.output import count, day, print_json, say, table
from regulars.cli.paging import limit_option, listed
from regulars.cli.records import record_line
from regulars.cli.secret_input import read_secret
from regulars.cli.session import (
    Session,
    agent_option,
    not_blank,
    only_agent_option,
    pass_session,
    person_option,
    yes_option,
)
from regulars.v1.contact_pb2 import (
    Contact,
    ExportContactRequest,
    JoinPeopleRequest,
    ListContactsRequest,
    MergeContactsRequest,
    SetCredentialRequest,
    UnmergeContactsRequest,
)


@click.group(cls=Family, epilog=CONTACT_HELP)
def contacts() -> None:
    """People, across agents. `regulars contacts [TEXT]` lists or searches them."""


@contacts.command("list")
@click.argument("text", nargs=-1)
@only_agent_option
@limit_option
@pass_session
def list_(session: Session, text: tuple[str, ...], agent: str, limit: int) -> None:
    """List contacts, or search by part of a number, an id or a fact."""
    request = ListContactsRequest(query=" ".join(text), agent=agent)
    found = listed(session.client.contacts.ListContacts, request, lambda p: p.contacts, limit)
    if session.json:
        print_json({"contacts": found})
        return
    rows = (
        (
            ", ".join(label(profile.caller) for profile in contact.profiles),
            contact.full_name,
            contact.facts,
            ", ".join(sorted({name for profile in contact.profiles for name in profile.agents})),
            day(contact.updated_at),
            contact.id,
            "; ".join(fact.value for fact in contact.matches),
        )
        for contact in found
    )
    table(
        ("contact", "name", "facts", "agents", "updated", "id", "matched"),
        rows,
        empty="No contacts found.",
    )


contacts.add_command(list_, "search")


@contacts.command(epilog=CONTACT_HELP)
@click.argument("names", metavar="CONTACT CONTACT...", nargs=-1, required=True)
@pass_session
def merge(session: Session, names: tuple[str, ...]) -> None:
    """Group contacts that are one person. What each agent recalls stays the same."""
    ids = list(dict.fromkeys(_one(session, name).id for name in names))
    if len(ids) < 2:
        raise Failure("A merge needs two different contacts.", Exit.BAD_INPUT)
    merged = session.client.contacts.MergeContacts(MergeContactsRequest(ids=ids))
    session.report(merged, f"Merged: {contact_label(merged.contact)}")


@contacts.command(epilog=CONTACT_HELP)
@click.argument("contact")
@person_option
@click.option("--all", "everyone", is_flag=True, help="Separate every profile, not just this one.")
@pass_session
def unmerge(session: Session, contact: str, person: str, everyone: bool) -> None:
    """Take CONTACT out of the contact that it was merged into."""
    request = UnmergeContactsRequest(id=_one(session, contact, person).id)
    if not everyone and request.id != contact:
        request.caller.CopyFrom(look_up(session, contact, person).caller)
    parted = session.client.contacts.UnmergeContacts(request)
    session.report(parted, *(f"Separate: {contact_label(each)}" for each in parted.contacts))


@contacts.command(epilog=CONTACT_HELP)
@click.argument("contact")
@click.argument("other", metavar="NAME", callback=not_blank)
@person_option
@yes_option
@pass_session
def join(session: Session, contact: str, other: str, person: str, yes: bool) -> None:
    """Make one person of NAME and --person, or the line's first person, for agents too."""
    caller = look_up(session, contact).caller
    caller.person = person
    session.confirm(f"Make one person of {other} and {label(caller)}?", yes)
    joined = session.client.contacts.JoinPeople(
        JoinPeopleRequest(caller=caller, other_person=other)
    )
    session.report(joined, f"Joined: {contact_label(joined.contact)}")


@contacts.command(epilog=CONTACT_HELP)
@click.argument("contact")
@agent_option
@person_option
@click.option("--remove", is_flag=True, help="Remove the credential.")
@pass_session
def credential(session: Session, contact: str, agent: str, person: str, remove: bool) -> None:
    """Set the secret that verifies CONTACT. It comes from a hidden prompt or standard input."""
    agent = session.agent(agent)
    caller = look_up(session, contact, person).caller
    secret = "" if remove else read_secret("Secret")
    request = SetCredentialRequest(agent=agent, caller=caller, secret=secret, remove=remove)
    session.report(
        session.client.contacts.SetCredential(request),
        f"{'Removed' if remove else 'Set'} the credential of {label(caller)} for {agent}.",
    )


@contacts.command(epilog=CONTACT_HELP)
@click.argument("contact")
@click.argument("file", type=OUTPUT, default="-")
@person_option
@pass_session
def export(session: Session, contact: str, file: Path, person: str) -> None:
    """Write what `regulars forget` would erase of one person, as JSON Lines.

    Given a contact's own id, it also covers every profile that was merged into that contact.
    A queued call is never exported.
    """
    found = _one(session, contact, person)
    request = ExportContactRequest(id=found.id)
    if found.id != contact:
        request = ExportContactRequest(caller=look_up(session, contact, person).caller)
    entries, covered = 0, list[Contact]()
    with private_output(file) as output:
        for part in session.client.contacts.ExportContact(request):
            covered += part.contacts
            output.writelines(record_line("contact", each) for each in part.contacts)
            output.writelines(record_line("entry", each) for each in part.entries)
            output.writelines(record_line("sandbox_entry", each) for each in part.sandbox_entries)
            entries += len(part.entries) + len(part.sandbox_entries)
    exported = [profile for each in covered for profile in each.profiles]
    left_out = [profile.caller for profile in found.profiles if profile not in exported]
    if left_out:
        say(
            f"Left out: more is held under {', '.join(map(label, left_out))}, merged with this "
            f"or taught on other numbers. For all of it: regulars contacts export {found.id}",
            err=True,
        )
    if file != STANDARD:
        who = "; ".join(map(contact_label, covered))
        session.report(
            {"file": str(file), "entries": entries, "left_out": left_out},
            f"Wrote {count(entries, 'entry', 'entries')} about {who} to {file}.",
        )


def _one(session: Session, text: str, person: str = "") -> Contact:
    found = contacts_named(session, text, person)
    if len(found) > 1:
        hint = "Name one by its own id, which `regulars contacts CONTACT` prints."
        raise Failure(f"{len(found)} contacts are on that line or id.", Exit.BAD_INPUT, hint)
    return found[0]
