import click

from regulars.cli.callers import CONTACT_HELP, label, look_up
from regulars.cli.errors import Exit, refusal_of
from regulars.cli.output import day, print_json, say, table
from regulars.cli.session import Session, agent_option, pass_session, person_option
from regulars.v1.memory_pb2 import RecallRequest, RecallResponse


@click.command(epilog=CONTACT_HELP)
@click.argument("contact")
@click.argument("turn", nargs=-1)
@agent_option
@person_option
@click.option(
    "--limit", "-n", type=click.IntRange(1, 100), default=6, metavar="N", help="[default: 6]"
)
@click.option("--block", is_flag=True, help="Print the text that goes into the agent's prompt.")
@click.option("--sandbox", is_flag=True, help="Use your sandbox, not real memory.")
@pass_session
def recall(
    session: Session,
    contact: str,
    turn: tuple[str, ...],
    agent: str,
    person: str,
    limit: int,
    block: bool,
    sandbox: bool,
) -> None:
    """Show what an agent would recall when CONTACT says TURN, or with none for the greeting."""
    agent = session.agent(agent)
    caller = look_up(session, contact, person).caller
    memory = session.client.memory.Recall(
        RecallRequest(
            agent=agent, caller=caller, query=" ".join(turn), limit=limit, sandbox=sandbox
        )
    )
    if session.json:
        print_json(memory)
        return
    if block:
        for line in memory.block.splitlines():
            say(line)
        return
    print_recalled(memory, f"No facts are recalled for {label(caller)}.")
    if not (memory.facts or sandbox):
        with refusal_of(Exit.DENIED):
            if any(each.name == agent and not each.enabled for each in session.agents()):
                say(f"{agent} has no live policy. See: regulars policy --agent {agent}")


def print_recalled(memory: RecallResponse, empty: str) -> None:
    rows = (
        (
            f.entry.category,
            f.entry.value,
            day(f.entry.since),
            "pinned" if f.pinned else f"{f.score:.2f}",
        )
        for f in memory.facts
    )
    table(("category", "value", "since", "score"), rows, empty=empty)
    if memory.speaker:
        say(f"The caller is taken to be {memory.speaker}.")
    if len(memory.people) > 1 or (memory.people and not memory.facts):
        say(f"On this line: {', '.join(memory.people)}. Choose one with --person.")
    if memory.pinned_left_out:
        say(f"Pinned facts left out: {memory.pinned_left_out:,}. `regulars show` lists them all.")
    if memory.HasField("last_summary"):
        say(f"Last call: {memory.last_summary.value}")
    for task in memory.open_tasks:
        say(f"Open task: {task.value}")
    if memory.unknown_fields:
        say(f"Still unknown: {', '.join(memory.unknown_fields)}")
    if memory.degraded:
        say("Ranked by words alone, since some vectors were out of reach.")
