import shlex

import click

from regulars.cli.callers import CONTACT_HELP, Lookup, contact_label, label, look_up
from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.output import count
from regulars.cli.session import (
    Session,
    narrowing_option,
    pass_session,
    person_option,
    yes_option,
)
from regulars.v1.contact_pb2 import GetContactRequest
from regulars.v1.entry_pb2 import Caller
from regulars.v1.memory_pb2 import ResetRequest


@click.command(epilog=CONTACT_HELP)
@click.argument("contact")
@narrowing_option("--agent", "-a", help="Erase only what this agent keeps.")
@person_option
@click.option(
    "--reason",
    default="Erased from the command line",
    show_default=True,
    help="For the audit log.",
)
@yes_option
@pass_session
def forget(session: Session, contact: str, agent: str, person: str, reason: str, yes: bool) -> None:
    """Erase CONTACT for good: facts, history, summaries, tasks and credentials.

    It covers every agent, and everyone on that line or id, unless you narrow it.
    """
    lookup = look_up(session, contact, person)
    if not lookup.certain:
        raise Failure(
            "Nothing was found under that, as a number or an app id, so nothing was erased.",
            Exit.NOT_FOUND,
            "To erase it all the same, and get a receipt, put number: or id: before it.",
        )
    who, scope = label(lookup.caller), agent or "every agent"
    session.confirm(f"Erase {who}{_known_as(lookup)} for {scope}, for good?", yes)

    request = ResetRequest(
        agent=agent, all_agents=not agent, caller=lookup.caller, reason=reason, confirm=True
    )
    receipt = session.client.memory.Reset(request).receipt
    remaining = _remaining(session, lookup, agent)
    session.report(
        {"receipt": receipt, "still_held": remaining},
        f"Erased {count(receipt.facts, 'fact')} ({count(receipt.entries, 'entry', 'entries')} "
        f"in all) about {who}, for {scope}."
        if receipt.entries
        else f"Erased 0 facts: nothing was held about {who}, for {scope}.",
        f"Receipt: {receipt.id}",
        *(
            f"More is held under {label(caller)}, which is linked to them. "
            f"To erase that too: {_command(caller, agent)}"
            for caller in remaining
        ),
    )


def _known_as(lookup: Lookup) -> str:
    if len(lookup.contacts) > 1:
        return f" and everyone on it ({'; '.join(map(contact_label, lookup.contacts))})"
    return "".join(f" ({contact.name})" for contact in lookup.contacts if contact.name)


def _remaining(session: Session, lookup: Lookup, agent: str) -> list[Caller]:
    """Profiles that were merged with this one, or that had only some entries taught on it."""
    remaining = []
    for contact in lookup.contacts:
        for profile in contact.profiles:
            with refusal_of(Exit.NOT_FOUND):
                now = session.client.contacts.GetContact(GetContactRequest(caller=profile.caller))
                remaining += [
                    each.caller
                    for each in now.contact.profiles
                    if each.caller == profile.caller
                    and any(agent in ("", name) for name in each.agents)
                ]
    return remaining


def _command(caller: Caller, agent: str) -> str:
    words = ["regulars", "forget", label(Caller(id=caller.id, number=caller.number))]
    words += ["--person", caller.person] if caller.person else []
    words += ["--agent", agent] if agent else []
    return shlex.join(words)
