import click

from regulars.cli.output import print_json, table
from regulars.cli.session import Session, pass_session
from regulars.v1.policy_pb2 import Agent


@click.command()
@pass_session
def agents(session: Session) -> None:
    """List the agents, and whether each is live. `regulars policy` makes one."""
    found = session.agents()
    if session.json:
        print_json({"agents": found})
        return
    rows = [
        (
            a.name,
            _state(a),
            "unpublished changes" * a.unpublished_changes,
            ", ".join(a.receives_from),
        )
        for a in found
    ]
    table(("agent", "state", "draft", "also recalls"), rows, empty="There is no agent yet.")


def _state(agent: Agent) -> str:
    if not agent.published:
        return "not published"
    if agent.enabled and agent.lacks_provider_key:
        return "live, with no key for its model"
    return "live" if agent.enabled else "switched off"
