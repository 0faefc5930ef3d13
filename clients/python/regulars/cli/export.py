from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile

import click

from regulars.cli.files import OUTPUT, STANDARD, private_output
from regulars.cli.output import count
from regulars.cli.paging import pages
from regulars.cli.records import record_line
from regulars.cli.session import Session, only_agent_option, pass_session
from regulars.v1.entry_pb2 import Entry
from regulars.v1.memory_pb2 import ChangesRequest, ChangesResponse
from regulars.v1.policy_pb2 import GetPolicyRequest


@click.command()
@click.argument("file", type=OUTPUT, default="-")
@only_agent_option
@pass_session
def export(session: Session, file: Path, agent: str) -> None:
    """Write the agents' policies and every entry, with history, as JSON Lines.

    FILE gets mode 0600, and appears whole or not at all. With none, it goes to standard output.
    For one person, see `regulars contacts export`.
    """
    agents = [agent] if agent else [each.name for each in session.agents()]
    entries = 0
    with private_output(file) as output:
        for name in agents:
            layers = session.client.policy.GetPolicy(GetPolicyRequest(agent=name))
            layers.ClearField("personal")
            for _, layer in layers.ListFields():
                # They belong to this server, and an import starts them afresh.
                layer.ClearField("revision")
                layer.ClearField("updated_at")
                layer.ClearField("lacks_provider_key")
            output.write(record_line("policy", layers, agent=name))
        for entry in _oldest_first(session, agent):
            output.write(record_line("entry", entry))
            entries += 1
    if file != STANDARD:
        what = f"{count(entries, 'entry', 'entries')} of {count(len(agents), 'agent')}"
        session.report(
            {"file": str(file), "agents": len(agents), "entries": entries},
            f"Wrote {what} to {file}.",
        )


def _oldest_first(session: Session, agent: str) -> Iterator[Entry]:
    """Yields every entry, oldest first.

    The Changes RPC returns the newest first, so its pages wait on disk rather than in memory.
    """
    with TemporaryFile() as spool:
        spans, newest = [], set[str]()
        for page in pages(session.client.memory.Changes, ChangesRequest(agent=agent)):
            newest = newest or {entry.id for entry in page.history}
            spans.append((spool.tell(), spool.write(page.SerializeToString())))
        # A fact replaced meanwhile would else be exported as ended, with nothing in its place.
        late = list(_stored_after(session, agent, newest))
        successors = {entry.corrected_from: entry for entry in late}
        for start, size in reversed(spans):
            spool.seek(start)
            for entry in reversed(ChangesResponse.FromString(spool.read(size)).history):
                if not entry.superseded and entry.id in successors:
                    entry.superseded = True
                    entry.ended_at.CopyFrom(successors[entry.id].created_at)
                yield entry
        yield from reversed(late)


def _stored_after(session: Session, agent: str, ids: set[str]) -> Iterator[Entry]:
    for page in pages(session.client.memory.Changes, ChangesRequest(agent=agent), size=100):
        for entry in page.history:
            if entry.id in ids:
                return
            yield entry
