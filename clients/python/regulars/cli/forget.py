import shlex
from collections.abc import Iterator

import click

from regulars.cli.callers import CONTACT_HELP, contact_label, label, look_up
from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.output import count, say
from regulars.cli.session import (
    Session,
    narrowing_option,
    pass_session,
    person_option,
    yes_option,
)
from regulars.v1.entry_pb2 import Caller, Receipt
from regulars.v1.memory_pb2 import ResetRequest, ResetResponse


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
@click.option("--dry-run", is_flag=True, help="Say what would go and stay, and erase nothing.")
@yes_option
@pass_session
def forget(
    session: Session, contact: str, agent: str, person: str, reason: str, dry_run: bool, yes: bool
) -> None:
    """Erase CONTACT for good: facts, history, summaries, tasks, credentials and queued calls.

    It covers every agent, and everyone on that line or id, unless you narrow it.
    """
    lookup, reset = look_up(session, contact, person), session.client.memory.Reset
    request = ResetRequest(agent=agent, all_agents=not agent, caller=lookup.caller, dry_run=True)
    preview = ResetResponse()
    # A word such as "anonymous" names nobody, so nothing is found under it.
    with refusal_of(Exit.BAD_INPUT) as refused:
        preview = reset(request)
    if refused and lookup.certain:
        raise refused[0]
    # A first call that is still queued has made no contact yet.
    if not (lookup.certain or preview.queued_calls):
        raise Failure(
            "Nothing was found under that, as a number or an app id, so nothing was erased.",
            Exit.NOT_FOUND,
            "To erase it all the same, and get a receipt, put number: or id: before it.",
        )
    who, scope = label(lookup.caller), agent or "every agent"
    plan = [
        _total("Would erase", preview, who, scope),
        *(
            f"  {contact_label(each)}: {count(each.facts, 'current fact')}"
            for each in preview.contacts
        ),
        *_remains("would remain", preview, preview, agent),
    ]
    if dry_run:
        data = _data(preview) | {"contacts": list(preview.contacts), "holds": list(preview.holds)}
        session.report(data | {"dry_run": True}, *_holds(preview), *plan)
        return
    if preview.holds:
        hint = "Nothing was erased. `regulars holds` lists the holds."
        raise Failure(" ".join(_holds(preview)), hint=hint, reason="LEGAL_HOLD")
    if not yes and not session.json:
        for line in plan:
            say(line, err=True)
    session.confirm(f"Erase {who} for {scope}, for good?", yes)

    request.dry_run, request.reason, request.confirm = False, reason, True
    done = reset(request)
    session.report(
        _data(done) | {"dry_run": False},
        _total("Erased", done, who, scope),
        f"Receipt: {done.receipt.id}",
        *_remains("remains", done, preview, agent),
    )


def _data(response: ResetResponse) -> dict[str, object]:
    return {
        "receipt": response.receipt,
        "queued_calls": response.queued_calls,
        "still_held": [p.caller for contact in response.remaining for p in contact.profiles],
    }


def _holds(preview: ResetResponse) -> list[str]:
    return [
        f"A legal hold stops this erasure{f' ({reason})' if reason else ''}."
        for reason in preview.holds
    ]


def _total(verb: str, response: ResetResponse, who: str, scope: str) -> str:
    if not (response.receipt.entries or response.queued_calls or response.contacts):
        return f"{verb} 0 facts: nothing was held about {who}, for {scope}."
    queued = f" and {count(response.queued_calls, 'queued call')}" if response.queued_calls else ""
    return f"{verb} {_entries(response.receipt)}{queued} about {who}, for {scope}."


def _entries(receipt: Receipt) -> str:
    return f"{count(receipt.facts, 'fact')} ({count(receipt.entries, 'entry', 'entries')} in all)"


def _remains(
    verb: str, response: ResetResponse, preview: ResetResponse, agent: str
) -> Iterator[str]:
    losing = [profile.caller for contact in preview.contacts for profile in contact.profiles]
    for contact in response.remaining:
        for profile in contact.profiles:
            why = (
                "it is also known from other numbers, and loses only what was taught on this one"
                if profile.caller in losing
                else "it was only merged with them"
            )
            yield (
                f"{label(profile.caller)} {verb}, since {why}. "
                f"To erase it too: {_command(profile.caller, agent)}"
            )


def _command(caller: Caller, agent: str) -> str:
    words = ["regulars", "forget", label(Caller(id=caller.id, number=caller.number))]
    words += ["--person", caller.person] if caller.person else []
    words += ["--agent", agent] if agent else []
    return shlex.join(words)
