"""Loading an export: the policies of agents that are missing, then the entries."""

import re

from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.importing.progress import progress
from regulars.cli.importing.tally import Tally
from regulars.cli.records import read_export
from regulars.cli.session import Session
from regulars.v1 import policy_pb2 as api
from regulars.v1.entry_pb2 import Entry
from regulars.v1.memory_pb2 import ImportRequest

# A batch holds the workspace's write lock, which live calls wait for.
_BATCH = 100
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_PLACE = re.compile(r"entries\[(\d+)\]\.?")


def import_history(session: Session, name: str, text: str, only: str, dry_run: bool) -> Tally:
    export = read_export(name, (line[1] for line in _LINE.finditer(text)))
    agents = export.agents | export.policies.keys()
    if only and only not in agents:
        raise Failure(f"{name} has nothing of the agent {only}.", Exit.NOT_FOUND)
    tally = Tally()
    held = {agent.name for agent in session.agents()}
    for agent in sorted({only} if only else agents - {""}):
        if agent not in held:
            layers = export.policies.get(agent, api.GetPolicyResponse())
            with refusal_of(Exit.BAD_INPUT) as refused:
                if not dry_run:
                    _make_agent(session, agent, layers)
            if refused:
                message = f"{name}, the policy of {agent}: {refused[0].message}"
                raise Failure(message, Exit.BAD_INPUT, "No entry was imported.")
            state = "its policy" if layers.HasField("production") else "no live policy"
            tally.notes.append(
                f"{'Would make' if dry_run else 'Made'} the agent {agent}, with {state}."
            )
        elif agent in export.policies:
            tally.notes.append(f"Kept the policy that {agent} has here.")

    with progress(len(export.entries), dry_run) as advance:
        for start in range(0, len(export.entries), _BATCH):
            lines = export.entries[start : start + _BATCH]
            batch = {number: Entry.FromString(data) for number, data in lines}
            batch = {n: entry for n, entry in batch.items() if only in ("", entry.agent)}
            if dry_run:
                # The server can't check the entries of an agent that it doesn't have yet.
                known = {n: entry for n, entry in batch.items() if entry.agent in held | {""}}
                tally.added += len(batch) - len(known)
                batch = known
            if batch:
                _send(session, name, batch, dry_run, tally)
            advance(len(lines))
    return tally


def _make_agent(session: Session, agent: str, layers: api.GetPolicyResponse) -> None:
    policies = session.client.policy
    # Each write names the revision that it expects, from 0, so a policy set meanwhile is not lost.
    revision = 0

    def draft(policy: api.Policy) -> int:
        request = api.SetPolicyRequest(
            agent=agent, layer=api.LAYER_TEAM, policy=policy, expect_revision=revision
        )
        return policies.SetPolicy(request).revision

    if layers.HasField("production"):
        revision = draft(layers.production.policy)
        policies.PublishPolicy(api.PublishPolicyRequest(agent=agent, expect_revision=revision))
    if layers.HasField("team") or not revision:
        draft(layers.team.policy)


def _send(
    session: Session, name: str, batch: dict[int, Entry], dry_run: bool, tally: Tally
) -> None:
    with refusal_of(Exit.BAD_INPUT) as refused:
        request = ImportRequest(entries=batch.values(), validate_only=dry_run)
        done = session.client.memory.Import(request)
        tally.added += done.added
        tally.existing += done.existing
        tally.erased += done.erased
        return
    lines, failure = list(batch), refused[0]
    place = _PLACE.search(failure.message)
    where = f"line {lines[int(place[1])]}" if place else f"lines {lines[0]} to {lines[-1]}"
    hint = f"Nothing from line {lines[0]} on was imported. Mend it and run the import again."
    message = f"{name}, {where}: {_PLACE.sub('', failure.message)}"
    raise Failure(message, Exit.BAD_INPUT, "" if dry_run else hint, failure.reason)
