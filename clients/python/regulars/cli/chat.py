"""`regulars chat`."""

import sys
from collections.abc import Iterator
from uuid import uuid4

import click

from regulars.cli.callers import caller_by_shape
from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.output import day, print_json, say, word
from regulars.cli.remembering import remember
from regulars.cli.session import Session, agent_option, pass_session, person_option
from regulars.v1 import memory_pb2 as memory
from regulars.v1.entry_pb2 import OP_ADD, OP_INVALIDATE, OP_UPDATE, Entry, Kind

_HANG_UP = ("/bye", "/quit", "/exit")
_SPEAKERS = {"agent": memory.SPEAKER_AGENT, "caller": memory.SPEAKER_CALLER}
_DONE = {OP_ADD: "kept", OP_UPDATE: "updated", OP_INVALIDATE: "ended"}
_WHY = {
    memory.REFUSAL_REASON_OUTSIDE_POLICY: "the policy has no such category",
    memory.REFUSAL_REASON_FORGET: "it falls under the policy's `forget`",
    memory.REFUSAL_REASON_WRONG_TYPE: "it is not of the category's type",
    memory.REFUSAL_REASON_NO_EVIDENCE: "the caller didn't say it of themselves",
    memory.REFUSAL_REASON_NOT_HELD: "it changes a fact that isn't held",
    memory.REFUSAL_REASON_WRONG_CATEGORY: "it changes a fact of another category",
    memory.REFUSAL_REASON_DUPLICATE: "it is held already",
    memory.REFUSAL_REASON_TOOL_NAME: "it names one of the agent's tools",
    memory.REFUSAL_REASON_SECRET: "it holds a secret, such as a card number, PIN or access code",
    memory.REFUSAL_REASON_BAD_VALUE: "it is empty or too long",
    memory.REFUSAL_REASON_STALE: "something newer says otherwise",
    memory.REFUSAL_REASON_UNVERIFIED: "it needs a verified call (try --verified)",
    memory.REFUSAL_REASON_QUOTA: "the quota is full",
    memory.REFUSAL_REASON_UNSURE: "the reader was not sure of it",
}
_NOT_READ = {
    memory.OUTCOME_NOBODY: "That number is a withheld one, so nothing is kept.",
    memory.OUTCOME_NO_POLICY: "The agent has no policy, or it is switched off, so nothing is kept.",
    memory.OUTCOME_ERASED: "The caller was erased during the call, so nothing is kept.",
}


@click.command()
@click.option("--as", "contact", metavar="CONTACT", required=True, help="A number or an app id.")
@agent_option
@person_option
@click.option("--fresh", is_flag=True, help="First erase what your sandbox holds about them.")
@click.option("--verified", is_flag=True, help="Play a caller who has proved who they are.")
@pass_session
def chat(
    session: Session, contact: str, agent: str, person: str, fresh: bool, verified: bool
) -> None:
    """Type a call in your sandbox, and see what is recalled and kept.

    Each line is the caller's, unless it starts with "agent:". /bye or Ctrl-D hangs up, and Ctrl-C
    leaves without remembering. The sandbox keeps what it learns for your next chat, and no real
    contact is touched. With --json, each turn and the hang-up print one line.
    """
    stub, agent = session.client.memory, session.agent(agent)
    caller, call_id = caller_by_shape(contact, person), f"chat-{uuid4().hex}"
    if fresh:
        stub.Reset(
            memory.ResetRequest(
                agent=agent, caller=caller, reason="chat", confirm=True, sandbox=True
            )
        )
    if verified:
        stub.Verify(
            memory.VerifyRequest(
                agent=agent, caller=caller, call_id=call_id, signed_in=True, sandbox=True
            )
        )
    call = memory.RememberRequest(agent=agent, caller=caller, call_id=call_id, sandbox=True)

    def recall(query: str) -> None:
        request = memory.RecallRequest(
            agent=agent,
            caller=caller,
            query=query,
            context=call.turns[-7:-1],
            call_id=call_id,
            sandbox=True,
        )
        _show_recall(session, query, stub.Recall(request))

    recall("")
    for turn in _typed_turns(prompt=sys.stdin.isatty() and not session.json):
        call.turns.append(turn)
        if turn.speaker == memory.SPEAKER_CALLER:
            # A turn that can't be a query is still part of the call.
            with refusal_of(Exit.BAD_INPUT, Exit.UNREACHABLE) as refused:
                recall(turn.text)
            for failure in refused:
                say(f"  nothing recalled: {failure.message}", err=True)
    if call.turns:
        _show_hang_up(session, remember(session, call))


def _typed_turns(*, prompt: bool) -> Iterator[memory.Turn]:
    if prompt:
        say('Type as the caller, or start a line with "agent:". /bye or Ctrl-D hangs up.')
    while True:
        if prompt:
            click.echo("> ", nl=False)
        typed = sys.stdin.buffer.readline().decode("utf-8-sig", errors="replace")
        line = typed.strip()
        if not typed or line.lower() in _HANG_UP:
            return
        name, _, rest = line.partition(":")
        speaker = _SPEAKERS.get(name.strip().lower()) if rest or line.endswith(":") else None
        if text := rest.strip() if speaker else line:
            yield memory.Turn(speaker=speaker or memory.SPEAKER_CALLER, text=text)


def _show_recall(session: Session, query: str, response: memory.RecallResponse) -> None:
    if session.json:
        print_json({"turn": query, "recall": response})
        return
    if not query:
        say("At the greeting:")
    elif not sys.stdin.isatty():
        say(f"> {query}")
    if response.speaker:
        say(f"  takes the caller to be {response.speaker}")
    elif len(response.people) > 1 and not query:
        say(f"  on this line: {', '.join(response.people)}")
    for fact in response.facts:
        say(f"  recalls {_described(fact.entry)} (since {day(fact.entry.since)})")
    if not response.facts:
        say("  recalls nothing")
    if response.degraded:
        say("  (ranked by words alone)")
    if not query:
        for entry in (response.last_summary, *response.open_tasks):
            if entry.value:
                say(f"  recalls {_described(entry)}")
        if response.unknown_fields:
            say(f"  still unknown: {', '.join(response.unknown_fields)}")


def _show_hang_up(session: Session, response: memory.RememberResponse) -> None:
    if session.json:
        print_json({"remember": response})
    if response.failure.will_retry:
        hint = "The server will keep trying for 24 hours, and your sandbox gets what it teaches."
        raise Failure(f"The call is queued, and not read yet: {response.failure.detail}", hint=hint)
    if response.outcome != memory.OUTCOME_REMEMBERED:
        failed = f"The call could not be read, and nothing was kept: {response.failure.detail}"
        raise Failure(_NOT_READ.get(response.outcome, failed))
    if session.json:
        return
    say()
    say("On hang-up:", bold=True)
    if response.speaker:
        say(f"  the caller gave their name as {response.speaker}")
    for operation in response.operations:
        entry = operation.entry
        said = f' (from "{entry.quote}")' if entry.quote and operation.op != OP_INVALIDATE else ""
        say(f"  {_DONE[operation.op]} {_described(entry)}{said}")
    for refusal in response.refusals:
        why = _WHY.get(refusal.reason, "of a rule that this client doesn't know")
        say(f"  dropped {_described(refusal)}, because {why}")
    if not response.operations and not response.refusals:
        say("  kept nothing: no words of the caller's were a fact under the policy's categories")


def _described(entry: Entry | memory.Refusal) -> str:
    return f"[{entry.category or word(Kind.Name(entry.kind), 'KIND')}] {entry.value}"
