"""Loading a table through Write: many callers at once, each one's facts in order."""

import hashlib
import json
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from threading import Event

from regulars import Client
from regulars._text import name_key
from regulars.cli.dates import timestamp
from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.importing.columns import Columns, Mapping, find_columns
from regulars.cli.importing.facts import Fact, FactReader
from regulars.cli.importing.progress import progress
from regulars.cli.importing.sheet import Row, read_sheet
from regulars.cli.importing.tally import Problem, Tally
from regulars.cli.policy_edits import find_category
from regulars.cli.session import Session
from regulars.v1.entry_pb2 import Caller
from regulars.v1.memory_pb2 import WriteRequest
from regulars.v1.policy_pb2 import GetPolicyRequest, Policy
from regulars.v1.workspace_pb2 import GetWorkspaceRequest

# Well under a server's database connections, so that live calls don't queue behind an import.
_CALLERS_AT_ONCE = 6
_SECONDS_BEFORE_RETRIES = (0.2, 0.5, 1, 2, 4)
_SECONDS_A_WRITE = 30
# How a row counts when it repeats one that counted so.
_REPEATED: dict[str | Problem, str] = {"added": "existing", "history": "changed"}


def import_table(session: Session, text: str, mapping: Mapping, agent: str, dry_run: bool) -> Tally:
    client, tally = session.client, Tally()
    header, rows = read_sheet(text, mapping.is_header)
    layers = client.policy.GetPolicy(GetPolicyRequest(agent=agent))
    policy = (layers.production if layers.HasField("production") else layers.team).policy
    columns = _allowed(find_columns(header, mapping), header, policy, tally)
    region = client.workspace.GetWorkspace(GetWorkspaceRequest()).workspace.region
    day_first = None if mapping.dates is None else mapping.dates == "dmy"
    reader = FactReader(header, rows, columns, policy, region, day_first)
    callers = reader.by_caller()

    tally.notes += _notes(header, rows, columns, policy, callers)

    stopped = Event()
    write = partial(_write_caller, client, agent, dry_run, stopped)
    counts, problems = Counter[str](), set(reader.problems)
    with (
        progress(sum(map(len, callers.values())), dry_run) as advance,
        ThreadPoolExecutor(_CALLERS_AT_ONCE) as pool,
    ):
        try:
            for outcomes in pool.map(write, callers.keys(), callers.values()):
                counts.update(each for each in outcomes if isinstance(each, str))
                problems.update(each for each in outcomes if isinstance(each, Problem))
                advance(len(outcomes))
        finally:
            stopped.set()
    if not layers.HasField("production"):
        tally.notes.append(
            f"{agent} recalls nothing until: regulars policy publish --agent {agent}"
        )
    return Tally(**counts, problems=list(problems), notes=tally.notes)


def _allowed(columns: Columns, header: list[str], policy: Policy, tally: Tally) -> Columns:
    forgotten = set(map(name_key, policy.forget))
    kept = {p: name for p, name in columns.categories.items() if name_key(name) not in forgotten}
    if left_out := [header[place] for place in columns.categories if place not in kept]:
        if not kept:
            raise Failure("The policy forgets every column of facts.", Exit.BAD_INPUT)
        tally.notes.append(f"Left out, since the policy forgets it: {', '.join(left_out)}.")
    return replace(columns, categories=kept)


def _notes(
    header: list[str],
    rows: list[Row],
    columns: Columns,
    policy: Policy,
    callers: dict[str, list[Fact]],
) -> Iterator[str]:
    nameless = [
        f"column {place + 1}"
        for place, name in enumerate(header)
        if not name and any(any(row.cells[place : place + 1]) for row in rows)
    ]
    if unused := [*columns.unused, *nameless]:
        yield f"Not imported: {', '.join(unused)}."
    categories = dict.fromkeys(fact.category for facts in callers.values() for fact in facts)
    if others := [name for name in categories if find_category(policy, name) is None]:
        more = f" and {len(others) - 20:,} more" if len(others) > 20 else ""
        yield f"Not in the policy, but stored and recalled too: {', '.join(others[:20])}{more}."


def _write_caller(
    client: Client, agent: str, dry_run: bool, stopped: Event, caller: str, facts: list[Fact]
) -> list[str | Problem]:
    outcomes: list[str | Problem] = []
    latest: dict[str, str] = {}
    outcome_of: dict[str, str | Problem] = {}
    times = Counter[tuple[str, str]]()
    for fact in facts:
        if stopped.is_set():
            break
        category, value = name_key(fact.category), fact.value.casefold()
        if latest.get(category) == value:
            outcomes.append(_REPEATED.get(outcome_of[category], outcome_of[category]))
            continue
        latest[category] = value
        # Made from what the row says, not where it stands, so that a later run of an edited file
        # never undoes a correction or an erasure. The count lets a field go from A to B to A.
        times[category, value] += 1
        said = json.dumps([agent, caller, category, value, times[category, value]])
        request = WriteRequest(
            agent=agent,
            caller=Caller(id=fact.app_id, number=fact.number, person=fact.person),
            category=fact.category,
            value=fact.value,
            since=timestamp(fact.since) if fact.since else None,
            request_id=f"import-{hashlib.sha256(said.encode()).hexdigest()}",
            validate_only=dry_run,
        )
        outcome_of[category] = _write(client, request, fact)
        outcomes.append(outcome_of[category])
    return outcomes


def _write(client: Client, request: WriteRequest, fact: Fact) -> str | Problem:
    """The count that it adds to, or the row's problem. Anything else stops the import."""
    for pause in (*_SECONDS_BEFORE_RETRIES, 0):
        with refusal_of(*Exit) as refused:
            written = client.memory.Write(request, timeout=_SECONDS_A_WRITE)
            if not written.existed:
                return "history" if written.entry.superseded else "added"
            return "changed" if written.entry.superseded else "existing"
        failure: Failure = refused[0]
        if failure.reason == "ERASED":
            return "erased"
        if failure.exit_code == Exit.BAD_INPUT:
            return _problem(fact, failure.message)
        if failure.exit_code != Exit.UNREACHABLE and failure.reason != "OVERLOADED":
            break
        time.sleep(pause)
    failure.hint = f"It stopped at row {fact.row}. Running it again adds only what is missing."
    raise failure


def _problem(fact: Fact, message: str) -> Problem:
    if not message.startswith("caller"):
        return Problem(fact.row, fact.column, f"{message.removeprefix('value: ')}.")
    if "withheld" in message:
        return Problem(fact.row, "", "the number is withheld, so it is nobody's.")
    return Problem(fact.row, "", f"{message.replace('caller.', 'the ', 1).replace(':', '', 1)}.")
