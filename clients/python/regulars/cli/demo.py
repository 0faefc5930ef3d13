"""Two calls in the key's own sandbox, so that no real agent or contact is touched."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager

import click

from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.output import day, print_json, say
from regulars.cli.remembering import remember
from regulars.cli.session import Session, pass_session
from regulars.cli.show import topic
from regulars.v1 import memory_pb2 as memory
from regulars.v1.entry_pb2 import Caller
from regulars.v1.policy_pb2 import (
    LAYER_PERSONAL,
    Category,
    ClearPolicyRequest,
    Policy,
    SetPolicyRequest,
)

_AGENT = "regulars-demo"
_POLICY = Policy(
    remember=[
        Category(name="allergies"),
        Category(name="appointment preferences", examples=["Afternoons suit me best"]),
    ],
    forget=["payments"],
)
_FIRST_CALL = (
    ("Agent", "Riverside Clinic, how can I help?"),
    ("Caller", "I'd like to book a check-up."),
    ("Agent", "Of course. When suits you?"),
    ("Caller", "I always prefer morning appointments."),
    ("Agent", "And do you have any allergies?"),
    ("Caller", "Yes, I'm allergic to penicillin."),
    ("Agent", "Noted. You're booked for Tuesday at nine."),
)
_SECOND_CALL = ("Can I take this antibiotic?", "What time could I come in?")


@click.command()
@pass_session
def demo(session: Session) -> None:
    """Play two short calls against the server, the second recalling what the first taught.

    They run in your sandbox, on the server's own extractor or model, and are erased afterwards.
    """

    def tell(line: str = "", bold: bool = False) -> None:
        if not session.json:
            say(line, bold=bold)

    with _sandbox(session) as caller:
        tell("First call", bold=True)
        for speaker, text in _FIRST_CALL:
            tell(f"  {speaker + ':':8}{text}")
        remembered = _remember(session, caller)
        tell()
        tell(f"At hang-up, {remembered.usage.model or 'the built-in reader'} kept", bold=True)
        for operation in remembered.operations:
            tell(f"  {topic(operation.entry)}: {operation.entry.value}")
        tell()
        tell("Second call, from the same caller", bold=True)
        recalls = []
        for turn in _SECOND_CALL:
            request = memory.RecallRequest(
                agent=_AGENT, caller=caller, query=turn, limit=1, sandbox=True
            )
            facts = list(session.client.memory.Recall(request).facts)
            if not facts:
                raise Failure("The second call recalled nothing, since the first kept no fact.")
            recalls.append({"turn": turn, "facts": facts})
            best = facts[0].entry
            tell(f"  Caller: {turn}")
            tell(f"    recalled {best.category}: {best.value} (since {day(best.since)})")
    tell()
    tell("That ran in your sandbox, and is erased. Now make an agent of your own:")
    tell("  regulars policy --agent clinic --team --remember allergies")
    tell("  regulars policy publish --agent clinic")
    if session.json:
        print_json({"remembered": remembered, "recalls": recalls})


@contextmanager
def _sandbox(session: Session) -> Iterator[Caller]:
    client = session.client
    caller = Caller(id=f"demo-{uuid.uuid4().hex}")
    client.policy.SetPolicy(SetPolicyRequest(agent=_AGENT, layer=LAYER_PERSONAL, policy=_POLICY))
    try:
        yield caller
    finally:
        erasure = memory.ResetRequest(
            agent=_AGENT, caller=caller, reason="End of the demo", confirm=True, sandbox=True
        )
        # A hold on the whole workspace may cover sandboxes too.
        with refusal_of(Exit.FAILED):
            client.memory.Reset(erasure)
        client.policy.ClearPolicy(ClearPolicyRequest(agent=_AGENT, layer=LAYER_PERSONAL))


def _remember(session: Session, caller: Caller) -> memory.RememberResponse:
    turns = [
        memory.Turn(speaker=memory.Speaker.Value(f"SPEAKER_{who.upper()}"), text=text)
        for who, text in _FIRST_CALL
    ]
    request = memory.RememberRequest(
        agent=_AGENT, caller=caller, call_id=caller.id, turns=turns, sandbox=True
    )
    remembered = remember(session, request)
    if remembered.outcome != memory.OUTCOME_REMEMBERED:
        cause = remembered.failure.detail or memory.Outcome.Name(remembered.outcome)
        hint = "A real call would wait in the queue. The demo's was erased with its sandbox."
        raise Failure(
            f"The first call was not remembered: {cause}",
            hint=hint if remembered.failure.will_retry else "",
        )
    return remembered
